"""The admin's pages for people."""

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from factdesk.accounts import links, people
from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.filters import PeopleFilter
from factdesk.accounts.forms import PersonForm
from factdesk.accounts.models import User
from factdesk.accounts.roles import Role
from factdesk.common.forms import refusals_as_messages, refusals_on
from factdesk.common.paging import paginate
from factdesk.common.urls import absolute_url


@allow(Role.ADMIN)
def people_list(request: SignedInRequest) -> HttpResponse:
    filters = PeopleFilter(request.GET, User.objects.all())
    return render(request, "accounts/people.html", {"filters": filters.form, "page": paginate(request, filters.qs)})


@allow(Role.ADMIN)
def invite(request: SignedInRequest) -> HttpResponse:
    form = PersonForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return show_link(request, *people.invite(**form.cleaned_data))
    return render(request, "accounts/person.html", {"form": form})


@allow(Role.ADMIN)
def edit_person(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    form = PersonForm(request.POST or None, initial=model_to_dict(person, PersonForm.base_fields))
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, f"{people.update_person(pk, **form.cleaned_data)} is updated.")
            return redirect("people")
    return render(request, "accounts/person.html", {"form": form, "person": person})


@allow(Role.ADMIN)
@require_POST
def reset_password(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    with refusals_as_messages(request):
        return show_link(request, person, people.reset_password(person, by=request.user))
    return redirect("person", pk)


@allow(Role.ADMIN)
@require_POST
def set_active(request: SignedInRequest, pk: int, active: bool) -> HttpResponse:
    with refusals_as_messages(request):
        person = people.update_person(get_object_or_404(User, pk=pk).pk, is_active=active)
        messages.success(request, f"{person} is {'active again' if active else 'deactivated'}.")
    return redirect("people")


def show_link(request: SignedInRequest, person: User, path: str, back: str = "") -> HttpResponse:
    context = {"back": back, "person": person, "link": absolute_url(request, path), "days": links.LIFETIME.days}
    return render(request, "accounts/link.html", context)

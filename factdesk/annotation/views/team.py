from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.models import User
from factdesk.accounts.views.people import show_link
from factdesk.annotation import members
from factdesk.annotation.finding import LEAD, find_project
from factdesk.annotation.forms import DUTIES, NewMemberForm
from factdesk.common.forms import refusals_as_messages, refusals_on
from factdesk.corpus.collections import shuts_out


@allow(LEAD)
def team(request: SignedInRequest, pk: int) -> HttpResponse:
    project, form = find_project(request.user, pk), NewMemberForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            member, link = members.add_member(project, **form.cleaned_data)
            if link:
                return show_link(request, member.user, link, back=reverse("project_team", args=[pk]))
            messages.success(request, f"{member} is on the team.")
            return redirect("project_team", pk)
    present = project.members.filter(is_active=True).select_related("user").order_by("user__name")
    context = {
        "project": project,
        "form": form,
        "team": [(member, shuts_out(project.collection, member.user)) for member in present],
        "others": User.objects.filter(is_active=True).exclude(pk__in=present.values("user")),
    }
    return render(request, "annotation/team.html", context)


@allow(LEAD)
@require_POST
def edit_member(request: SignedInRequest, pk: int, member_id: int) -> HttpResponse:
    member = get_object_or_404(find_project(request.user, pk).members, pk=member_id)
    with refusals_as_messages(request):
        if "remove" in request.POST:
            members.update_member(member, is_active=False)
            messages.success(request, f"{member} has left the team. Their answers stay.")
        else:
            members.update_member(member, **{duty: duty in request.POST for duty in DUTIES})
            messages.success(request, f"{member} is updated.")
    return redirect("project_team", pk)

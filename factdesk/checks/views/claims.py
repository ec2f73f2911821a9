"""The list of claims, and entering, editing and deleting one."""

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK, Role
from factdesk.checks import claims, demo
from factdesk.checks.filters import ClaimFilter
from factdesk.checks.forms import ClaimForm, EditClaimForm, NewClaimForm
from factdesk.checks.models import Claim
from factdesk.checks.screenshots import chosen_statement
from factdesk.common.forms import draft_saved, refusals_as_messages, refusals_on
from factdesk.common.paging import paginate
from factdesk.corpus.collections import may_manage
from factdesk.corpus.models import Collection, OutsideSettings
from factdesk.corpus.outside.services import offered
from factdesk.jobs.queues import Queue
from factdesk.jobs.status import worker_is_alive


def find_claim(request: SignedInRequest, pk: int) -> Claim:
    return get_object_or_404(Claim.objects.visible_to(request.user), pk=pk)


@allow(*DESK)
def claim_list(request: SignedInRequest) -> HttpResponse:
    defaults = Collection.objects.searched_by_default()
    form = NewClaimForm(
        request.POST or None, request.FILES or None, person=request.user, initial={"collections": defaults}
    )
    if form.is_valid():
        with refusals_on(form):
            claim = claims.submit_claim(request.user, **form.cleaned_data)
            draft_saved(request, "new-claim")
            return redirect(claim)
    filters = ClaimFilter(request.GET, Claim.objects.visible_to(request.user), request=request)
    page = paginate(request, filters.qs)
    checking = any(claim.latest_run.is_pending for claim in page)
    outside = OutsideSettings.current()
    context = {
        "form": form,
        "automatic": next((service for service in offered(outside) if service.name == outside.automatic), None),
        "has_demo": Collection.objects.shared().filter(is_demo=True).exists(),
        "filters": filters.form,
        "page": page,
        "checking": checking,
        "no_worker": checking and not worker_is_alive(Queue.CHECKS),
    }
    return render(request, "checks/claims.html#rows" if request.htmx else "checks/claims.html", context)


@allow(*DESK)
def edit_claim(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(request, pk)
    form_class = EditClaimForm if may_manage(claim.attachments, request.user) else ClaimForm
    initial = model_to_dict(claim, ClaimForm.base_fields) | model_to_dict(claim.attachments, claims.AUDIENCE)
    initial["text"] = chosen_statement(claim, request.GET.get("statement", "")) or claim.text
    form = form_class(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            claims.edit_claim(claim, request.user, **form.cleaned_data)
            draft_saved(request, f"wording-{pk}")
            return redirect(claim)
    context = {"claim": claim, "form": form, "may_delete": claims.may_delete(claim, request.user)}
    return render(request, "checks/edit_claim.html", context)


@allow(*DESK)
@require_POST
def delete_claim(request: SignedInRequest, pk: int) -> HttpResponse:
    claims.delete_claim(find_claim(request, pk), request.user)
    messages.success(request, "The claim is deleted.")
    return redirect("claims")


@allow(Role.EDITOR, Role.ADMIN)
@require_POST
def remove_demo(request: SignedInRequest) -> HttpResponse:
    with refusals_as_messages(request):
        demo.remove_demo()
        messages.success(request, "The demo and its sample claims are removed.")
    return redirect("home")

"""The lead's view of the claims, and the queue for adjudication."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.annotation import ruling
from factdesk.annotation.evidence import places, quoted
from factdesk.annotation.filters import ClaimFilter
from factdesk.annotation.finding import LEAD, find_project
from factdesk.annotation.forms import LessonForm, RulingForm
from factdesk.annotation.models import Claim, Task
from factdesk.annotation.vocabulary import DECIDING, LABELS, TO_ADJUDICATE
from factdesk.common.forms import attempt, refusals_on
from factdesk.common.paging import paginate


@allow(LEAD)
def claim_list(request: SignedInRequest, pk: int) -> HttpResponse:
    project = find_project(request.user, pk)
    filters = ClaimFilter(request.GET, project.claims.order_by("pk"))
    context = {"project": project, "filters": filters.form, "page": paginate(request, filters.qs)}
    return render(request, "annotation/claims.html", context)


@allow(LEAD)
def adjudicate(request: SignedInRequest, pk: int) -> HttpResponse:
    """Leads to the next claim in the queue, going round to any that were passed over."""
    project, after = find_project(request.user, pk), request.GET.get("after", "")
    waiting = project.claims.filter(status__in=TO_ADJUDICATE).order_by("pk")
    claim = waiting.filter(pk__gt=int(after) if after.isdecimal() and len(after) < 18 else 0).first() or waiting.first()
    return redirect(claim) if claim else render(request, "annotation/adjudicated.html", {"project": project})


@allow(LEAD)
def claim_page(request: SignedInRequest, pk: int, claim_id: int) -> HttpResponse:
    project = find_project(request.user, pk)
    claim = get_object_or_404(project.claims, pk=claim_id)
    found = ruling.candidates(claim)
    tasks = list(
        claim.tasks.filter(kind__in=DECIDING, finished__isnull=False).select_related("member__user").order_by("pk")
    )
    form = RulingForm(request.POST or None, groups=len(found), initial=proposal(claim, tasks, found))
    if form.is_valid():
        with refusals_on(form):
            ruling.rule(claim, request.user, **form.cleaned_data)
            messages.success(request, "The ruling is recorded.")
            is_from_queue = claim.status in TO_ADJUDICATE
            return redirect(f"{project.get_absolute_url()}adjudicate/?after={claim.pk}" if is_from_queue else claim)
    context = {
        "project": project,
        "claim": claim,
        "form": form,
        "lesson": LessonForm(initial={"lesson": claim.lesson}),
        "tasks": tasks,
        "candidates": zip(found, quoted(project.collection_id, [each.group for each in found]), strict=True),
        "ticked": [int(number) for number in form["groups"].value() or [] if str(number).isdecimal()],
        "awaited": claim.slots.filter(is_done=False).count(),
        "in_queue": project.claims.filter(status__in=TO_ADJUDICATE).count(),
        "is_waiting": claim.status in TO_ADJUDICATE,
    }
    return render(request, "annotation/claim.html", context)


def proposal(claim: Claim, tasks: list[Task], found: list[ruling.Candidate]) -> dict[str, Any]:
    """What stands, or else a clear majority with its evidence."""
    votes = Counter(task.answer for task in tasks if task.answer in LABELS and not (task.is_late or task.is_set_aside))
    votes.update(filter(None, [claim.given_label]))
    label = claim.label or next((answer for answer, count in votes.items() if 2 * count > votes.total()), "")
    standing = set(map(places, claim.evidence))
    groups = [
        n for n, each in enumerate(found) if (places(each.group) in standing if standing else label in each.stances)
    ]
    return {
        "revision": claim.revision,
        "decision": label,
        "groups": groups,
        "text": claim.text,
        "note": claim.ruling_note,
    }


@allow(LEAD)
@require_POST
def set_lesson(request: SignedInRequest, pk: int, claim_id: int) -> HttpResponse:
    claim = get_object_or_404(find_project(request.user, pk).claims, pk=claim_id)
    for refusal in attempt(LessonForm(request.POST), ruling.set_lesson, claim):
        messages.error(request, refusal)
    return redirect(claim)

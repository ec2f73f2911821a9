"""Everything that a person does to a claim. Pages and the API both come through here."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.checks.claim_text import clean_claim
from factdesk.checks.models import Basis, Claim, Decision, Run, Verdict
from factdesk.checks.running import perform_run
from factdesk.corpus.collections import refuse_empty
from factdesk.corpus.models import Collection
from factdesk.jobs.queues import Priority
from factdesk.jobs.state import PENDING, State

# More would overflow what the verifier reads at once.
MAX_SELECTION = 10


def locked(claim: Claim) -> Claim:
    return Claim.objects.select_for_update(no_key=True).get(pk=claim.pk)


@transaction.atomic
def submit_claim(
    by: User | None,
    text: str,
    collections: Sequence[Collection] = (),
    priority: Priority = Priority.PERSON,
    **details: Any,
) -> Claim:
    claim = Claim(text=clean_claim(text), created_by=by, **details)
    claim.full_clean()
    claim.save()
    collections = collections or Collection.objects.searched_by_default()
    claim.latest_run = request_run(claim, by, Basis.SEARCH, collections, priority)
    return claim


@transaction.atomic
def edit_claim(claim: Claim, by: User, **changes: Any) -> Claim:
    claim = locked(claim)
    text = clean_claim(changes.pop("text", claim.text))
    reworded = text != claim.text
    if reworded and claim.latest_verdict_id:
        raise ValidationError("A verdict is recorded on this wording. Enter the new wording as a new claim.")
    for name, value in {**changes, "text": text}.items():
        setattr(claim, name, value)
    claim.full_clean()
    claim.save()
    if reworded:
        claim.latest_run = request_run(claim, by, Basis.SEARCH)
    return claim


@transaction.atomic
def delete_claim(claim: Claim, by: User) -> None:
    claim = locked(claim)
    if not may_delete(claim, by):
        raise PermissionDenied("Only an editor may delete someone else's claim, or one that has a verdict.")
    claim.delete()


def may_delete(claim: Claim, person: User) -> bool:
    return person.is_editor or (claim.created_by_id == person.pk and not claim.latest_verdict_id)


@transaction.atomic
def request_run(
    claim: Claim,
    by: User | None,
    basis: str,
    collections: Sequence[Collection] = (),
    priority: Priority = Priority.PERSON,
) -> Run:
    """Search again, in other collections if some are given, or read only the accepted evidence."""
    claim = locked(claim)
    selection = list(claim.evidence.filter(decision=Decision.ACCEPTED)) if basis == Basis.SELECTION else []
    if basis == Basis.SEARCH:
        refuse_empty(collections or list(claim.collections.all()))
        if collections:
            claim.collections.set(collections)
    elif not selection:
        raise ValidationError("Accept at least one sentence first.")
    elif len(selection) > MAX_SELECTION:
        raise ValidationError(f"The model can weigh {MAX_SELECTION} sentences at most. Accept fewer.")
    claim.runs.filter(state__in=PENDING).update(state=State.CANCELLED)
    run = claim.latest_run = claim.runs.create(claim_text=claim.text, basis=basis, requested_by=by)
    run.selection.add(*selection)
    claim.save(update_fields=["latest_run"])
    # In the same transaction, so there is never a run without its job.
    perform_run.configure(priority=priority).defer(pk=run.pk)
    return run


@transaction.atomic
def record_verdict(claim: Claim, by: User, label: str, note: str = "") -> Verdict:
    claim = locked(claim)
    verdict = claim.latest_verdict = claim.verdicts.create(label=label, note=note, author=by)
    verdict.evidence.set(claim.evidence.filter(decision=Decision.ACCEPTED))
    claim.save(update_fields=["latest_verdict"])
    return verdict

"""Asking for a run."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.checks.grounds import accepted_evidence
from factdesk.checks.models import Basis, Claim, Run
from factdesk.checks.restrictions import draw_on
from factdesk.checks.running import perform_run
from factdesk.corpus.collections import refuse_empty
from factdesk.corpus.models import Collection
from factdesk.jobs.queues import Priority
from factdesk.jobs.state import PENDING, State


@transaction.atomic
def request_run(
    claim: Claim,
    by: User | None,
    basis: str,
    collections: Sequence[Collection] | None = None,
    earlier_only: bool | None = None,
    priority: Priority = Priority.PERSON,
) -> Run:
    """Search again, or read only the accepted evidence. A search option that is None stays as it was."""
    claim = claim.locked()
    selection = accepted_evidence(claim) if basis == Basis.SELECTION else []
    if basis == Basis.SEARCH:
        set_scope(claim, collections, earlier_only)
    elif not selection:
        raise ValidationError("Accept at least one sentence first.")
    claim.runs.filter(state__in=PENDING).update(state=State.CANCELLED)
    before = claim.cut_off if basis == Basis.SEARCH else None
    run = claim.latest_run = claim.runs.create(
        claim_text=claim.text, basis=basis, before=before, requested_by=by, priority=priority
    )
    run.selection.add(*selection)
    claim.save(update_fields=["latest_run", "earlier_only"])
    # In the same transaction, so there is never a run without its job.
    perform_run.configure(priority=priority).defer(pk=run.pk)
    return run


def set_scope(claim: Claim, collections: Sequence[Collection] | None, earlier_only: bool | None) -> None:
    if earlier_only is not None:
        claim.earlier_only = earlier_only
        claim.clean()
    if collections is not None:
        if collections and not claim.attachments.document_count:
            refuse_empty(collections)
        draw_on(claim, [collection for collection in collections if collection.restricted])
        claim.collections.set(collections)

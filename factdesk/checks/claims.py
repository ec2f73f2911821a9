"""Everything that a person does to a claim. Pages and the API both come through here."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.base import File
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.checks.models import Basis, Claim, Decision, Verdict
from factdesk.checks.requesting import request_run
from factdesk.checks.screenshots import add_screenshot
from factdesk.checks.sourcing import search_automatically
from factdesk.common.claim_text import clean_claim
from factdesk.corpus.collections import create_collection, remove_collection, update_collection
from factdesk.corpus.models import Collection
from factdesk.jobs.queues import Priority

AUDIENCE = ("restricted", "readers")


@transaction.atomic
def submit_claim(
    by: User | None,
    text: str = "",
    collections: Sequence[Collection] | None = None,
    priority: Priority = Priority.PERSON,
    screenshot: "File[bytes] | None" = None,
    **details: Any,
) -> Claim:
    """With an empty list of collections, only what is attached to the claim is searched.

    With a screenshot and no text, the wording is read from it.
    """
    audience = {name: details.pop(name) for name in AUDIENCE if name in details}
    attachments = create_collection("Attached to the claim", by, for_one_claim=True, **audience)
    text = "" if screenshot and not text else clean_claim(text)
    claim = Claim(text=text, attachments=attachments, created_by=by, **details)
    claim.full_clean(exclude=["text"])
    claim.save()
    if collections is None:
        collections = Collection.objects.searched_by_default()
    claim.latest_run = request_run(claim, by, Basis.SEARCH, collections, priority=priority)
    if screenshot:
        add_screenshot(claim, by, screenshot)
    # Wording that nobody has seen is not sent anywhere.
    if by and text:
        search_automatically(claim, by)
    return claim


@transaction.atomic
def edit_claim(claim: Claim, by: User, **changes: Any) -> Claim:
    claim = claim.locked()
    if audience := {name: changes.pop(name) for name in AUDIENCE if name in changes}:
        update_collection(claim.attachments, by, **audience)
    text = clean_claim(changes.pop("text", claim.text))
    if text != claim.text and claim.latest_verdict_id:
        raise ValidationError("A verdict is recorded on this wording. Enter the new wording as a new claim.")
    asked = claim.text, claim.cut_off
    for name, value in {**changes, "text": text}.items():
        setattr(claim, name, value)
    claim.full_clean()
    claim.save()
    if (claim.text, claim.cut_off) != asked:
        claim.latest_run = request_run(claim, by, Basis.SEARCH)
    return claim


@transaction.atomic
def delete_claim(claim: Claim, by: User) -> None:
    claim = claim.locked()
    if not may_delete(claim, by):
        raise PermissionDenied("Only an editor may delete someone else's claim, or one that has a verdict.")
    erase_claim(claim)


def erase_claim(claim: Claim) -> None:
    claim.delete()
    remove_collection(claim.attachments)
    claim.attachments.delete()


def may_delete(claim: Claim, person: User) -> bool:
    return person.is_editor or (claim.created_by_id == person.pk and not claim.latest_verdict_id)


@transaction.atomic
def record_verdict(claim: Claim, by: User, label: str, note: str = "") -> Verdict:
    claim = claim.locked()
    claim.refuse_unworded()
    verdict = claim.latest_verdict = claim.verdicts.create(label=label, note=note, author=by)
    verdict.evidence.set(claim.evidence.filter(decision=Decision.ACCEPTED))
    claim.save(update_fields=["latest_verdict"])
    return verdict

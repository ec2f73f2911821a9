"""Bringing sources to one claim. Whatever arrives has the claim checked again."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.checks.models import Basis, Claim
from factdesk.checks.requesting import request_run
from factdesk.corpus import intakes
from factdesk.corpus.models import Collection, Intake, OutsideSettings
from factdesk.corpus.outside.services import service_named
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from factdesk.jobs.state import PENDING


@transaction.atomic
def attach(claim: Claim, by: User, **given: Any) -> list[Intake]:
    return enqueue(intakes.record(claim.attachments, by, **given))


@transaction.atomic
def search_outside(
    claim: Claim, by: User, service: str, *, confirmed: bool = False, automatic: bool = False
) -> list[Intake]:
    """The claim's wording is all that is sent."""
    claim.refuse_unworded()
    found = service_named(service, OutsideSettings.current())
    if is_restricted(claim) and not confirmed:
        raise ValidationError(f"This claim is confidential. Confirm that its wording may be sent to {found.host}.")
    asked = {"collection": claim.attachments, "kind": Intake.Kind.SEARCH, "service": service, "query": claim.text}
    if running := list(Intake.objects.filter(**asked, state__in=PENDING, automatic=False)):
        return running
    name = f"Search of {found.label} ({found.host})"
    return enqueue([Intake.objects.create(**asked, name=name, automatic=automatic, added_by=by)])


def search_automatically(claim: Claim, by: User) -> None:
    service = OutsideSettings.current().automatic
    if service and not is_restricted(claim):
        search_outside(claim, by, service, automatic=True)


def is_restricted(claim: Claim) -> bool:
    return Collection.objects.restricting(claim.attachments_id).exists()


def enqueue(rows: list[Intake]) -> list[Intake]:
    for row in rows:
        take_in_for_claim.configure(priority=Priority.NOBODY if row.automatic else Priority.PERSON).defer(pk=row.pk)
    return rows


@job(Queue.SOURCES, give_up=intakes.fail)
def take_in_for_claim(pk: int) -> None:
    # While it waited, the claim may have been made confidential, or an admin may have switched the search off.
    for row in Intake.objects.filter(pk=pk, automatic=True):
        if is_restricted(row.collection.claim) or OutsideSettings.current().automatic != row.service:
            intakes.cancel(row)
    intakes.take_in(pk, then=check_again)


def check_again(row: Intake) -> None:
    with suppress(Claim.DoesNotExist, ValidationError):
        request_run(row.collection.claim, row.added_by, Basis.SEARCH)

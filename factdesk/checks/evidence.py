"""Putting sentences beside a claim, and what people and the models make of them."""

from typing import TypedDict

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, Subquery
from django_stubs_ext import WithAnnotations

from factdesk.accounts.models import User
from factdesk.checks.correcting import recheck_correction
from factdesk.checks.models import Claim, Decision, Evidence, Finding
from factdesk.checks.quoting import quote
from factdesk.checks.restrictions import draw_on
from factdesk.checks.suggesting import request_suggestions
from factdesk.checks.summarizing import request_summary
from factdesk.corpus.models import Collection, Sentence


class Reading(TypedDict):
    stance: str | None
    deciding: bool


ShownEvidence = WithAnnotations[Evidence, Reading]


@transaction.atomic
def decide(evidence: Evidence, by: User, decision: str) -> Evidence:
    claim = evidence.claim.locked()
    reverses = (evidence.decision == Decision.REJECTED) != (decision == Decision.REJECTED)
    evidence.decision, evidence.decided_by = decision, by
    evidence.save(update_fields=["decision", "decided_by"])
    request_summary(claim.latest_run_id)
    if reverses and Finding.objects.filter(run=claim.latest_run_id, evidence=evidence).exists():
        request_suggestions(claim.latest_run_id)
    recheck_correction(claim)
    return evidence


@transaction.atomic
def add_evidence(claim: Claim, by: User, sentence: int) -> Evidence:
    # Another claim's files are not offered: they would bring along that claim's restrictions, and go when it does.
    sources = Collection.objects.offered_to(by).values("pk").order_by()
    path = "version__document__collection"
    row = Sentence.objects.filter(
        Q(**{f"{path}__in": sources}) | Q(**{path: claim.attachments_id}), pk=sentence
    ).first()
    if row is None:
        raise ValidationError("That sentence is not in the sources.")
    draw_on(claim, [row.version.document.collection])
    return decide(quote(claim, row), by, Decision.ACCEPTED)


def shown_evidence(claim: Claim) -> list[ShownEvidence]:
    """Each with the model's latest reading of it."""
    # A stance holds for as long as the wording does. Being decisive belongs to one run.
    findings = Finding.objects.filter(evidence=OuterRef("pk"), run__claim_text=claim.text).order_by("-pk")
    return list(
        claim.evidence.shown()
        .select_related("sentence__version__document__collection", "sentence__version__publisher", "decided_by")
        .annotate(
            stance=Subquery(findings.values("stance")[:1]),
            deciding=Exists(findings.filter(run=claim.latest_run_id, deciding=True)),
        )
    )

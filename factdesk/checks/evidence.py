"""Putting sentences beside a claim, and what people and the models make of them."""

from typing import TypedDict

from django.db.models import Exists, OuterRef, Q, Subquery
from django_stubs_ext import WithAnnotations

from factdesk.accounts.models import User
from factdesk.checks.models import Claim, Decision, Evidence, Finding
from factdesk.corpus.models import Sentence


class Reading(TypedDict):
    stance: str | None
    deciding: bool


ShownEvidence = WithAnnotations[Evidence, Reading]


def quote(claim: Claim, sentence: Sentence) -> Evidence:
    collection = sentence.version.document.collection
    copied = {
        "quote": sentence.text,
        "title": sentence.version.title,
        "collection_name": collection.name,
        "is_fiction": collection.is_demo,
    }
    return claim.evidence.get_or_create(sentence=sentence, defaults=copied)[0]


def decide(evidence: Evidence, by: User, decision: str) -> Evidence:
    evidence.decision, evidence.decided_by = decision, by
    evidence.save(update_fields=["decision", "decided_by"])
    return evidence


def add_evidence(claim: Claim, by: User, sentence: Sentence) -> Evidence:
    return decide(quote(claim, sentence), by, Decision.ACCEPTED)


def shown_evidence(claim: Claim) -> list[ShownEvidence]:
    """The latest search's sentences and all that someone has ruled on, with the latest reading of each."""
    # A stance holds for as long as the wording does. Being decisive belongs to one run.
    findings = Finding.objects.filter(evidence=OuterRef("pk"), run__claim_text=claim.text).order_by("-pk")
    return list(
        claim.evidence.filter(Q(rank__isnull=False) | Q(decided_by__isnull=False))
        .select_related("sentence__version", "decided_by")
        .annotate(
            stance=Subquery(findings.values("stance")[:1]),
            deciding=Exists(findings.filter(run=claim.latest_run_id, deciding=True)),
        )
    )

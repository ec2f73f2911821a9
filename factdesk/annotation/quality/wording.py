"""What the answers say about the claims: which kinds get skipped, and which words give a label away."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count

from factdesk.annotation.models import Project
from factdesk.annotation.vocabulary import LABELS, SKIPS, Mutation, Status
from ml.metrics.giveaways import Giveaway, giveaways

# Enough to find any phrase that matters, and few enough to read while a page loads.
SAMPLE = 20_000
PER_LABEL = 6


class Skips(NamedTuple):
    mutation: str
    answers: int
    reasons: dict[str, int]

    @property
    def rate(self) -> float:
        return sum(self.reasons.values()) / self.answers


def skip_rates(project: Project) -> list[Skips]:
    rows = project.tasks.labellings().values_list("claim__mutation", "answer").annotate(count=Count("*"))
    found, totals = Counter[tuple[str | None, str]](), Counter[str | None]()
    for mutation, answer, count in rows:
        found[mutation, answer] = count
        totals[mutation] += count
    return [
        Skips(str(name), totals[mutation], {reason.value: found[mutation, reason] for reason in SKIPS})
        for mutation, name in [*Mutation.choices, ("", "Imported")]
        if totals[mutation]
    ]


def giveaway_words(project: Project) -> list[Giveaway]:
    """A phrase that only repeats a more telling one is left out."""
    claims = project.claims.filter(status=Status.LABELLED).order_by("wording").values_list("text", "label")
    ranked, kept = giveaways(claims[:SAMPLE]), list[Giveaway]()
    for label in LABELS:
        own: list[Giveaway] = []
        for found in ranked:
            if found.label == label and len(own) < PER_LABEL and not any(overlap(found, other) for other in own):
                own.append(found)
        kept += own
    return kept


def overlap(a: Giveaway, b: Giveaway) -> bool:
    return f" {a.phrase} " in f" {b.phrase} " or f" {b.phrase} " in f" {a.phrase} "

"""Labels against one another, and evidence against the super-annotators' (Thorne, section 3.2.3)."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Count

from factdesk.annotation.models import Project
from factdesk.annotation.vocabulary import LABELS, SKIPS, Kind
from ml.metrics.agreement import Kappa, fleiss_kappa


@dataclass
class Overlap:
    """Counts of sentences, over the claims that both labelled."""

    claims: int = 0
    shared: int = 0
    given: int = 0
    wanted: int = 0

    @property
    def precision(self) -> float | None:
        return self.shared / self.given if self.given else None

    @property
    def recall(self) -> float | None:
        return self.shared / self.wanted if self.wanted else None


def agreement(project: Project) -> Kappa:
    """Of the ordinary labellers' own answers, whatever was ruled afterwards."""
    tasks = project.tasks.counted().filter(kind=Kind.LABEL, answer__in=LABELS)
    # A claim that was sent back was not drawn at random.
    tasks = tasks.exclude(claim__in=project.tasks.filter(is_set_aside=True).values("claim"), is_set_aside=False)
    repeated = tasks.values("claim").annotate(raters=Count("*")).filter(raters__gt=1).values("claim")
    rows = tasks.filter(claim__in=repeated).values("claim").annotate(answers=ArrayAgg("answer"))
    return fleiss_kappa(rows.values_list("answers", flat=True))


def evidence_scores(project: Project) -> dict[int, Overlap]:
    """By member, against the union of what the super-annotators found. A skip on either side is left out."""
    answers = project.tasks.counted().exclude(answer__in=[*SKIPS, ""])
    reference = defaultdict[int, set[tuple[int, int]]](set)
    for claim, work in answers.filter(kind=Kind.SUPER).values_list("claim", "work"):
        reference[claim] |= sentences(work)
    scores = defaultdict[int, Overlap](Overlap)
    for member, claim, work in answers.filter(kind=Kind.LABEL, claim__in=reference).values_list(
        "member", "claim", "work"
    ):
        score, given = scores[member], sentences(work)
        score.claims += 1
        score.shared += len(given & reference[claim])
        score.given += len(given)
        score.wanted += len(reference[claim])
    return dict(scores)


def sentences(work: Any) -> set[tuple[int, int]]:
    return {(page, line) for group in work["groups"] for page, line in group["sentences"]}


def overall(scores: dict[int, Overlap]) -> Overlap:
    return Overlap(*map(sum, zip(*(vars(score).values() for score in scores.values()), strict=True)))

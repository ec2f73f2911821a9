"""What an export holds. Rows are read a batch at a time, and only their ids stay in memory."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Func, JSONField, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from factdesk.annotation.evidence import Group, named, names_of, versions_in
from factdesk.annotation.exporting.splits import DEV, SPLITS, TEST, Member, split
from factdesk.annotation.models import Claim, Project, Task
from factdesk.annotation.quality.progress import statuses
from factdesk.annotation.vocabulary import DECIDING, LABELS, STANCES, Answer, Mutation, Status
from factdesk.common.bulk import batched
from factdesk.corpus.models import Version

BATCH = 2000
BALANCES = {"none": (), "evaluation": (DEV, TEST), "all": SPLITS}


@dataclass
class Dataset:
    """`dev` and `test` are per cent. With `all_pages`, its wiki-pages are the whole collection."""

    project: Project
    dev: float = 10
    test: float = 10
    balance: str = "none"
    all_pages: bool = False

    def __post_init__(self) -> None:
        if not (self.dev >= 0 <= self.test and self.dev + self.test <= 100):
            raise ValidationError("The dev and test shares must be from 0 to 100 per cent, together too.")

    @cached_property
    def cited(self) -> set[int]:
        path = Value('$[*][*][2] ? (@.type() == "number")')
        pages = Func("evidence", path, template="jsonb_path_query(%(expressions)s::jsonpath)", output_field=JSONField())
        return set(self.project.claims.filter(status=Status.LABELLED).values_list(pages, flat=True).distinct())

    @cached_property
    def names(self) -> dict[int, str]:
        return names_of(Version.objects.filter(pk__in=self.cited))

    @cached_property
    def unproven(self) -> set[int]:
        """Claims all of whose evidence has been purged."""
        if not (purged := self.cited - set(self.names)):
            return set()
        rows = self.project.claims.filter(status=Status.LABELLED).values_list("pk", "evidence").iterator(BATCH)
        return {pk for pk, groups in rows if groups and all(versions_in([group]) & purged for group in groups)}

    def claims(self) -> QuerySet[Claim]:
        return self.project.claims.filter(status=Status.LABELLED).exclude(pk__in=self.unproven).order_by("pk")

    def corrections(self) -> QuerySet[Claim]:
        """Mutations with evidence, whose original has not been found false or faulty (Thorne, section 6.6)."""
        sound = Q(original__status=Status.OPEN) | Q(original__label__in=[Answer.SUPPORTS, Answer.NOT_ENOUGH_INFO])
        return self.claims().filter(sound, label__in=STANCES).exclude(mutation=Mutation.ORIGINAL)

    def answers(self) -> QuerySet[Task]:
        return self.project.tasks.filter(finished__isnull=False, kind__in=DECIDING).order_by("claim", "pk")

    @cached_property
    def members(self) -> list[Member]:
        # As text, which Python hashes far more quickly.
        rows = self.claims().values_list("pk", "label", Cast("family", TextField()), Cast("wording", TextField()))
        return list(map(Member._make, rows.iterator(BATCH)))

    @cached_property
    def splits(self) -> dict[int, str]:
        return split(self.members, self.dev, self.test, BALANCES[self.balance])

    def pages(self) -> QuerySet[Version]:
        """Those that are cited, and those that the claims are about."""
        wanted = {*self.names, *self.claims().order_by().values_list("page", flat=True).distinct()}
        versions = Version.objects.filter(pk__in=wanted - {None})
        return (
            versions | Version.objects.current_in(self.project.collection) if self.all_pages else versions
        ).order_by("pk")

    def evidence(self, claim: Claim) -> list[Group]:
        """A group that has lost a page is left out whole."""
        return [group for group in claim.evidence if versions_in([group]) <= self.names.keys()]

    def row(self, claim: Claim) -> dict[str, Any]:
        return {
            "id": claim.public_id,
            "verifiable": "NOT VERIFIABLE" if claim.label == Answer.NOT_ENOUGH_INFO else "VERIFIABLE",
            "label": claim.label,
            "claim": claim.text,
            "evidence": [named(group, self.names) for group in self.evidence(claim)],
        }

    def rows(self, only: str = "") -> Iterator[dict[str, Any]]:
        claims = self.claims().only("project", "key", "key_is_number", "text", "label", "evidence")
        if not only:
            return map(self.row, claims.iterator(BATCH))
        chosen = sorted(pk for pk, name in self.splits.items() if name == only)
        return (self.row(claim) for batch in batched(chosen, BATCH) for claim in claims.filter(pk__in=batch))

    def counts(self) -> dict[str, Any]:
        cells = Counter((self.splits.get(claim.claim), claim.label) for claim in self.members)
        table = {name: {label.value: cells[name, label] for label in LABELS} for name in SPLITS}
        waiting = {Status(status).label: n for status, n in statuses(self.project).items() if status != Status.LABELLED}
        return {
            "claims": len(self.members),
            "labels": {label.value: sum(cells[name, label] for name in (*SPLITS, None)) for label in LABELS},
            "splits": table,
            "balanced_out": len(self.members) - len(self.splits),
            "without_evidence": self.claims().filter(evidence=[]).count(),
            "left_out": {why: n for why, n in (waiting | {"Evidence purged": len(self.unproven)}).items() if n},
            "pages": self.pages().count(),
            "corrections": self.corrections().count(),
            "answers": self.answers().count(),
        }

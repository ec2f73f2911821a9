"""Adding a file's claims to a project. A claim is its id, so the same file adds nothing twice."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from django.db import transaction

from factdesk.annotation.evidence import EARLIER, Group, named, names_of, versions_in
from factdesk.annotation.identity import made_up_id, wording_of
from factdesk.annotation.importing.entries import Entry
from factdesk.annotation.importing.placing import Placer
from factdesk.annotation.importing.reading import read_claims
from factdesk.annotation.models import Claim, Project, Slot
from factdesk.annotation.pages import Library
from factdesk.annotation.planning import queue_claims
from factdesk.annotation.suggesting import suggest_soon
from factdesk.annotation.vocabulary import Status
from factdesk.common.bulk import analyse, batched, copy_objects
from factdesk.common.text import tidy
from factdesk.corpus.indexing import update_index
from factdesk.corpus.models import Version
from factdesk.corpus.readers.drafts import Problem, Source
from factdesk.corpus.readers.fever_text import page_id

BATCH = 2000
QUEUED, LABELLED, KNOWN, REFUSED = "added to label", "added with their labels", "already there", "refused"
ELSEWHERE = "of them cite a sentence that the collection lacks"


class Import:
    """With `relabel`, labelled claims are queued too, and an answer that differs from the file's is a disagreement."""

    def __init__(self, project: Project, note: Callable[[Problem], None], relabel: bool = False) -> None:
        self.project, self.note, self.relabel = project, note, relabel
        self.library = Library(project.collection)
        self.tally, self.repeats = Counter[str](), Counter[str]()

    def run(self, source: Source) -> Iterator[int]:
        """Yields each batch's size once it is stored."""
        update_index(self.project.collection)
        for batch in batched(read_claims(source), BATCH):
            for problem in (item for item in batch if isinstance(item, Problem)):
                self.refuse(problem)
            self.store([self.with_id(item) for item in batch if isinstance(item, Entry)])
            yield len(batch)
        if not self.tally.total():
            self.refuse(Problem(source.label, "it holds no claims"))
        analyse(Claim, Slot)
        suggest_soon(self.project)

    def summary(self) -> str:
        kinds = [QUEUED, LABELLED, ELSEWHERE, KNOWN, REFUSED]
        return ", ".join(f"{self.tally[kind]:,} {kind}" for kind in kinds if self.tally[kind])

    def refuse(self, problem: Problem) -> None:
        self.tally[REFUSED] += 1
        self.note(problem)

    def with_id(self, entry: Entry) -> Entry:
        if entry.id is not None:
            return entry
        self.repeats[text := tidy(entry.text)] += 1
        return entry._replace(id=int(made_up_id(text, self.repeats[text])))

    @transaction.atomic
    def store(self, entries: Sequence[Entry]) -> None:
        Project.objects.select_for_update(no_key=True).get(pk=self.project.pk)
        stored = self.project.claims.filter(key__in=[str(entry.id) for entry in entries])
        known = {claim.key: claim for claim in stored}
        names = names_in(group for claim in known.values() for group in claim.given_evidence + claim.evidence)
        placer, new, same = Placer(self.library, entries), list[Claim](), list[int]()
        names |= placer.names
        for entry in entries:
            if not (claim := known.get(str(entry.id))):
                claim = known[str(entry.id)] = self.claim_for(entry, placer)
                new.append(claim)
            elif is_same(claim, entry, names):
                same.append(claim.pk)
            else:
                self.refuse(
                    Problem(entry.where, f"the id {entry.id} is taken, with another wording, label or evidence")
                )
        again = self.reopen(same) if self.relabel else []
        self.tally.update({QUEUED: len(again), KNOWN: len(same) - len(again)})
        self.tally[ELSEWHERE] += placer.unfound([claim.given_evidence for claim in new])
        for claim in new:
            # COPY takes JSON as text.
            claim.evidence, claim.given_evidence = json.dumps(claim.evidence), json.dumps(claim.given_evidence)
        copy_objects(Claim, new)
        queue_claims(self.project, [*again, *(claim.pk for claim in new if claim.is_queued)])

    def reopen(self, claims: list[int]) -> list[int]:
        """Those whose imported labels were taken as they came."""
        taken = list(Claim.objects.filter(pk__in=claims, is_queued=False, ruled_by=None).values_list("pk", flat=True))
        Claim.objects.filter(pk__in=taken).update(is_queued=True, status=Status.OPEN, label="", evidence=[])
        return taken

    def claim_for(self, entry: Entry, placer: Placer) -> Claim:
        claim = Claim(
            project=self.project,
            key=str(entry.id),
            key_is_number=isinstance(entry.id, int),
            text=entry.text,
            wording=wording_of(entry.text),
            given_label=entry.label,
            given_evidence=placer.evidence(entry),
            is_queued=self.relabel or not entry.label,
        )
        claim.family, claim.page_id, claim.line = placer.origin(entry)
        if not claim.is_queued:
            claim.status, claim.label, claim.evidence = Status.LABELLED, entry.label, claim.given_evidence
        self.tally[QUEUED if claim.is_queued else LABELLED] += 1
        return claim


def names_in(groups: Iterable[Group]) -> dict[int, str]:
    return names_of(Version.objects.filter(pk__in=versions_in(groups)))


def is_same(claim: Claim, entry: Entry, names: dict[int, str]) -> bool:
    """As it was imported, or as it has since been exported."""

    def cited(groups: list[Group]) -> set[frozenset[tuple[str, int]]]:
        return {
            frozenset((page_id(page).partition(EARLIER)[0], line) for *_, page, line in named(group, names) if page)
            for group in groups
        }

    outcomes = [(claim.given_label, cited(claim.given_evidence)), (claim.label, cited(claim.evidence))]
    is_worded_so = tidy(entry.text) in (tidy(claim.text), tidy(claim.first_text))
    return is_worded_so and (not entry.label or (entry.label, cited(entry.evidence)) in outcomes)

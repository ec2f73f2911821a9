"""Adding a file's claims to a project. A claim is its id, so the same file adds nothing twice."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from uuid import UUID

from django.db import transaction

from factdesk.annotation.evidence import Group
from factdesk.annotation.identity import family_of, made_up_id, wording_of
from factdesk.annotation.importing.entries import Entry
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
from factdesk.corpus.readers.fever_text import page_id, plain_title
from ml.retrieval.terms import title_key, unqualified
from ml.retrieval.titles import subject

BATCH = 2000
QUEUED, LABELLED, KNOWN, REFUSED = "added to label", "added with their labels", "already there", "refused"
ELSEWHERE = "of them cite a page that the collection lacks"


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
        known = {claim.key: claim for claim in self.project.claims.filter(key__in=[str(e.id) for e in entries])}
        versions, new = self.versions_named(entries), []
        for entry in entries:
            if not (claim := known.get(str(entry.id))):
                known[str(entry.id)] = self.claim_for(entry, versions)
                new.append(known[str(entry.id)])
            elif is_same(claim, entry):
                self.tally[KNOWN] += 1
            else:
                self.refuse(
                    Problem(entry.where, f"the id {entry.id} is taken, with another wording, label or evidence")
                )
        for claim in new:
            # COPY takes JSON as text.
            claim.evidence, claim.given_evidence = json.dumps(claim.evidence), json.dumps(claim.given_evidence)
        copy_objects(Claim, new)
        queue_claims(self.project, [claim.pk for claim in new if claim.is_queued])

    def versions_named(self, entries: Sequence[Entry]) -> dict[str, int]:
        """By a document's name, however its accents are spelt, or by the title that such a name stands for."""
        cited = {page for entry in entries for group in entry.evidence for _, _, page, _ in group if page}
        names = {page: unicodedata.normalize("NFC", page) for page in cited | {entry.page for entry in entries}}
        current = Version.objects.current_in(self.project.collection)
        rows = current.filter(document__name__in={*names.values(), *map(page_id, names.values())})
        found = dict(rows.values_list("document__name", "pk"))
        return {page: pk for page, name in names.items() if (pk := found.get(name) or found.get(page_id(name)))}

    def claim_for(self, entry: Entry, versions: dict[str, int]) -> Claim:
        evidence = [[[a, b, versions.get(page, page), line] for a, b, page, line in group] for group in entry.evidence]
        claim = Claim(
            project=self.project,
            key=str(entry.id),
            key_is_number=isinstance(entry.id, int),
            text=entry.text,
            wording=wording_of(entry.text),
            given_label=entry.label,
            given_evidence=evidence,
            is_queued=self.relabel or not entry.label,
        )
        claim.family, claim.page_id, claim.line = self.origin(entry, versions)
        if not claim.is_queued:
            claim.status, claim.label, claim.evidence = Status.LABELLED, entry.label, evidence
        self.tally[QUEUED if claim.is_queued else LABELLED] += 1
        self.tally[ELSEWHERE] += any(isinstance(page, str) for group in evidence for _, _, page, _ in group)
        return claim

    def origin(self, entry: Entry, versions: dict[str, int]) -> tuple[UUID, int | None, int]:
        """Its family, and the page and line that its labeller starts from."""
        named = plain_title(entry.page)
        if entry.page in versions:
            return family_of(named), versions[entry.page], 0
        # Of the pages that it mentions, its evidence shows which one it is about.
        cited, wording = [group[0][2] for group in entry.evidence if group[0][2]], f" {title_key(entry.text)} "
        about = next((page for page in cited if f" {title_key(unqualified(plain_title(page)))} " in wording), None)
        if about and not named:
            return family_of(plain_title(about)), versions.get(about), 0
        passage = self.library.titled(named, entry.text) if named else self.library.subject_of(entry.text)
        family = family_of(passage.title if passage else named or " ".join(sorted(subject(entry.text))))
        passage = passage or self.library.best_match(entry.text)
        return (family, passage.page, passage.sentences[0].line) if passage else (family, None, 0)


def is_same(claim: Claim, entry: Entry) -> bool:
    """As it was imported, or as it has since been exported."""

    def lines(groups: list[Group]) -> set[frozenset[int]]:
        return {frozenset(line for *_, line in group) for group in groups}

    outcomes = [(claim.given_label, lines(claim.given_evidence)), (claim.label, lines(claim.evidence))]
    is_worded_so = tidy(entry.text) in (tidy(claim.text), tidy(claim.first_text))
    return is_worded_so and (not entry.label or (entry.label, lines(entry.evidence)) in outcomes)

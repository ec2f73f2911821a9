"""Where in the collection imported claims belong: the pages that they cite, and the one that each is about."""

import unicodedata
from collections.abc import Sequence
from uuid import UUID

from factdesk.annotation.evidence import Group, cited_as, places, quotes
from factdesk.annotation.identity import family_of
from factdesk.annotation.importing.entries import Entry
from factdesk.annotation.pages import Library
from factdesk.corpus.models import Version
from factdesk.corpus.readers.fever_text import page_id, plain_title
from ml.retrieval.terms import title_key, unqualified
from ml.retrieval.titles import subject


class Placer:
    """For one batch. A page is known by its document's name, however its accents are spelt, or by FEVER's title."""

    def __init__(self, library: Library, entries: Sequence[Entry]) -> None:
        cited = {page for entry in entries for group in entry.evidence for _, _, page, _ in group if page}
        given = {page: unicodedata.normalize("NFC", page) for page in cited | {entry.page for entry in entries}}
        current = Version.objects.current_in(library.collection)
        matching = current.filter(document__name__in={*given.values(), *map(page_id, given.values())})
        rows = list(matching.values_list("pk", "document__name", "title"))
        found = {name: pk for pk, name, _ in rows}
        self.library = library
        self.versions = {page: pk for page, name in given.items() if (pk := found.get(name, found.get(page_id(name))))}
        self.names = {pk: cited_as(name) for pk, name, _ in rows}
        self.titles = {pk: title for pk, _, title in rows}

    def evidence(self, entry: Entry) -> list[Group]:
        return [[[a, b, self.versions.get(page, page), line] for a, b, page, line in g] for g in entry.evidence]

    def unfound(self, evidence: Sequence[list[Group]]) -> int:
        """How many claims cite a sentence that the collection lacks."""
        cited = [{place for group in groups for place in places(group)} for groups in evidence]
        texts = quotes(self.library.collection.pk, {place for own in cited for place in own})
        return sum(not all(texts[place].text for place in own) for own in cited)

    def title_of(self, page: str) -> str:
        return self.titles[self.versions[page]] if page in self.versions else plain_title(page)

    def origin(self, entry: Entry) -> tuple[UUID, int | None, int]:
        """Its family, and the page and line that its labeller starts from."""
        # Of the pages that it mentions, its evidence shows which one it is about.
        cited, wording = [group[0][2] for group in entry.evidence if group[0][2]], f" {title_key(entry.text)} "
        page = entry.page or next((p for p in cited if f" {title_key(unqualified(self.title_of(p)))} " in wording), "")
        title = self.title_of(page)
        if page in self.versions:
            return family_of(title), self.versions[page], 0
        passage = self.library.titled(title, entry.text) if page else self.library.subject_of(entry.text)
        family = family_of(passage.title if passage else title or " ".join(sorted(subject(entry.text))))
        passage = passage or self.library.best_match(entry.text)
        return (family, passage.page, passage.sentences[0].line) if passage else (family, None, 0)

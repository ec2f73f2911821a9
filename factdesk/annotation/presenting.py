"""All that a task's screen shows, and nothing else: no mutation type, no one else's answer and no model's label."""

from collections.abc import Iterable
from typing import Any

from factdesk.annotation import practice
from factdesk.annotation.evidence import quotes
from factdesk.annotation.models import Claim, Task
from factdesk.annotation.pages import Block, Library
from factdesk.annotation.vocabulary import Kind
from factdesk.corpus.models import Sentence
from factdesk.corpus.readers.drafts import Style

# More are fetched when they are asked for.
PAGES_AHEAD = 40


def present(task: Task, library: Library) -> dict[str, Any]:
    shown = {"id": task.pk, "kind": task.kind, "revision": task.revision, "work": task.work, "seconds": task.seconds}
    if task.sentence:
        return shown | to_write(task.sentence, library)
    if task.kind == Kind.PRACTICE:
        shown["practice"] = practice.place_in_round(task)
    return shown | (to_label(task, task.claim, library) if task.claim else practice.example_screen(task))


def to_write(sentence: Sentence, library: Library) -> dict[str, Any]:
    """The dictionary has the first sentence of each page that the sentence leads to."""
    has_links = sentence.version.sentences.filter(links__isnull=False).exists()
    pages = library.linked(sentence, has_links)
    openings = [block for block in library.blocks((page, 0) for page in pages) if first_sentence(block)]
    return {
        "title": sentence.version.title,
        "context": [
            {"text": row.text, "is_source": row == sentence}
            for row in sentence.neighbours()
            if row.style != Style.HEADING
        ],
        "dictionary": [{"title": block["title"], "text": first_sentence(block)} for block in openings],
    }


def first_sentence(block: Block) -> str:
    return next((line["text"] for line in block["sentences"] if not line["is_heading"]), "")


def to_label(task: Task, claim: Claim, library: Library) -> dict[str, Any]:
    main = library.blocks([(claim.page_id, claim.line)] if claim.page_id else [], with_links=True)
    named = [page for page in library.mentioned(claim.text) if page != claim.page_id]
    namesakes = {p.page: p.title for block in main for p in library.namesakes(block["title"], claim.text)}
    work = task.work or {}
    chosen = [*work.get("ticked", []), *(place for group in work.get("groups", []) for place in group["sentences"])]
    return {
        "claim": claim.text,
        "page": next(iter(main), None),
        "named": named,
        # The page of an imported claim is a guess.
        "namesakes": [{"id": page, "title": title} for page, title in namesakes.items() if page != claim.page_id],
        "pages": linked_from(main, library, named),
        "suggested": described(task.suggested or [], library),
        "quotes": described(chosen, library),
    }


def linked_from(blocks: Iterable[Block], library: Library, first: Iterable[int] = ()) -> list[Block]:
    pages = [*first, *(page for block in blocks for line in block["sentences"] for page in line["links"])]
    return library.blocks((page, 0) for page in list(dict.fromkeys(pages))[:PAGES_AHEAD])


def described(places: Iterable[list[int]], library: Library) -> list[dict[str, Any]]:
    found = quotes(library.collection.pk, [(page, line) for page, line in places])
    return [{"page": page, **quote._asdict()} for (page, _), quote in found.items() if quote.text]

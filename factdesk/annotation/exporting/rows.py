"""The rows of the files that go with the claims."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from factdesk.annotation.evidence import groups_of, named, names_of, places, quoted, versions_in
from factdesk.annotation.exporting.dataset import BATCH, Dataset
from factdesk.annotation.models.project import pseudonym
from factdesk.common.bulk import batched
from factdesk.corpus.models import Sentence, Version
from factdesk.corpus.readers.fever_text import page_id

Row = dict[str, Any]

PAGES_PER_BATCH = 200
# FEVER's readers find a line by its position, so gaps are filled with empty rows. This is more than any real gap.
WIDEST_GAP = 10_000


def wiki_pages(dataset: Dataset) -> Iterator[Row]:
    for batch in batched(dataset.pages().values_list("pk", flat=True).iterator(BATCH), PAGES_PER_BATCH):
        names, pages = names_of(Version.objects.filter(pk__in=batch)), defaultdict[int, list[list[Any]]](list)
        sentences = Sentence.objects.filter(version__in=batch).order_by("version", "line")
        for page, *sentence in sentences.values_list("version", "line", "text", "links"):
            pages[page].append(sentence)
        for page, lines in pages.items():
            yield {
                "id": names[page],
                "text": " ".join(text for _, text, _ in lines),
                "lines": "\n".join(numbered(lines)),
            }


def numbered(sentences: list[list[Any]]) -> Iterator[str]:
    following = 0
    for line, text, links in sentences:
        yield from (f"{gap}\t" for gap in range(following, min(line, following + WIDEST_GAP)))
        yield "\t".join([str(line), text, *(cell for shown, title in links or [] for cell in (shown, page_id(title)))])
        following = line + 1


def corrections(dataset: Dataset) -> Iterator[Row]:
    """`evidence_text` is the first group's, as `train_corrector` reads it."""
    for batch in batched(dataset.corrections().select_related("original").iterator(BATCH), BATCH):
        firsts = quoted(dataset.project.collection_id, [dataset.evidence(claim)[0] for claim in batch])
        for claim, group in zip(batch, firsts, strict=True):
            original = claim.original.text if claim.original else ""
            yield dataset.row(claim) | {
                "original": original,
                # A mutation that the evidence supports needs no correcting.
                "correction": original if claim.label == "REFUTES" else claim.text,
                "mutation": claim.mutation,
                "evidence_text": [f"{quote.title}. {quote.text}" for quote in group],
                "split": dataset.splits.get(claim.pk),
            }


def answers(dataset: Dataset) -> Iterator[Row]:
    for batch in batched(dataset.answers().select_related("claim").iterator(BATCH), BATCH):
        groups = [[(stance, group) for stance, group in groups_of(task) if places(group)] for task in batch]
        cited = versions_in(group for own in groups for _, group in own)
        shown = {page for task in batch for page, _ in task.suggested or []}
        names = names_of(Version.objects.filter(pk__in=cited | shown))
        for task, own in zip(batch, groups, strict=True):
            assert task.claim
            yield {
                "id": task.claim.public_id,
                "claim": task.earlier_text or task.claim.text,
                "annotation_id": task.pk,
                "annotator": pseudonym(task.member_id),
                "kind": task.kind,
                "answer": task.answer or None,
                "groups": [{"label": stance, "sentences": [item[2:] for item in named(g, names)]} for stance, g in own],
                "flag": task.flag or None,
                "suggested": task.suggested and [[names.get(page), line] for page, line in task.suggested],
                "seconds": round(task.seconds, 1),
                "submitted": task.finished and task.finished.isoformat(timespec="seconds"),
                "late": task.is_late,
                "set_aside": task.is_set_aside,
                "mutation": task.claim.mutation or None,
                "writer": task.claim.writer_id and pseudonym(task.claim.writer_id),
            }

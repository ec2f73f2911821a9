"""Verdicts as FEVER rows, for `predict` and `POST /predict`. No claim is stored."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.core.exceptions import ValidationError

from factdesk.checks import engine
from factdesk.checks.explaining import parts_of, reasons_of
from factdesk.checks.summary_text import plain, worded
from factdesk.common.bulk import batched
from factdesk.common.claim_text import clean_claim
from factdesk.common.text import tidy
from factdesk.corpus.models import Collection
from factdesk.corpus.readers.sentences import number_sentences, paragraphs
from ml.checker import Question
from ml.metrics.fever import MAX_EVIDENCE
from ml.pages import Page, Sentence
from ml.summarization.summary import Case
from ml.verification.verdict import Verdict

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Prediction = dict[str, Any]
# Looks for a claim outside, and gives the collections that then hold what it found.
Search = Callable[[str], list[Collection]]

# Enough to keep every core, or a GPU, busy.
BATCH = 96
# Markdown's, which stands in for a missing title.
HEADING = re.compile(r"^# (.{1,200})$", re.MULTILINE)
# What can be asked for beside the verdict, and its fields in a row that has failed.
EXTRAS: dict[str, Prediction] = {
    "correction": {"correction": None, "correction_evidence": []},
    "summary": {"summary": None, "summary_evidence": []},
}


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    return batched(items, BATCH)


def question(row: Mapping[str, Any], collections: Sequence[Collection], search: Search | None = None) -> Question:
    claim = engine.readable(clean_claim(row.get("claim")))
    supplied = row.get("documents") is not None
    pages = supplied_pages(row["documents"]) if supplied else []
    searched = list(dict.fromkeys([*(search(claim) if search else []), *([] if supplied else collections)]))
    # A search that finds nothing is an answer. Having nowhere to search is not.
    return Question(claim, engine.shelves_of(searched) if searched or not (supplied or search) else [], pages)


def supplied_pages(documents: object) -> list[Page]:
    if not isinstance(documents, list):
        raise ValidationError('"documents" must be a list of objects with "title" and "text".')
    pages = []
    for number, document in enumerate(documents, 1):
        fields = document if isinstance(document, dict) else {}
        title, text = fields.get("title") or "", fields.get("text")
        if not (isinstance(title, str) and isinstance(text, str)):
            raise ValidationError(f'Document {number} needs "title" and "text", both as text.')
        lines = [(line.number, line.text) for line in number_sentences(paragraphs(text))]
        heading = HEADING.search(text)
        # No stored version has a negative id.
        pages.append(Page(-number, title, tidy(title or (heading[1] if heading else "")), lines))
    # A citation has to tell two documents apart, even if both are untitled.
    uses = Counter(page.name for page in pages)
    return [replace(p, name=f"{p.name} ({-p.id})".strip()) if uses[p.name] > 1 else p for p in pages]


def predict(
    rows: Sequence[Mapping[str, Any]],
    collections: Sequence[Collection],
    search: Search | None = None,
    extras: Iterable[str] = (),
) -> list[Prediction]:
    """One prediction for each row. A row that cannot be checked says why, and the others go on."""
    results: dict[int, Prediction] = {}
    questions: dict[int, Question] = {}
    for position, row in enumerate(rows):
        try:
            questions[position] = question(row, collections, search)
        except ValidationError as refusal:
            results[position] = failure(" ".join(refusal.messages))
    results |= zip(questions, answer(list(questions.values()), [*extras]), strict=True)
    return [results[position] for position in range(len(rows))]


def answer(questions: list[Question], extras: Sequence[str]) -> list[Prediction]:
    try:
        # The extras rest on the deciding sentences, which must be those that the page would show.
        verdicts = engine.checker().check(questions, stances=bool(extras))
        corrections = correct(verdicts) if "correction" in extras else [{} for _ in verdicts]
        summaries = summarize(questions, verdicts) if "summary" in extras else [{} for _ in verdicts]
    except Exception as error:
        if len(questions) > 1:
            return [prediction for alone in questions for prediction in answer([alone], extras)]
        logger.exception("A claim could not be checked")
        return [failure(f"The check failed ({type(error).__name__}).")]
    return [
        success(verdict) | one | other for verdict, one, other in zip(verdicts, corrections, summaries, strict=True)
    ]


def correct(verdicts: Sequence[Verdict]) -> list[Prediction]:
    found = engine.corrector().correct_all(verdicts)
    return [
        {"correction": best and best.text, "correction_evidence": [*map(cited, best.evidence if best else [])]}
        for best in found
    ]


def summarize(questions: Sequence[Question], verdicts: Sequence[Verdict]) -> list[Prediction]:
    cases = [Case.of(asked, verdict) for asked, verdict in zip(questions, verdicts, strict=True)]
    texts = [
        worded(summary, success(verdict) | {"label": verdict.label})
        for summary, verdict in zip(engine.summarizer().summarize_all(cases), verdicts, strict=True)
    ]
    return [{"summary": plain(t.paragraphs, t.unknown), "summary_evidence": [*map(cited, t.cited)]} for t in texts]


def cited(sentence: Sentence) -> list[str | int]:
    # FEVER's gold files decompose accents, and its scorer compares bytes. A caller's titles stay as sent.
    return [sentence.name if sentence.page < 0 else unicodedata.normalize("NFD", sentence.name), sentence.line]


def success(verdict: Verdict) -> Prediction:
    return {
        "predicted_label": verdict.label,
        "predicted_evidence": [cited(found.sentence) for found in verdict.findings[:MAX_EVIDENCE]],
        "probabilities": verdict.probabilities,
        "conflicting": verdict.conflicting,
        "reasons": reasons_of(verdict, cited),
        "parts": parts_of(verdict, cited),
    }


def failure(cause: str) -> Prediction:
    return {"predicted_label": None, "predicted_evidence": [], "probabilities": None, "error": cause}

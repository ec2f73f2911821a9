"""Verdicts as FEVER rows, for `predict` and `POST /predict`. Nothing is stored."""

import logging
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.core.exceptions import ValidationError

from factdesk.checks import engine
from factdesk.checks.claim_text import clean_claim
from factdesk.common.text import tidy
from factdesk.corpus.models import Collection
from factdesk.corpus.readers.sentences import number_sentences, paragraphs
from ml.checker import Question
from ml.pages import Page
from ml.verification.verdict import Verdict

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Prediction = dict[str, Any]

# Enough to keep every core, or a GPU, busy.
BATCH = 32


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def question(row: Mapping[str, Any], collections: Sequence[Collection]) -> Question:
    claim = engine.readable(clean_claim(row.get("claim")))
    if row.get("documents") is None:
        return Question(claim, engine.shelves_of(collections))
    return Question(claim, pages=supplied_pages(row["documents"]))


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
        pages.append(Page(number, title, tidy(title), lines))
    return pages


def predict(rows: Sequence[Mapping[str, Any]], collections: Sequence[Collection]) -> list[Prediction]:
    """One prediction for each row. A row that cannot be checked says why, and the others go on."""
    results: dict[int, Prediction] = {}
    questions: dict[int, Question] = {}
    for position, row in enumerate(rows):
        try:
            questions[position] = question(row, collections)
        except ValidationError as refusal:
            results[position] = failure(" ".join(refusal.messages))
    results |= zip(questions, answer(list(questions.values())), strict=True)
    return [results[position] for position in range(len(rows))]


def answer(questions: list[Question]) -> list[Prediction]:
    try:
        verdicts = engine.checker().check(questions)
    except Exception as error:
        if len(questions) > 1:
            return [prediction for alone in questions for prediction in answer([alone])]
        logger.exception("A claim could not be checked")
        return [failure(f"The check failed ({type(error).__name__}).")]
    return [success(asked, verdict) for asked, verdict in zip(questions, verdicts, strict=True)]


def success(asked: Question, verdict: Verdict) -> Prediction:
    def cited(name: str) -> str:
        # FEVER's gold files decompose accents, and its scorer compares bytes. A caller's titles stay as sent.
        return name if asked.pages else unicodedata.normalize("NFD", name)

    return {
        "predicted_label": verdict.label,
        "predicted_evidence": [[cited(found.sentence.name), found.sentence.line] for found in verdict.findings],
        "probabilities": verdict.probabilities,
        "conflicting": verdict.conflicting,
    }


def failure(cause: str) -> Prediction:
    return {"predicted_label": None, "predicted_evidence": [], "probabilities": None, "error": cause}

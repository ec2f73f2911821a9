"""Examples for a filler or a summariser, from a file or from the corrections that the desk has made."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError

from factdesk.checks.models import Claim, Correction
from factdesk.common.json_lines import read_objects
from factdesk.common.text import tidy
from factdesk.corpus.readers.fever_text import plain_sentence
from ml.correction.examples import Example, distant, supervised
from ml.labels import LABELS, Label
from ml.summarization.perceiver import examples as summaries
from ml.verification.verifier import premise


def from_file(path: Path, seed: int) -> Iterator[Example]:
    chance = random.Random(seed)
    for number, row in enumerate(read_objects(path), 1):
        claim, evidence, correction = row.get("claim"), sentences(row.get("evidence_text")), row.get("correction")
        label = str(row.get("label")).upper()
        if not isinstance(claim, str) or evidence is None or not (isinstance(correction, str) or label in LABELS):
            raise ValidationError(
                f'{path}, row {number}: it needs "claim", "evidence_text", and "label" or "correction".'
            )
        if isinstance(correction, str):
            yield from supervised(tidy(claim), tidy(correction), " ".join(evidence))
        # Restoring a false claim would teach it to ignore the evidence.
        elif label == Label.SUPPORTS and evidence:
            yield from distant(tidy(claim), " ".join(evidence), chance)


def strings(value: Any) -> list[str] | None:
    texts = value if isinstance(value, list) else [value]
    return texts if all(isinstance(text, str) for text in texts) else None


def sentences(value: Any) -> tuple[str, ...] | None:
    texts = strings(value)
    return None if texts is None else tuple(plain_sentence(tidy(text)) for text in texts if tidy(text))


def for_summarizer(path: Path, seed: int) -> list[summaries.Example]:
    """Rows that have their own documents, and then those made from pairs of a claim and its evidence."""
    rows = []
    for number, row in enumerate(read_objects(path), 1):
        try:
            rows.append(summary_row(row, path.parent))
        except ValueError as error:
            raise ValidationError(f"{path}, row {number}: {error}.") from None
    pairs = [row for row in rows if isinstance(row, summaries.Pair)]
    whole = [row for row in rows if isinstance(row, summaries.Example)]
    return [*whole, *summaries.from_pairs(pairs, random.Random(seed))]


def summary_row(row: dict[str, Any], folder: Path) -> summaries.Example | summaries.Pair:
    claim, summary, named = row.get("claim"), row.get("summary") or "", str(row.get("label") or "").upper()
    if not isinstance(claim, str) or not tidy(claim):
        raise ValueError('it needs a "claim"')
    if named and named not in LABELS:
        raise ValueError(f'its "label" must be one of {", ".join(LABELS)}')
    label = Label(named) if named else None
    if not {"documents", "images"} & row.keys():
        if (evidence := sentences(row.get("evidence_text"))) is None or not label:
            raise ValueError('it needs "documents" or "images", or else "evidence_text" and "label"')
        return summaries.Pair(tidy(claim), label, tuple(dict.fromkeys(evidence)))
    given = row.get("documents") or []
    documents = strings([document_text(item) for item in (given if isinstance(given, list) else [given])])
    images = strings(row.get("images") or [])
    if documents is None or images is None:
        raise ValueError('its "documents" must be texts or objects with a "text", and its "images" file names')
    if not isinstance(summary, str) or not (tidy(summary) or label):
        raise ValueError('it needs a "summary" in words, or a "label", or both')
    texts = tuple("\n".join(map(tidy, text.splitlines())) for text in documents if tidy(text))
    if not (texts or images):
        raise ValueError("it has no text and no image to summarise")
    return summaries.Example(tidy(claim), texts, tuple(folder / name for name in images), tidy(summary), label)


def document_text(item: Any) -> Any:
    if isinstance(item, dict) and isinstance(item.get("text"), str):
        return f"{item.get('title') or ''}\n{item['text']}".strip()
    return item


def from_desk() -> Iterator[Example]:
    """Each claim's standing correction. A model can repeat what it was trained on, so nothing restricted is used."""
    open_claims = Claim.objects.for_listing().filter(is_restricted=False).values("pk")  # type: ignore[misc]
    latest = Correction.objects.filter(claim__in=open_claims).order_by("claim_id", "-pk").distinct("claim_id")
    for row in latest.prefetch_related("evidence__sentence__version__document"):
        evidence = [item.as_value() for item in row.evidence.all() if not item.is_fiction]
        if row.label == Label.SUPPORTS and evidence:
            yield from supervised(row.claim_text, row.text, premise(evidence))

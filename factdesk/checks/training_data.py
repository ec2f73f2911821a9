"""Examples for a filler, from a file or from the corrections that the desk has made."""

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
            yield from supervised(tidy(claim), tidy(correction), evidence)
        # Restoring a false claim would teach it to ignore the evidence.
        elif label == Label.SUPPORTS and evidence:
            yield from distant(tidy(claim), evidence, chance)


def sentences(value: Any) -> str | None:
    texts = value if isinstance(value, list) else [value]
    return (
        " ".join(plain_sentence(tidy(text)) for text in texts) if all(isinstance(text, str) for text in texts) else None
    )


def from_desk() -> Iterator[Example]:
    """Each claim's standing correction. A model can repeat what it was trained on, so nothing restricted is used."""
    open_claims = Claim.objects.for_listing().filter(is_restricted=False).values("pk")  # type: ignore[misc]
    latest = Correction.objects.filter(claim__in=open_claims).order_by("claim_id", "-pk").distinct("claim_id")
    for row in latest.prefetch_related("evidence__sentence__version__document"):
        evidence = [item.as_value() for item in row.evidence.all() if not item.is_fiction]
        if row.label == Label.SUPPORTS and evidence:
            yield from supervised(row.claim_text, row.text, premise(evidence))

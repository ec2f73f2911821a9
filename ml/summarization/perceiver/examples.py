"""What a summariser is trained on, and how FEVER's pairs are made into that."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ml.labels import Label
from ml.retrieval.terms import terms

# Sentences on the claim's subject that are not its evidence.
NEIGHBOURS = 2
# Rows that are looked through for them, so that a subject with thousands of claims costs no more.
LOOKED_AT = 20
NAME = re.compile(r"\b(?!(?:The|An?|In|On|There)\b)[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*")


class Example(NamedTuple):
    """The supervised stage needs the summary, and PPO the label."""

    claim: str
    documents: tuple[str, ...]
    images: tuple[Path, ...] = ()
    summary: str = ""
    label: Label | None = None


class Pair(NamedTuple):
    claim: str
    label: Label
    evidence: tuple[str, ...]


def subject(claim: str) -> str:
    """Its first name, which in FEVER is nearly always the page that it was written from."""
    name = NAME.search(claim)
    return re.sub(r"['’]s?$", "", name[0]) if name else claim


def from_pairs(pairs: Sequence[Pair], chance: random.Random) -> Iterator[Example]:
    """The evidence is the summary. It is hidden among other claims' evidence, on its subject and on another.

    A claim with no evidence gets the sentence nearest to it, so that a summary is always something that
    the documents say, and never a verdict.
    """
    settled = [pair for pair in pairs if pair.evidence]
    by_subject = defaultdict(list)
    for pair in settled:
        by_subject[subject(pair.claim)].append(pair)
    for claim, label, evidence in pairs if settled else ():
        rows = by_subject[subject(claim)]
        near = sorted({text for row in chance.sample(rows, min(len(rows), LOOKED_AT)) for text in row.evidence})
        near = [text for text in near if text not in evidence]
        page = [*evidence, *chance.sample(near, min(len(near), NEIGHBOURS + (not evidence)))]
        if not page or (not evidence and label != Label.NOT_ENOUGH_INFO):
            continue
        chance.shuffle(page)
        other = chance.choice(settled).evidence[0]
        documents = ["\n".join(page), *([] if other in page else [other])]
        chance.shuffle(documents)
        summary = " ".join(evidence) or max(page, key=lambda text: len(terms(text) & terms(claim)))
        yield Example(claim, tuple(documents), (), summary, label)

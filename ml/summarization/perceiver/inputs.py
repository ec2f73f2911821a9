"""A claim and its documents as tokens: cut into chunks for the encoder, with the places where the latents start."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from sentencex import segment
from torch import Tensor

from ml.retrieval.terms import terms

CLAIM_TOKENS = 64
# Each chunk is encoded alone, which is what keeps the cost linear.
CHUNK_TOKENS = 256


@dataclass(frozen=True)
class Inputs:
    """`chunks` are each `lead` tokens of the claim, then a document's own, then one that ends the sequence.

    `seeds` are sentences, best first, as places among all the documents' own tokens.
    """

    claim: list[int]
    chunks: list[list[int]]
    lead: int
    seeds: list[range]
    pictures: Sequence[Tensor]

    @property
    def size(self) -> int:
        return sum(map(len, self.chunks))


def prepare(tokenizer: Any, claim: str, documents: Sequence[str], pictures: Sequence[Tensor], latents: int) -> Inputs:
    asked = tokenizer(claim, truncation=True, max_length=CLAIM_TOKENS).input_ids
    *lead, end = tokenizer(f"Claim: {claim} Evidence:", truncation=True, max_length=CLAIM_TOKENS).input_ids
    texts, lengths, chunks = list[str](), list[int](), list[list[int]]()
    for document in documents:
        if found := sentences(document):
            # BART spells a word differently when no space comes before it.
            tokens = tokenizer([f" {text}" for text in found], add_special_tokens=False, verbose=False).input_ids
            texts += found
            lengths += map(len, tokens)
            chunks += [[*lead, *chunk, end] for chunk in packed(tokens, CHUNK_TOKENS)]
    starts = [0, *accumulate(lengths)]
    spans = [range(starts[at], starts[at + 1]) for at in by_relevance(claim, texts)]
    return Inputs(asked, chunks, len(lead), fitting(spans, latents), pictures)


def sentences(document: str) -> list[str]:
    pieces = (piece for line in document.splitlines() for piece in segment("en", line))
    return [" ".join(piece.split()) for piece in pieces if piece.strip()]


def packed(sentences: Sequence[list[int]], most: int) -> Iterator[list[int]]:
    """Whole sentences together, unless one is longer than a chunk. No token is left out."""
    held: list[int] = []
    for sentence in sentences:
        for start in range(0, len(sentence), most):
            piece = sentence[start : start + most]
            if len(held) + len(piece) > most:
                yield held
                held = []
            held += piece
    if held:
        yield held


def by_relevance(claim: str, texts: Sequence[str]) -> list[int]:
    """By the claim's words that each holds, the rarer the better. A repeated sentence is listed once."""
    places = {text: at for at, text in reversed(list(enumerate(texts)))}
    shared = {at: terms(claim) & terms(text) for text, at in places.items()}
    counts = Counter(term for found in shared.values() for term in found)
    # A set's order differs between processes, and only an exact sum is the same in any order.
    scores = {at: math.fsum(math.log1p(len(shared) / counts[term]) for term in found) for at, found in shared.items()}
    return sorted(scores, key=lambda at: (-scores[at], at))


def fitting(spans: Sequence[range], room: int) -> list[range]:
    """Half a sentence would be finished by guesswork, so only the best is ever cut to fit."""
    kept = [span[:room] for span in spans[:1]]
    used = sum(map(len, kept))
    for span in spans[1:]:
        used += len(span)
        if used > room:
            break
        kept.append(span)
    return kept

"""Whether one image is a copy of another: resized, recompressed, cropped, mirrored or captioned over."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from ml.vision.aligning import Overlay, overlay, placements
from ml.vision.prints import Print
from ml.vision.wordings import Difference, compare_wording

Key = TypeVar("Key")

# At least this much of one image must lie on the other, and below the second share it has been cropped.
LEAST_SHARE, WHOLE = 0.5, 0.9
FEWEST_CELLS, FEW_WORDS, MISREADINGS = 12, 2, 2
# The shares of cells that must agree. Two screenshots of one site have much more in common than two photographs.
AGREEMENT, WITH_TEXT, EXACT = 0.65, 0.9, 0.97


class Likeness(NamedTuple):
    """`shares` are how much of the new image and of the old one the other shows."""

    shares: tuple[float, float]
    mirrored: bool
    other_text: bool


def copies_among(new: Print, candidates: Iterable[tuple[Key, Print]]) -> Iterator[tuple[Key, Likeness]]:
    # Nobody mirrors an image that is mostly text.
    views = [new, new.mirrored()] if len(new.lines) < 3 else [new]
    for key, old in candidates:
        for fit, wording, mirrored in ((*found, view is not new) for view in views for found in comparisons(view, old)):
            if is_copy(fit, wording):
                yield key, Likeness(fit.shares, mirrored, bool(wording.added or wording.replaced))
                break


def comparisons(new: Print, old: Print) -> Iterator[tuple[Overlay, Difference]]:
    for matrix in placements(new, old):
        wording = compare_wording(new, old, matrix)
        yield overlay(new, old, matrix, wording.added), wording


def is_copy(fit: Overlay, wording: Difference) -> bool:
    """Where words differ and the pixels do not, OCR has misread them."""
    needed = EXACT if wording.replaced else WITH_TEXT if wording.kept > FEW_WORDS else AGREEMENT
    if wording.replaced > MISREADINGS:
        return False
    return max(fit.shares) >= LEAST_SHARE and fit.cells >= FEWEST_CELLS and fit.agreement >= needed

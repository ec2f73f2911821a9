"""All the figures in a sentence."""

from collections.abc import Iterable
from functools import lru_cache

from ml.figures.amounts import amounts
from ml.figures.changes import changes, implied_changes
from ml.figures.dates import dates
from ml.figures.figure import COUNT, Figure

# A pattern that ignores case takes these for i, k and s, and they would then be missing from its table of words.
LOOKALIKES = str.maketrans("\u0130\u0131\u212a\u017f", "____")


def stated(text: str) -> list[Figure]:
    """In reading order. No two overlap."""
    plain = plain_figures(text)
    return [figure for figure in apart([*changes(text.translate(LOOKALIKES), plain), *plain]) if figure.kind]


@lru_cache(256)
def offered(text: str) -> list[Figure]:
    """What a source gives a claim to be compared with: what it states, and what follows from that."""
    figures = stated(text)
    parts = [part for part in plain_figures(text) if any(f.is_change and f.overlaps(part) for f in figures)]
    return [*figures, *parts, *implied_changes(text, figures)]


def plain_figures(text: str) -> list[Figure]:
    text = text.translate(LOOKALIKES)
    found = list(amounts(text))
    # "1500 metres" is no year.
    measured = [figure for figure in found if figure.kind != COUNT]
    when = [day for day in dates(text) if not (day.text[-4:].isdigit() and any(m.overlaps(day) for m in measured))]
    return apart([*when, *found])


def apart(figures: Iterable[Figure]) -> list[Figure]:
    """Where two overlap, the earlier in the list stays."""
    kept: list[Figure] = []
    for figure in figures:
        if not any(figure.overlaps(other) for other in kept):
            kept.append(figure)
    return sorted(kept, key=lambda figure: figure.start)

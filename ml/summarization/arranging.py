"""Putting the chosen lines in an order that reads: side by side, source by source, each as its source has them."""

from collections.abc import Sequence

from ml.labels import Label
from ml.summarization.summary import NEUTRAL, Case, Line, Paragraph


def arrange(case: Case, lines: Sequence[Line]) -> list[Paragraph]:
    """`lines` come best first. The side that has the best leads, and what takes no side comes last."""
    groups: dict[tuple[Label, int], list[Line]] = {}
    for line in lines:
        groups.setdefault((side(case, line, lines), line.cites[0].page), []).append(line)
    sides = list(dict.fromkeys(stance for stance, _ in groups))
    ordered = sorted(groups, key=lambda key: (key[0] == NEUTRAL, sides.index(key[0])))
    return [
        Paragraph(key[0], sorted(groups[key], key=lambda line: (line.is_scrap, line.cites[0].line))) for key in ordered
    ]


def side(case: Case, line: Line, lines: Sequence[Line]) -> Label:
    """A line that takes no side is context, and stays with the nearest of its source that does."""
    own = line.cites[0]
    taking = [s for other in lines for s in other.cites if s.page == own.page and case.stance(s) != NEUTRAL]
    return case.stance(min(taking, key=lambda s: (abs(s.line - own.line), s.line < own.line), default=own))

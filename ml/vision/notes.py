"""Small print that says what a table's or a chart's figures count: their units, and their scope."""

import re
from collections.abc import Iterator, Sequence

from ml.vision.texts import FIGURE, YEAR, Row

MONEY = r"(?:[$£€]|USD|GBP|EUR)"
SCALES = {
    "thousand": rf"\bthousands\b|(?:\(|\bin |{MONEY} ?)thousand\b|"
    rf"(?<![\d,.])['’]?000['’]?s?\b|{MONEY} ?k\b|[x×] ?1,?000(?![\d,])",
    "million": rf"\bmillions\b|(?:\(|\bin |{MONEY} ?)million\b|{MONEY} ?mn?\b",
    "billion": rf"\bbillions\b|(?:\(|\bin |{MONEY} ?)(?:billion|bn)\b",
}
RATE = re.compile(
    r"\bper (?:(?:10[0, ]*|1[, ]?0[0, ]*)(?<=0)k?|(?:hundred )?thousand|million|capita|head|person|household)\b"
    r"(?: (?:of (?:the )?)?(?:people|population|residents|inhabitants|adults|children|households|(?:live )?births))?",
    re.IGNORECASE,
)
SHARE = re.compile(r"(?:^|\(|\bin |\bare |\bas )(?:a )?(?:%|per ?cent(?:ages?)?\b)", re.IGNORECASE)
# Not "Thousands flee floods", nor "Thousands of homes lose power".
HEADLINE = re.compile(
    r"\b(?:thousand|million|billion)s (?!of \w+\W*$|of (?:pounds|dollars|euros)|except|unless)\w+", re.I
)
SCOPE = re.compile(
    r"^\W*(?:[*†‡]|notes?:|units?:|base:|n\.?b\b|(?:ex|in)clud(?:es|ing)\b|"
    r"(?:all )?(?:figures|values|numbers|amounts|data|rates|counts|totals)\b)|"
    r"\b(?:only|provisional|estimate[ds]|projected|projections?|forecasts?|adjusted)\W*$",
    re.IGNORECASE,
)
LONGEST_NOTE, LONGEST_UNITS = 30, 8
CLAUSE = re.compile(r"(?<=[.;|])\s+")


def unit_in(text: str) -> str:
    """As it is written after a figure: " thousand", " per 100,000 people" or "%"."""
    rate = RATE.search(text)
    rest = HEADLINE.sub("", RATE.sub("", text))
    scale = next((name for name, pattern in SCALES.items() if re.search(pattern, rest, re.IGNORECASE)), "")
    unit = "".join(f" {part}" for part in (scale, rate and rate[0].lower()) if part)
    return unit or "%" * bool(SHARE.search(text))


def notes_in(text: str) -> Iterator[str]:
    """A sentence with a figure of its own, such as "Entry is £5 per person", gives no units."""
    for clause in CLAUSE.split(text):
        words = len(clause.split())
        has_figure = re.search(r"[1-9]", YEAR.sub("", re.sub(SCALES["thousand"], "", RATE.sub("", clause))))
        gives_units = unit_in(clause) and words <= LONGEST_UNITS and not has_figure
        if gives_units or (SCOPE.search(clause) and words <= LONGEST_NOTE):
            yield clause.strip("*†‡.;| ")


def with_units(rows: Sequence[Row], said: Sequence[str]) -> list[Row]:
    """The verifiers take a bare 12 for twelve, whatever its heading says, so each figure is given its unit.

    A column's own unit comes before the first one in `said`.
    """
    general = next(filter(None, map(unit_in, said)), "")
    pairs = [list(zip(row.headers or [""] * len(row.cells), row.cells, strict=True)) for row in rows]
    # 1998 is a year, unless it stands among other figures.
    counted = {header for row in pairs for header, cell in row[1:] if is_bare(cell) and not YEAR.fullmatch(cell)}

    def in_full(header: str, cell: str) -> str:
        return cell + (unit_in(header) or general) if header in counted and is_bare(cell) else cell

    return [
        row._replace(cells=[row.cells[0], *(in_full(*pair) for pair in cells[1:])])
        for row, cells in zip(rows, pairs, strict=True)
    ]


def is_bare(cell: str) -> bool:
    return bool(FIGURE.fullmatch(cell)) and cell.rstrip(")")[-1].isdigit()

"""Days, months, years, decades and centuries, as spans of days."""

import calendar
import math
import re
from collections.abc import Iterator
from datetime import date

from ml.figures.figure import DATE, Figure

# Spelt out, because the calendar module's names follow the locale.
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?"
    r"|Nov(?:ember)?|Dec(?:ember)?)\b"
)
YEAR = r"(?:1\d|20)\d\d"
NTH = r"(?:st|nd|rd|th)"
WHEN = re.compile(
    r"(?:\b(?P<preposition>(?i:in|on|during|before|after|prior to|earlier than|later than)) (?:the (?=\d))?)?"
    r"(?<![\w$£€.,/])(?:"
    rf"(?P<first>{YEAR})(?:(?: ?(?:--?|–) ?| to | until |(?<=etween \d{{4}}) and )(?P<last>{YEAR})"
    r"|[-–/](?P<short>\d\d)(?![-/]))"
    rf"|(?P<iso>{YEAR}-\d\d-\d\d)"
    rf"|(?:(?P<day>\d\d?){NTH}? (?:of )?)?(?P<month>{MONTH})(?:\.? (?P<day_after>\d\d?){NTH}?\b)?"
    rf"(?:\.?,? (?:of )?(?P<of_year>{YEAR}))?"
    rf"|(?P<decade>{YEAR})'?s|(?P<century>\d\d?){NTH}[ -][Cc]entury|(?P<year>{YEAR})"
    r")(?![\w%]|[.,]\d| BC)"
)
# "From 710 to 1420" and "2000 people" are counts, though "the 2000 elections" is not.
COUNTING = re.compile(rf"\b(?:from (?!{YEAR})[\d,]+ to|(?:more|less|fewer) than|at least|nearly|almost) $")
COUNTED = re.compile(
    r" (?:people|men|women|children|staff|km|kg|feet|per cent|(?!was|has|is|as|its|his)[a-z]+[^\Wsu]s)\b"
)


def dates(text: str) -> Iterator[Figure]:
    """A day with no year has no kind: it compares with nothing, but its digits are spoken for."""
    for match in WHEN.finditer(text):
        preposition = (match["preposition"] or "").lower()
        if match["year"] and not preposition and is_count(match):
            continue
        try:
            first, last = (day.toordinal() for day in days(match))
        except (ValueError, TypeError):
            yield Figure(*match.span(), match[0], "", 0, 0)
            continue
        low, high = float(first), float(last)
        if preposition in ("before", "prior to", "earlier than"):
            low, high = -math.inf, first - 1
        elif preposition in ("after", "later than"):
            low, high = last + 1, math.inf
        bare = match[0][len(preposition) :].strip()
        if (match["decade"] or match["century"]) and not bare.startswith("the "):
            bare = f"the {bare}"
        wording = match[0] if math.isinf(high - low) else f"{'on' if first == last else 'in'} {bare}"
        yield Figure(*match.span(), match[0], DATE, low, high, wording=wording)


def is_count(match: re.Match[str]) -> bool:
    before = match.string[max(match.start() - 20, 0) : match.start()].lower()
    return bool(COUNTING.search(before) or (not before.endswith("the ") and COUNTED.match(match.string, match.end())))


def days(match: re.Match[str]) -> tuple[date, date]:
    """The first and the last."""
    if match["iso"]:
        return (date.fromisoformat(match["iso"]),) * 2
    if match["month"]:
        year, month = int(match["of_year"]), MONTHS.index(match["month"][:3].lower()) + 1
        day = int(match["day"] or match["day_after"] or 0)
        return date(year, month, day or 1), date(year, month, day or calendar.monthrange(year, month)[1])
    if match["century"]:
        first, last = 100 * int(match["century"]) - 100 or 1, 100 * int(match["century"])
    elif match["decade"]:
        first = int(match["decade"])
        last = first + (99 if first % 100 == 0 and first < 2000 else 9)
    else:
        first = int(match["first"] or match["year"])
        last = int(match["last"] or (first + (int(match["short"]) - first) % 100 if match["short"] else first))
    if last < first:
        raise ValueError("The years run backwards.")
    return date(first, 1, 1), date(last, 12, 31)

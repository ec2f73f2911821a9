"""Counts, money, measures and shares: "over 2 million", "£3.5m", "5 to 7 km", "one in five"."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from ml.figures.figure import COUNT, PERCENT, Figure
from ml.figures.numbers import NUMBER, QUALIFIER, ROUNDING, SCALE, SCALES, any_of, interval, number, rounding
from ml.figures.units import CURRENCY_SIGNS, FRACTIONS, UNITS

# Not inside a word or a code, such as COVID-19 or 62/240783, and not a rank.
LEAD = rf"(?<![\w./#:])(?<![^\W\d]-)(?<!top )(?<!No\. )(?:(?P<qualifier>{QUALIFIER}) )?"
AMOUNT = re.compile(
    rf"{LEAD}(?:(?P<sign>{any_of(CURRENCY_SIGNS)}) ?)?(?P<number>{NUMBER})"
    rf"(?P<scales>(?:[ -]?{SCALE}\b){{1,2}}|k\b|b\b)?(?:[ -]?(?P<unit>{any_of(UNITS)}))?(?!\w|[/:]\d|['’]s)",
    re.IGNORECASE,
)
SHARE = re.compile(
    rf"{LEAD}(?:(?P<part>{NUMBER}) (?:in|out of)(?: every)? (?P<whole>(?!\d{{4}}){NUMBER})(?! {SCALE})"
    rf"|(?:(?P<many>a|one|two|three|four)[ -]|(?=half)(?<!first )(?<!second )(?<!the ))"
    rf"(?P<fraction>{any_of(FRACTIONS)})s?(?= of\b(?! a {SCALE})| the\b| all\b))",
    re.IGNORECASE,
)
OF_A_LENGTH = re.compile(r" ?(?:high|tall|long|wide|deep|thick|above|below|away|in (?:height|length|width|depth))\b")
OPENS_RANGE = re.compile(r"\bbetween $", re.IGNORECASE)


def amounts(text: str) -> Iterator[Figure]:
    """Shares come first, and overlap the plain numbers in them."""
    yield from filter(None, map(share, SHARE.finditer(text)))
    matches = list(AMOUNT.finditer(text))
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        if following and (spanned := span(match, following)):
            yield spanned
        # "One" is more often a pronoun than a count.
        if match[0].lower() != "one":
            yield amount(match)


def amount(match: re.Match[str], model: re.Match[str] | None = None) -> Figure:
    """`model` is the other end of a range, which lends its scale and unit: "5 to 7 million"."""
    lender = model if model and not (match["scales"] or match["unit"]) else match
    value = number(match["number"])
    kind, size, scale = measure(lender)
    if match["sign"]:
        kind, size = UNITS[match["sign"].lower()]
    if lender is not match and value > number(lender["number"]):
        scale = 1
    # A small count is exact.
    slack = 0 if kind == COUNT and abs(value) * scale < 1000 else rounding(value) * scale * size
    bounds = interval(float(value * scale) * size, slack, match["qualifier"])
    return Figure(match.start(), match.end(), match[0], kind, *bounds, wording=match[0])


def measure(match: re.Match[str]) -> tuple[str, float, int]:
    """The kind, the size of the unit, and the scale."""
    words = re.findall("[a-z]+", (match["scales"] or "").lower())
    scale = math.prod((SCALES | {"k": 10**3, "b": 10**9})[word] for word in words)
    unit = (match["unit"] or "").lower()
    joined = match.string[match.end("number")] != " " if unit else False
    if unit == "m" and (match["sign"] or (joined and not OF_A_LENGTH.match(match.string, match.end()))):
        unit, scale = "", scale * 10**6
    return *UNITS.get((match["sign"] or unit).lower(), (COUNT, 1)), scale


def span(first: re.Match[str], last: re.Match[str]) -> Figure | None:
    text = first.string
    gap, before = text[first.end() : last.start()], text[max(first.start() - 8, 0) : first.start()]
    between = OPENS_RANGE.search(before) if gap == " and " else None
    if not (between or gap.strip() in ("-", "–") or (gap == " to " and not before.lower().endswith("from "))):
        return None
    low, high = amount(first, last), amount(last)
    kind = low.kind if high.kind == COUNT else high.kind
    if low.kind not in (kind, COUNT) or not -math.inf < low.low < high.high < math.inf:
        return None
    start = first.start() - (len(between[0]) if between else 0)
    whole = text[start : last.end()]
    return replace(high, start=start, text=whole, wording=whole, kind=kind, low=low.low, slack=0, approximate=False)


def share(match: re.Match[str]) -> Figure | None:
    if match["whole"]:
        part, whole = float(number(match["part"])), float(number(match["whole"]))
    else:
        part, whole = float(number(match["many"] or "one")), FRACTIONS[match["fraction"].lower()]
    if not 0 < part < whole:
        return None
    value = 100 * part / whole
    bounds = interval(value, ROUNDING * value, match["qualifier"])
    return Figure(match.start(), match.end(), match[0], PERCENT, *bounds, wording=match[0], working=f"{value:.3g}%")

"""Numbers in digits or words, and the words that turn one into a range: "over", "nearly"."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: n for n, word in enumerate(SMALL.split())} | {w: 10 * n for n, w in enumerate(TENS.split(), 2)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
SCALES |= {"billion": 10**9, "trillion": 10**12, "bn": 10**9, "mn": 10**6, "tn": 10**12}
QUALIFIERS = {
    "above": "over|more than|above|greater than|higher than|in excess of|exceeding|exceeded|exceeds",
    "from": "at least|no less than|no fewer than|not less than|a minimum of",
    "below": "under|less than|fewer than|below|lower than",
    "until": "at most|up to|no more than|not more than|a maximum of",
    "about": "about|around|roughly|approximately|some|an estimated|close to|circa",
    "nearly": "nearly|almost|just under|just short of",
    "past": "just over|slightly more than|a little over",
}
MEANINGS = {words: meaning for meaning, listed in QUALIFIERS.items() for words in listed.split("|")}
# How far "about" stretches a figure, and how far plain rounding may.
ABOUT, ROUNDING = 0.1, 0.05


def any_of(options: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(options, key=len, reverse=True)))})"


QUALIFIER = any_of(MEANINGS)
SCALE = any_of(SCALES)
DIGITS = r"(?:(?<![\w%])[-−])?(?:\d{1,3}(?:,\d{2,3}){0,4},\d{3}|\d{1,15})(?:\.\d{1,9})?(?![.,]?\d)"
ARTICLE = rf"(?:half |a quarter of )?a(?= {SCALE}\b)"
SPELT = rf"(?:{any_of(TENS.split())}[- ]{any_of(SMALL.split()[1:10])}|{any_of(WORDS)}|{ARTICLE})\b"
NUMBER = f"(?:{DIGITS}|{SPELT})"


def number(text: str) -> Decimal:
    if text[-1].isdigit():
        return Decimal(text.replace(",", "").replace("−", "-"))
    spelt = re.split("[- ]", text.lower())
    if spelt[-1] == "a":
        return Decimal("0.5" if "half" in spelt else "0.25" if "quarter" in spelt else 1)
    return Decimal(sum(WORDS[word] for word in spelt))


def rounding(value: Decimal) -> float:
    """Half the last digit that is not a filling zero: 2,000 may stand for 2,040, and 2,041 for nothing else."""
    exact = value if value != value.to_integral() or "." in str(value) else value.normalize()
    return min(10.0 ** int(exact.as_tuple().exponent) / 2, ROUNDING * abs(float(value)))


def interval(value: float, slack: float, qualifier: str | None) -> tuple[float, float, float, bool]:
    """`low`, `high`, `slack` and `approximate`, as a `Figure` has them."""
    stretch = ABOUT * abs(value)
    above, below = math.nextafter(value, math.inf), math.nextafter(value, -math.inf)
    return {
        "": (value, value, slack, False),
        "above": (above, math.inf, 0, False),
        "from": (value, math.inf, 0, False),
        "below": (-math.inf, below, 0, False),
        "until": (-math.inf, value, 0, False),
        "about": (value, value, stretch, True),
        "nearly": (value - stretch, below, 0, False),
        "past": (above, value + stretch, 0, False),
    }[MEANINGS[qualifier.lower()] if qualifier else ""]

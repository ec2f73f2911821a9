"""The templates that hold figures, dates and names in running text. The rest are notes and navigation."""

import calendar
import re
from collections.abc import Callable, Mapping, Sequence

from factdesk.corpus.readers.sentences import raised

Render = Callable[[Sequence[str], Mapping[str, str]], str]

RANGE_WORDS = {"-": "–", "–": "–", "to": "to", "to(-)": "to", "and": "and", "and(-)": "and", "or": "or", "by": "by"}
RANGE_WORDS |= {"x": "×", "×": "×", "+/-": "±"}
UNITS = {"km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi", "sqft": "sq ft", "C": "°C", "F": "°F"}
MULTIPLES = {"e3": "thousand", "e6": "million", "e9": "billion", "e12": "trillion"}
NUMBER = re.compile(r"[-−+]?[\d,.+/]+(?:e-?\d+)?")


def convert(values: Sequence[str], named: Mapping[str, str]) -> str:
    """The quantity as it was given: 6 ft 2 in, or 10 to 20 km. What it converts to is left out."""
    words: list[str] = []
    for value, following in zip(values, [*values[1:], ""], strict=True):
        after_number = bool(words) and NUMBER.fullmatch(words[-1])
        if after_number and value in RANGE_WORDS:
            words.append(RANGE_WORDS[value])
        elif after_number:
            words.append(unit(value))
        elif not words or (NUMBER.fullmatch(value) and following):
            words.append(value)
        else:
            break
    return " ".join(words)


def unit(code: str) -> str:
    if multiple := re.fullmatch(r"(e\d+)(.+)", code):
        return f"{MULTIPLES.get(multiple[1], '× 10^' + multiple[1][1:])} {unit(multiple[2])}"
    return UNITS.get(code, code)


def day(values: Sequence[str], named: Mapping[str, str]) -> str:
    year, month, number = [*values, "", "", ""][:3]
    if month.isdecimal() and len(month) <= 2 and 1 <= int(month) <= 12:
        month = calendar.month_name[int(month)]
    return " ".join(filter(None, [number.lstrip("0"), month, year]))


def quantity(values: Sequence[str], named: Mapping[str, str]) -> str:
    power = f" × 10^{named['e']}" if named.get("e") else ""
    return f"{''.join(values[:1])}{power} {named.get('u') or named.get('ul', '')}".strip()


def fraction(values: Sequence[str], named: Mapping[str, str]) -> str:
    *whole, top, bottom = values if len(values) > 1 else ["1", *values, ""][:2]
    return " ".join([*whole, f"{top}/{bottom}"])


def first(pattern: str = "{}") -> Render:
    return lambda values, named: pattern.format("".join(values[:1]) or named.get("text", ""))


def last(values: Sequence[str], named: Mapping[str, str]) -> str:
    return "".join(values[-1:])


def listed(values: Sequence[str], named: Mapping[str, str]) -> str:
    items = (item.strip() for value in values for item in value.splitlines())
    return ", ".join(filter(None, items))


GROUPS: list[tuple[str, Render]] = [
    ("convert|cvt", convert),
    ("birth date|birth date and age|bda|death date|death date and age|dda|start date|start date and age", day),
    ("end date|film date|dts|date|birth year and age|birth-date|death-date", day),
    ("death year and age|marriage|nowrap|nobr|small|big|sub|nts|formatnum|abbr|math|mvar|em|nihongo", first()),
    ("flag|flagcountry|ill|interlanguage link|quote|blockquote|cquote|visible anchor|sc|smallcaps", first()),
    ("as of", lambda values, named: named.get("alt") or f"{'as' if named.get('lc') else 'As'} of {day(values, named)}"),
    ("sup", lambda values, named: raised("".join(values[:1]))),
    ("minus", lambda values, named: "−"),
    ("val", quantity),
    ("frac|sfrac|fraction", fraction),
    ("e", first(" × 10^{}")),
    ("us$|usd|us dollar", first("US${}")),
    ("gbp|£", first("£{}")),
    ("eur|euro|€", first("€{}")),
    ("inr|inrconvert", first("₹{}")),
    ("circa|c.", first("c. {}")),
    ("currency", lambda values, named: " ".join(values[:2])),
    ("height", lambda values, named: " ".join(f"{named[u]} {u}" for u in ("m", "cm", "ft", "in") if u in named)),
    ("lang|transl|transliteration|sort", last),
    ("chem", lambda values, named: "".join(values)),
    ("hlist|ubl|unbulleted list|plainlist|plain list|flatlist", listed),
    ("nbsp", lambda values, named: " "),
    ("ndash|snd|spnd|spaced ndash|mdash", lambda values, named: " – "),
    ("'", lambda values, named: "'"),
    ("'s", lambda values, named: "'s"),
]
TEMPLATES = {name: render for names, render in GROUPS for name in names.split("|")}

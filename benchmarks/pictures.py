"""Claims about made-up firms that only a picture can settle: a logo, a line chart or a pair of bars.

Each picture holds two facts, drawn at random. The claim is about one of them and is true half the time, so its
words give nothing away. As in Chen's data, a summary is written without sight of the claim: it states either
fact. Saying the one that matters is left for PPO to teach.
"""

import math
import random
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from ml.labels import Label

COLOURS = {"red": (210, 35, 35), "blue": (35, 70, 210), "green": (30, 155, 60), "yellow": (235, 205, 25)}
CORNERS = {"triangle": 3, "square": 4, "circle": 60}
SYLLABLES = ["har", "wick", "mor", "len", "dal", "ton", "bel", "ford", "kes", "ley", "ran", "vil", "os", "by", "tam"]
TRADES = ["Mills", "Foods", "Motors", "Bank", "Press", "Rail", "Steel", "Farms", "Air", "Labs"]
SIDE = 256


class Kind(NamedTuple):
    """`facts` are each a sentence and the words that can fill it: the first for the form, the second for the colour."""

    caption: str
    facts: list[tuple[str, list[str]]]


KINDS = {
    "logo": Kind(
        "The picture shows the logo of {}.",
        [("The logo of {} is a {}.", list(CORNERS)), ("The logo of {} is {}.", list(COLOURS))],
    ),
    "line": Kind(
        "The chart shows the sales of {} over time.",
        [("The sales of {} are {}.", ["rising", "falling"]), ("The sales of {} are drawn in {}.", list(COLOURS))],
    ),
    "bars": Kind(
        "The bars show the profit of {} last year and this year.",
        [
            ("The profit of {} is {} this year than last year.", ["higher", "lower"]),
            ("The profit of {} is drawn in {}.", list(COLOURS)),
        ],
    ),
}


class Picture(NamedTuple):
    file: str
    kind: str
    facts: list[str]


def firms(chance: random.Random) -> list[str]:
    """One to a first word, so that any split of the list is a split by subject."""
    names = sorted({a + b + c for a in SYLLABLES for b in SYLLABLES for c in ["", *SYLLABLES[:8]] if a != b != c})
    return [f"{name.title()} {chance.choice(TRADES)}" for name in chance.sample(names, len(names))]


def draw(folder: Path, file: str, chance: random.Random) -> Picture:
    kind = chance.choice(list(KINDS))
    form, colour = (chance.choice(words) for _, words in KINDS[kind].facts)
    image = Image.new("RGB", (SIDE, SIDE), tuple(chance.randint(232, 255) for _ in range(3)))
    ink = tuple(min(255, max(0, value + chance.randint(-20, 20))) for value in COLOURS[colour])
    pen = ImageDraw.Draw(image)
    if kind == "logo":
        centre, radius = [SIDE / 2 + chance.uniform(-20, 20) for _ in "xy"], chance.uniform(50, 90)
        pen.regular_polygon((*centre, radius), CORNERS[form], chance.uniform(-15, 15), ink)
    else:
        pen.line([(30, 25), (30, 225), (232, 225)], "dimgrey", chance.randint(1, 3))
        low = chance.uniform(25, 75)
        heights = [low, low + chance.uniform(60, 115)][:: 1 if form in {"rising", "higher"} else -1]
        (draw_line if kind == "line" else draw_bars)(pen, heights, ink, chance)
    image.filter(ImageFilter.GaussianBlur(chance.uniform(0, 1))).save(folder / file, quality=chance.randint(40, 95))
    return Picture(file, kind, [form, colour])


def draw_line(pen: ImageDraw.ImageDraw, heights: list[float], ink: tuple[int, ...], chance: random.Random) -> None:
    (first, last), steps = heights, chance.randint(4, 9)
    points = [
        (40 + 182 * at / steps, 225 - first - (last - first) * at / steps + chance.uniform(-12, 12))
        for at in range(steps + 1)
    ]
    pen.line(points, ink, chance.randint(5, 11), "curve")


def draw_bars(pen: ImageDraw.ImageDraw, heights: list[float], ink: tuple[int, ...], chance: random.Random) -> None:
    half = chance.uniform(18, 36)
    for middle, height in zip((88, 175), heights, strict=True):
        pen.rectangle((middle - half, 225 - math.ceil(height), middle + half, 224), ink)


def claim_about(picture: Picture, firm: str, chance: random.Random) -> dict[str, Any]:
    kind, asked, told = KINDS[picture.kind], chance.randrange(2), chance.randrange(2)
    sentence, words = kind.facts[asked]
    truth = picture.facts[asked]
    word = truth if chance.random() < 0.5 else chance.choice([other for other in words if other != truth])
    return {
        "claim": sentence.format(firm, word),
        "label": Label.SUPPORTS if word == truth else Label.REFUTES,
        "documents": [kind.caption.format(firm)],
        "images": [picture.file],
        "summary": kind.facts[told][0].format(firm, picture.facts[told]),
        "deciding": sentence.format(firm, truth),
        "facts": [fact.format(firm, value) for (fact, _), value in zip(kind.facts, picture.facts, strict=True)],
    }


def unseen(row: dict[str, Any]) -> dict[str, Any]:
    """The same claim without its picture, when there is only the caption to report."""
    return row | {"images": [], "label": Label.NOT_ENOUGH_INFO, "summary": row["documents"][0]}

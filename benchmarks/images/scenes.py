"""An image of each kind, with a claim that only it can settle."""

from random import Random
from typing import NamedTuple

from PIL import Image

from benchmarks.images import drawing, facts

KINDS = ["post", "article", "sign", "table", "table", "columns", "bars", "line", "pie", "grouped"]


class Scene(NamedTuple):
    image: Image.Image
    true: str
    false: str


def scene(kind: str, town: str, template: int, random: Random, twin: str = "") -> Scene:
    """The same `template` gives the same font, colours and layout, whatever the facts.

    With `twin`, a statement is about that town instead, and a table or chart keeps all but its figures.
    """
    look = Random(template)
    if kind in ("post", "article", "sign"):
        fact = facts.statement(random, twin or town, facts.SIGNS if kind == "sign" else facts.STATEMENTS)
        return Scene(getattr(drawing, kind)(look, fact), fact.true, fact.false)
    figures = facts.figures(random, town, *[("Month", "District")] * (kind == "grouped"))
    if twin:
        figures = figures._replace(values=figures.others, others=figures.values)
    year = "2025" if kind == "grouped" else ""
    return Scene(drawn(kind, look, figures), *(figures.claim(random, true=true, year=year) for true in (True, False)))


def drawn(kind: str, look: Random, figures: facts.Figures) -> Image.Image:
    return drawing.table(look, figures) if kind == "table" else drawing.chart(look, figures, kind)

"""Screenshots, signs, tables and charts. `look` chooses the template, and the facts fill it."""

import io
import textwrap
from pathlib import Path
from random import Random
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from benchmarks.images.facts import Figures, Statement

FONT_NAMES = ["DejaVuSans", "DejaVuSerif", "DejaVuSansMono", "STIXGeneral", "DejaVuSans-Bold", "STIXGeneralItalic"]
FONTS = [Path(matplotlib.get_data_path(), "fonts/ttf", f"{name}.ttf") for name in FONT_NAMES]
# Paper, ink, and an accent.
THEMES = [("#ffffff", "#111111", "#1d6fb8"), ("#15202b", "#f0f0f0", "#5aa9e6"), ("#f6f1e4", "#2a2a2a", "#b5452e")]


class Sheet:
    def __init__(self, look: Random, width: int) -> None:
        self.font, self.size, self.width = look.choice(FONTS), look.randint(17, 28), width
        self.paper, self.ink, self.accent = look.choice(THEMES)
        self.image = Image.new("RGB", (width, 2000), self.paper)
        self.draw, self.y = ImageDraw.Draw(self.image), 24.0

    def put(self, x: float, text: str, scale: float = 1, colour: str = "", anchor: str = "la") -> None:
        font = ImageFont.truetype(self.font, round(self.size * scale))
        self.draw.text((x, self.y), text, colour or self.ink, font, anchor)

    def paragraph(self, text: str, scale: float = 1, colour: str = "", x: int = 28) -> None:
        letter = ImageFont.truetype(self.font, round(self.size * scale)).getlength(text) / len(text)
        for line in textwrap.wrap(text, int((self.width - x - 60) / letter)):
            self.put(x, line, scale, colour)
            self.y += 1.35 * self.size * scale
        self.y += 0.7 * self.size * scale

    def finished(self) -> Image.Image:
        return self.image.crop((0, 0, self.width, round(self.y) + 16))


def post(look: Random, fact: Statement) -> Image.Image:
    sheet = Sheet(look, look.randint(560, 860))
    sheet.draw.ellipse((28, 24, 84, 80), sheet.accent)
    sheet.put(100, f"{fact.town} Council")
    sheet.y += 1.3 * sheet.size
    sheet.paragraph(f"@{fact.town}Council", 0.8, "#7b8792", 100)
    sheet.y += 14
    sheet.paragraph(fact.text, 1.1)
    sheet.paragraph(
        f"{look.randint(1, 11)}:{look.randint(10, 59)} AM · Mar {look.randint(1, 28)}, 2025", 0.75, "#7b8792"
    )
    for n, name in enumerate(["Reposts", "Quotes", "Likes"]):
        sheet.put(28 + n * sheet.width * 0.3, f"{look.randint(2, 900)} {name}", 0.75)
    sheet.y += 1.5 * sheet.size
    return sheet.finished()


def article(look: Random, fact: Statement) -> Image.Image:
    sheet = Sheet(look, look.randint(720, 1100))
    sheet.draw.rectangle((0, 0, sheet.width, 70), sheet.accent)
    for n, name in enumerate(["Home", "News", "Sport", "Contact"]):
        sheet.put(28 + n * 160, name, 0.9, "#ffffff")
    sheet.y = 96
    sheet.paragraph(f"This week in {fact.town}", 1.6)
    sheet.paragraph("By Mina Holt, local affairs reporter", 0.75, "#7b8792")
    sheet.paragraph(fact.text)
    sheet.paragraph("Readers can send their views to the newsroom. A selection is printed every Friday.")
    return sheet.finished()


def sign(look: Random, fact: Statement) -> Image.Image:
    sheet = Sheet(look, 760)
    sheet.y = 50
    for n, line in enumerate(fact.text.split("|")):
        scale = (34 if n else 46) / sheet.size
        sheet.put(380, line.upper() if sheet.size % 2 else line, scale, anchor="ma")
        sheet.y += 1.4 * sheet.size * scale
    sheet.y += 24
    board = sheet.finished().convert("RGBA")
    ImageDraw.Draw(board).rectangle((8, 8, board.width - 9, board.height - 9), outline=sheet.accent, width=6)
    board = board.rotate(look.uniform(-6, 6), Image.Resampling.BICUBIC, expand=True)
    # Another sign stands somewhere else. With the same surroundings, it would be the same photograph, doctored.
    blotches = np.random.default_rng([look.getrandbits(32), *fact.text.encode()]).integers(
        40, 170, (24, 36, 3), np.uint8
    )
    scene = Image.fromarray(blotches).resize((1000, 680), Image.Resampling.BICUBIC)
    scene.paste(board, (look.randint(40, 170), look.randint(60, 260)), board)
    return scene


def table(look: Random, facts: Figures) -> Image.Image:
    sheet = Sheet(look, look.randint(700, 960))
    sheet.paragraph(facts.heading, 1.25)
    rows = [[facts.key_name, facts.column, "Target"]]
    rows += [[key, f"{a:,}", f"{b:,}"] for key, a, b in zip(facts.keys, facts.values, facts.others, strict=True)]
    columns, ruled, to_right, pitch = (
        look.choice([2, 3]),
        look.random() < 0.6,
        look.random() < 0.5,
        look.uniform(1.5, 2.2),
    )
    step = (sheet.width - 56) / columns
    for n, row in enumerate(rows):
        if ruled:
            sheet.draw.line((20, sheet.y - 6, sheet.width - 20, sheet.y - 6), "#999999")
        for column, cell in enumerate(row[:columns]):
            flush = to_right and column > 0
            sheet.put(28 + (column + flush) * step, cell, 1, "" if n else sheet.accent, "ra" if flush else "la")
        sheet.y += pitch * sheet.size
    sheet.paragraph("Source: council records", 0.7, "#7b8792")
    return sheet.finished()


def chart(look: Random, facts: Figures, kind: str) -> Image.Image:
    """`kind` is columns, bars, line, pie or grouped. A grouped chart's own series is 2025."""
    font, colour = FontProperties(fname=look.choice(FONTS), size=look.randint(10, 13)), look.choice(THEMES)[2]
    figure = Figure((look.uniform(7.5, 9.5), look.uniform(4.2, 5.5)), layout="constrained")
    axes: Any = figure.subplots()
    places, labels = np.arange(len(facts.keys)), [f"{value:,}" for value in facts.values]
    axes.set_title(facts.heading, fontproperties=font, size=16, loc=look.choice(["left", "center"]), pad=14)
    if kind == "pie":
        names = [f"{key}\n{label}" for key, label in zip(facts.keys, labels, strict=True)]
        axes.pie(facts.values, labels=names, labeldistance=1.15, textprops={"fontproperties": font})
    elif kind == "line":
        axes.plot(places, facts.values, "o-", color=colour)
        for place, value, label in zip(places, facts.values, labels, strict=True):
            axes.annotate(label, (place, value), (0, 9), textcoords="offset points", ha="center", fontproperties=font)
    elif kind == "grouped":
        for shift, year, values in [(-0.21, "2024", facts.others), (0.21, "2025", facts.values)]:
            bars = axes.bar(places + shift, values, 0.42, label=year)
            axes.bar_label(bars, [f"{value:,}" for value in values], fontproperties=font, size=10, padding=2)
        figure.legend(prop=font, loc=look.choice(["outside right upper", "outside lower center"]))
    else:
        bars = (axes.barh if kind == "bars" else axes.bar)(places, facts.values, color=colour)
        axes.bar_label(bars, labels, fontproperties=font, padding=3)
    if kind != "pie":
        names, scale = (axes.yaxis, axes.xaxis) if kind == "bars" else (axes.xaxis, axes.yaxis)
        names.set_ticks(places, facts.keys, fontproperties=font)
        axes.margins(**{"x": 0.14} if kind == "bars" else {"x": 0.08, "y": 0.16})
        scale.set_visible(look.random() < 0.75)
        if look.random() < 0.5:
            scale.set_label_text(facts.column, fontproperties=font)
            names.set_label_text(facts.key_name, fontproperties=font)
    buffer = io.BytesIO()
    figure.savefig(buffer, dpi=100)
    return Image.open(buffer).convert("RGB")


def saved(image: Image.Image, kind: str, quality: int = 90) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, **{} if kind == "TIFF" else {"quality": quality})
    return buffer.getvalue()


def scaled(image: Image.Image, scale: float) -> Image.Image:
    return image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.LANCZOS)


def worn(random: Random, image: Image.Image) -> tuple[bytes, str]:
    """As it might arrive after a few hands, with its suffix."""
    image = scaled(image, random.uniform(0.7, 1.3)).filter(ImageFilter.GaussianBlur(random.choice([0, 0, 0.4, 0.7])))
    noise = np.random.default_rng(random.getrandbits(32)).normal(
        0, random.choice([0, 4, 8, 14]), (image.height, image.width, 3)
    )
    image = Image.fromarray((np.asarray(image) + noise).clip(0, 255).astype(np.uint8))
    kind = random.choice(["JPEG", "JPEG", "JPEG", "WEBP", "PNG", "GIF", "TIFF"])
    return saved(image, kind, random.randint(25, 85)), kind.lower()

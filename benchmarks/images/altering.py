"""What happens to an image as it is passed around."""

from random import Random

from PIL import Image, ImageDraw, ImageFont

from benchmarks.images.drawing import FONTS, saved, scaled
from ml.vision.pixels import decode

CAPTIONS = ["BREAKING NEWS", "They don't want you to see this", "Share before it's deleted!", "This happened TODAY"]


def resized(random: Random, image: Image.Image) -> Image.Image:
    return scaled(
        image, random.choice([random.uniform(0.35, 0.8), random.uniform(0.35, 0.8), random.uniform(1.2, 1.8)])
    )


def recompressed(random: Random, image: Image.Image) -> Image.Image:
    return decode(saved(image, random.choice(["JPEG", "WEBP"]), random.randint(8, 40)))


def cropped(random: Random, image: Image.Image) -> Image.Image:
    """To between 36% and 81% of its area, anywhere."""
    width, height = (round(side * random.uniform(0.6, 0.9)) for side in image.size)
    left, top = random.randint(0, image.width - width), random.randint(0, image.height - height)
    return image.crop((left, top, left + width, top + height))


def captioned(random: Random, image: Image.Image) -> Image.Image:
    """Outlined letters over it, a band across it, or a margin added for the words."""
    style, band = random.choice(["outline", "band", "margin"]), round(image.height * random.uniform(0.12, 0.22))
    canvas = Image.new("RGB", (image.width, image.height + band * (style == "margin")), "white")
    canvas.paste(image, (0, canvas.height - image.height))
    draw = ImageDraw.Draw(canvas)
    tops = random.choice([[0], [image.height - band], [0, image.height - band], [(image.height - band) // 2]])
    for top in [0] if style == "margin" else tops:
        text = random.choice(CAPTIONS)
        font = ImageFont.truetype(random.choice(FONTS), min(0.7 * band, 1.5 * image.width / len(text)))
        if style == "band":
            draw.rectangle((0, top, image.width, top + band), random.choice(["black", "#b00020"]))
        ink = "black" if style == "margin" else "white"
        edge = 2 * (style == "outline")
        draw.text((image.width / 2, top + band / 2), text, ink, font, "mm", stroke_width=edge, stroke_fill="black")
    return canvas


def everything(random: Random, image: Image.Image) -> Image.Image:
    smaller = scaled(captioned(random, cropped(random, image)), random.uniform(0.6, 0.9))
    return decode(saved(smaller, "JPEG", random.randint(30, 60)))


ALTERATIONS = [resized, recompressed, cropped, captioned, everything]

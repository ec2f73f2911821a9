"""Images whose text stands at known places, and two real photographs that come with scikit-learn."""

from pathlib import Path

import reportlab
from PIL import Image, ImageDraw, ImageFont
from PIL.ExifTags import GPS, IFD, Base
from sklearn.datasets import load_sample_image

from tests.files import saved

FONT = Path(reportlab.__file__).parent / "fonts/Vera.ttf"
POOL = "The Orla swimming pool is closed until May."
NOTICE = [(40, 40, "Thank you all for your patience."), (40, 200, POOL)]


def written(lines, size=(800, 400), on=None, ink="black"):
    """A line is its left, its top, its text and perhaps its size."""
    image = on.copy() if on else Image.new("RGB", size, "white")
    for left, top, text, *points in lines:
        ImageDraw.Draw(image).text((left, top), text, ink, ImageFont.truetype(FONT, *points or [28]))
    return image


def photograph(name="china"):
    return Image.fromarray(load_sample_image(f"{name}.jpg"))


def as_file(image, kind="PNG", **options):
    return saved(lambda file: image.save(file, kind, **options))


def from_a_phone(image, kind="JPEG"):
    """Stored on its side, with a date, a camera, a description and a place: 33°51'36" S, 70°39' W."""
    exif = Image.Exif()
    exif.update({Base.Orientation: 6, Base.Make: "Xanthe", Base.Model: "Xanthe One"})
    exif[Base.ImageDescription] = "Café at dusk".encode()
    exif[IFD.Exif] = {Base.DateTimeOriginal: "2019:07:14 18:05:09"}
    exif[IFD.GPSInfo] = {
        GPS.GPSLatitudeRef: "S",
        GPS.GPSLatitude: (33.0, 51.0, 36.0),
        GPS.GPSLongitudeRef: "W",
        GPS.GPSLongitude: (70.0, 39.0, 0.0),
    }
    return as_file(image.transpose(Image.Transpose.ROTATE_90), kind, exif=exif.tobytes(), comment="Xanthe took this")


def bounds(region):
    xs, ys = zip(*(corner for outline in region for corner in outline), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def stamped(image, word, at, angle=0, points=80, ink="red"):
    """A word in a frame, turned about its middle, which is `at`."""
    font, mask = ImageFont.truetype(FONT.with_name("VeraBd.ttf"), points), Image.new("L", image.size)
    draw = ImageDraw.Draw(mask)
    draw.text(at, word, 230, font, "mm")
    left, top, right, bottom = draw.textbbox(at, word, font, "mm")
    draw.rectangle((left - 16, top - 16, right + 16, bottom + 16), outline=230, width=6)
    return Image.composite(Image.new("RGB", image.size, ink), image, mask.rotate(angle, Image.BICUBIC, center=at))


def tabled(rows, heading, foot=()):
    cells = [(30 + 250 * c, 100 + 50 * r, text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    return written([(30, 20, heading, 36), *cells, *((30 + 400 * n, 330, text, 18) for n, text in enumerate(foot))])

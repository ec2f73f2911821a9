"""What a file says of itself. Anyone can alter or remove it, so it is a lead and never evidence."""

import math
import re
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

from ml.vision.pixels import DAMAGED

# What cameras write where nobody has described the picture.
NO_DESCRIPTION = re.compile(r"\W*|.*\b(?:digital camera|dsc)\W*|default|screenshot|dcim.*", re.IGNORECASE)


class Exif(NamedTuple):
    """`taken` is by the camera's clock, in whatever zone that was set to."""

    taken: datetime | None = None
    camera: str = ""
    latitude: float | None = None
    longitude: float | None = None
    description: str = ""


def read_exif(image: Image.Image) -> Exif:
    """A damaged part is left out, and the rest is kept."""
    found = Exif()
    with suppress(*DAMAGED):
        tags = image.getexif()
        make, model, description = (text(tags.get(tag)) for tag in (Base.Make, Base.Model, Base.ImageDescription))
        camera = model if model.lower().startswith(make.lower().partition(" ")[0]) else f"{make} {model}".strip()
        found = Exif(camera=camera, description="" if NO_DESCRIPTION.fullmatch(description) else description)
        with suppress(*DAMAGED):
            # Not DateTime, which is when the file was last saved.
            taken = tags.get_ifd(IFD.Exif).get(Base.DateTimeOriginal)
            found = found._replace(taken=datetime(*map(int, re.findall(r"\d+", text(taken))[:6])))  # type: ignore[arg-type]
        gps = tags.get_ifd(IFD.GPSInfo)
        north = degrees(gps[GPS.GPSLatitude], text(gps[GPS.GPSLatitudeRef]) == "S")
        east = degrees(gps[GPS.GPSLongitude], text(gps[GPS.GPSLongitudeRef]) == "W")
        # A phone with no fix writes zeros.
        if abs(north) <= 90 and abs(east) <= 180 and (north or east):
            found = found._replace(latitude=north, longitude=east)
    return found


def text(value: Any) -> str:
    """The standard says ASCII, which Pillow reads as Latin-1, and most programs write UTF-8."""
    data = value.encode("latin-1", "replace") if isinstance(value, str) else value if isinstance(value, bytes) else b""
    data = data.partition(b"\0")[0].strip()
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def degrees(parts: Any, is_negative: bool) -> float:
    whole = math.fsum(float(part) / 60**place for place, part in enumerate(parts))
    return round(-whole if is_negative else whole, 6)

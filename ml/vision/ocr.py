"""Text from a scanned page, with RapidOCR, whose models come inside its package."""

import threading
from functools import cache
from typing import Any, NamedTuple

from PIL import Image
from rapidocr import RapidOCR

# One page already uses every core.
ONE_AT_A_TIME = threading.Lock()


class OcrLine(NamedTuple):
    """`height` runs from 0 at the top of the image to 1 at the bottom."""

    text: str
    height: float


@cache
def engine() -> Any:
    return RapidOCR(params={"Global.log_level": "error"})


def read_lines(image: Image.Image) -> list[OcrLine]:
    # The step that turns lines the right way up also turns some upright ones over.
    with ONE_AT_A_TIME:
        result = engine()(image.convert("RGB"), use_cls=False)
    if not result.txts:
        return []
    pairs = zip(result.txts, result.boxes, strict=True)
    return [OcrLine(text.strip(), float(box[:, 1].mean()) / image.height) for text, box in pairs if text.strip()]

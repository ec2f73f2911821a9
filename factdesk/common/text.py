"""Making text from outside safe to store and fair to compare."""

import re
import unicodedata

# Terminal colours, control characters, halves of broken pairs, and word processors' invisible marks.
UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff]")


LIGATURE = re.compile("[\ufb00-\ufb06]")


def tidy(text: str) -> str:
    """One line, single spaces, composed accents, and no ligatures."""
    text = UNPRINTABLE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text))
    return " ".join(text.split())

import re

from django.core.exceptions import ValidationError

from factdesk.common.text import tidy
from ml.retrieval.terms import WORD

MAX_CLAIM = 1000
BROKEN = re.compile("[\0\ud800-\udfff]")


def clean_claim(text: object) -> str:
    """The claim as it is stored and checked, however it came in."""
    if not isinstance(text, str):
        raise ValidationError("The claim is missing, or is not text.")
    if BROKEN.search(text):
        raise ValidationError("The claim holds a NUL or half of a broken character. Type it again.")
    claim = tidy(text)
    if not claim:
        raise ValidationError("The claim is empty.")
    if len(claim) > MAX_CLAIM:
        raise ValidationError(
            f"The claim has {len(claim):,} characters, and the limit is {MAX_CLAIM:,}. Check one statement at a time."
        )
    if not WORD.search(claim):
        raise ValidationError("The claim has no words to check.")
    return claim

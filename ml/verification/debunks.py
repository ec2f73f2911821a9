"""What a source repeats only to call it false settles nothing."""

import re

from ml.labels import Label
from ml.retrieval.denials import UNTRUE
from ml.verification.asking import Asking, Reading
from ml.verification.brief import Brief
from ml.verification.hearsay import STANDS
from ml.verification.reasons import Cause, Reason, Ruling
from ml.verification.verifier import Verifier, chance

# A claim that something is a myth, or was claimed, is borne out by just such a source.
ABOUT_A_CLAIM = re.compile(rf"\b(?:{UNTRUE}|myths?|hoax\w*|rumou?r\w*|claim(?:s|ed))\b", re.IGNORECASE)


def heed_denial(brief: Brief, label: Label, verifier: Verifier) -> Asking[Ruling | None]:
    """The verdict stands only if the rest of the evidence gives it."""
    denied = [sentence for sentence in brief.key if sentence in brief.denials]
    if not denied or ABOUT_A_CLAIM.search(brief.claim):
        return None
    # The denial goes too: with its subject gone, it would pass for a contradiction of anything.
    rest = tuple(s for s in brief.wide if s not in brief.denials and s not in brief.denials.values())
    rows = yield [Reading(verifier, rest, brief.claim)] if rest else []
    if rows and chance(rows[0], label) > STANDS:
        return None
    return Ruling(Label.NOT_ENOUGH_INFO, [Reason(Cause.DENIED, sentence=brief.denials[denied[0]])])

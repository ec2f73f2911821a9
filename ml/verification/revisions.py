"""A statement that its source goes on to correct settles nothing."""

import re

from ml.figures.reading import offered
from ml.labels import Label
from ml.verification.asking import Asking, Reading
from ml.verification.brief import Brief
from ml.verification.reasons import Cause, Reason, Ruling
from ml.verification.verifier import Verifier, chance

REVISION = re.compile(
    r"\b(?:Correction:|CORRECTION|Clarification:|misstated|retracted|(?:later|since) (?:corrected|revised|withdrew)|"
    r"(?:corrected|revised) (?:up|down|to\b|(?:the|its|this|that) (?:\w+ )?(?:figure|number|toll|total|estimate))\w*)"
)


def heed_revision(brief: Brief, label: Label, verifier: Verifier) -> Asking[Ruling | None]:
    """The verdict stands only if the revision, read alone with the sentence after it, gives the same."""
    read = dict.fromkeys(brief.wide + brief.shown)
    found = [(sentence, cue) for sentence in read if (cue := REVISION.search(sentence.text))]
    if not found or REVISION.search(brief.claim):
        return None
    sentence, cue = found[-1]
    revision = tuple(s for s in read if s.page == sentence.page and 0 <= s.line - sentence.line <= 1)
    claimed = {figure.kind for figure in offered(brief.claim)}
    revised = {figure.kind for s in revision for figure in offered(s.text)}
    # A corrected cost says nothing against a date.
    if claimed and revised and not claimed & revised:
        return None
    [row] = yield [Reading(verifier, revision, brief.claim)]
    if chance(row, label) > 0.5:
        return None
    return Ruling(Label.NOT_ENOUGH_INFO, [Reason(Cause.REVISED, found=cue[0], sentence=sentence)])

"""A source that reports an allegation, a rumour or a plan does not establish the thing itself."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ml.labels import Label
from ml.pages import Sentence
from ml.verification.asking import Asking, Reading
from ml.verification.brief import Brief
from ml.verification.reasons import Cause, Reason, Ruling
from ml.verification.verifier import Verifier, chance

HEARSAY = re.compile(
    r"\b(?:alleg(?:e[sd]?|edly|ing|ations?)|accus(?:e[sd]?|ing|ations?)|"
    r"claim(?:s|ed|ing)?(?= that| to| [A-Z]|:|[.,]|$| the| he| she| it| they)|"
    r"rumou?r(?:s|ed)?|reportedly|supposedly|purported(?:ly)?|unconfirmed|unverified|"
    r"speculat\w+|suspect(?:s|ed)(?= that| of)|(?:is|are|was|were) (?:said|thought|believed) to|charged with|"
    r"myth(?=:| that)|hoax|conspiracy theor\w+|according to (?:an? |the )?(?:\w+ ){0,2}(?:lawsuit|posts?|critics))\b",
    re.IGNORECASE,
)
PLAN = re.compile(
    r"\b(?:(?:plan(?:s|ned|ning)?|intend(?:s|ed)?|hope[sd]?|aim(?:s|ed)?|pledged?|promised?|vowed|"
    r"threatened|expect(?:s|ed)|scheduled|(?:is|are|was|were) (?:set|due)) to|propos(?:e[sd]?|ing|als?)|"
    r"(?:is|are|was|were) considering|would(?= \w+ if)|(?-i:may|might|could)(?! not| never))\b",
    re.IGNORECASE,
)
# Someone's very words, or their post. A plain "police said" is how most facts are reported, and is no cue.
QUOTED = re.compile(
    r'["“](?=[^"“”]{12,}["”],? [^."“]{0,60}\b(?:said|says|told)\b)|(?<=said[:,] )["“]|'
    r"\b(?:tweeted|posted that|(?:wrote|posted|said) on (?:Twitter|X|Facebook|Instagram|Telegram)|insist(?:s|ed))\b"
)
# A claim about what was said or meant is borne out by a report of it. In lower case only: Will is a name.
REPORTING = re.compile(
    r"\b(?:said|says?|stated|reported|according|announced|denie[sd]|believe[sd]?|thought|considered|theor\w+|"
    r"claim(?:s|ed)?|suspected|lawsuit|sued|can|will|would|likely|possibl[ey]|going to|planned|told|wrote|"
    r"tweeted|posted|called|described)\b|^According|[\"“]"
)
STANDS = 0.5


def discount_hearsay(
    brief: Brief, label: Label, verifiers: Sequence[Verifier], figures: Ruling | None
) -> Asking[Ruling | None]:
    """The evidence is read again without what it merely reports. The verdict must survive that."""
    if REPORTING.search(brief.claim) or HEARSAY.search(brief.claim) or PLAN.search(brief.claim):
        return None
    # That something is only planned can well contradict a claim that it has happened.
    cues = {Cause.HEARSAY: HEARSAY, Cause.QUOTED: QUOTED} | ({Cause.PLAN: PLAN} if label == Label.SUPPORTS else {})
    found = [(s, cause, match) for s in brief.wide for cause, cue in cues.items() if (match := cue.search(s.text))]
    if not any(sentence in brief.key for sentence, _, _ in found):
        return None
    trimmed = tuple(before(s, [match for other, _, match in found if other == s]) for s in brief.wide)
    # Where arithmetic gave the verdict, what must survive is the claim with the source's own figures.
    claim, label = (figures.restated, Label.SUPPORTS) if figures else (brief.claim, label)
    sentence, cause, match = found[0]
    for verifier in reversed(verifiers):
        whole, without = yield [Reading(verifier, brief.wide, claim), Reading(verifier, trimmed, claim)]
        if chance(without, label) > STANDS:
            return None
        if chance(whole, label) - chance(without, label) > STANDS:
            return Ruling(Label.NOT_ENOUGH_INFO, [Reason(cause, found=match[0].strip('"“'), sentence=sentence)])
    return None


def before(sentence: Sentence, cues: Sequence[re.Match[str]]) -> Sentence:
    """A cue governs what follows it, unless it trails: "He took bribes, prosecutors allege"."""
    if not cues:
        return sentence
    trailing = any(not sentence.text[cue.end() :].strip('.”" ') for cue in cues)
    return replace(sentence, text="" if trailing else f"{sentence.text[: min(cue.start() for cue in cues)]}...")

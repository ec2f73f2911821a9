"""The verifiers take "12 per 100,000 people" for twelve people."""

import re

from ml.figures.figure import COUNT
from ml.figures.reading import offered, stated
from ml.labels import Label
from ml.verification.brief import Brief
from ml.verification.reasons import Cause, Reason, Ruling

PER = re.compile(r"(?: [a-z]+){0,2} (?:per|(?:in|for) every) (?:10?[0, ]*0|(?:hundred )?thousand|million)\b")
OF_A_RATE = re.compile(r"\b(?:per|every|each|rates?|ratio|out of|in \d+,\d+)\b|[/%]", re.IGNORECASE)


def count_for_rate(brief: Brief, label: Label) -> Ruling | None:
    """A count is not borne out by evidence that has that number only as a rate."""
    if label != Label.SUPPORTS or OF_A_RATE.search(brief.claim):
        return None
    for claimed in (figure for figure in stated(brief.claim) if figure.kind == COUNT):
        same = [(s, figure) for s in brief.key for figure in offered(s.text) if figure.same_as(claimed)]
        rates = [(s, figure.text + per[0]) for s, figure in same if (per := PER.match(s.text, figure.end))]
        if rates and len(rates) == len(same):
            sentence, found = rates[0]
            return Ruling(Label.NOT_ENOUGH_INFO, [Reason(Cause.RATE, claimed.text, found, sentence=sentence)])
    return None

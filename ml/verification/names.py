"""Whether the evidence is about the people and places that the claim names."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

from ml.labels import Label
from ml.retrieval.terms import terms, title_key, words
from ml.retrieval.titles import MIN_MISSPELT, names
from ml.verification.asking import Asking, Reading
from ml.verification.brief import Brief
from ml.verification.parts import CLAUSE, VERB
from ml.verification.reasons import Cause, Reason, Ruling
from ml.verification.verifier import ACCEPTED, Verifier, chance

# The same name, misspelt or in another form: Phillip and Philip, America and American. Not Eastgate and Westgate.
ALIKE = 0.83
STEM = 3
# Two names that the verifier may take for one.
TWINS = 0.6
# A verb with a definite object. Any number of people can be born in one town, or win a prize.
ONE_PLACE = re.compile(rf"{VERB} (?:the |[A-Z])")
# As in "Ann Lee, 45, was".
APPOSITION = re.compile(r"^([A-Z]\S+(?: [A-Z]\S+)+)(?:, (?:\d\d?|(?:aged|an?|the|of|from|who) [^,]+))+,")
# Capitalised for opening a sentence or for being a rank, and no part of a name.
OPENERS = re.findall(
    r"\w+",
    """he she we you i his her our my one two three all any some most many more few none nobody only both each every
    after before during while when where why how what did does do can could was were according despite although since
    however today yesterday also about over under nearly yes mr mrs ms dr sir president mayor senator professor""",
)


def other_subject(brief: Brief, label: Label, verifier: Verifier) -> Asking[Ruling | None]:
    """Fires where the claim's subject is nowhere in the evidence, and the evidence has a subject of its own."""
    claim, best = brief.claim, brief.best[-1]
    # A pronoun means its antecedent, whoever else is named nearby.
    read = brief.best if len(brief.best) > 1 else brief.wide
    evidence = "; ".join(sentence.with_title() for sentence in read)

    def lacks(text: str, name: str) -> bool:
        opens = " " not in name and any(own.startswith(name) for own in (claim, best.text, best.title))
        return not (mentions(text, name) or (opens and verifier.knows_word(name.lower())))

    lacking = [name for name in subject_names(claim) if lacks(evidence, name)]
    others = [name for name in [*subject_names(best.text), *proper_names(best.title)] if lacks(claim, name)]
    if not (lacking and others):
        return None
    ours, other = max(product(lacking, others), key=lambda pair: SequenceMatcher(None, *pair).ratio())
    twins = SequenceMatcher(None, ours, other).ratio() > TWINS
    shared = any(mentions(evidence, name) for name in proper_names(claim) if name != ours)
    if shared and not twins:
        # "Weil directed Salt Harvest" is contradicted by "Munro directed Salt Harvest": one place, two takers.
        [swapped] = yield [Reading(verifier, brief.key, claim.replace(ours, other))]
        accepted = chance(swapped) > ACCEPTED
        stands = accepted and ONE_PLACE.search(claim) if label == Label.REFUTES else not accepted
        if stands or not any(name in subject_names(best.text) for name in others):
            return None
    return Ruling(Label.NOT_ENOUGH_INFO, [Reason(Cause.OTHER_NAME, ours, other, sentence=best)])


def subject_names(text: str) -> list[str]:
    """The names before the first verb."""
    text = APPOSITION.sub(r"\1", text)
    clause = CLAUSE.match(re.sub(r" ?\([^()]*\)|^[^,]{1,30}, (?=[A-Z]|the )", "", text))
    return proper_names(clause["subject"]) if clause else []


def proper_names(text: str) -> list[str]:
    found = (" ".join(word for word in name.split() if word.lower() not in OPENERS) for name in names(text))
    return [name for name in found if len(name) > 1]


def mentions(text: str, name: str) -> bool:
    """By its last word, by initials, or by a first name that no other surname follows."""
    if f" {title_key(name)} " in f" {title_key(text)} ":
        return True
    said, parts = {word.lower() for word in words(text)}, name.lower().split()
    found = [other.lower().split() for other in names(text)]
    short = {initials(other) for other in found if len(other) > 1}
    if (name.isupper() and name.lower().replace(" ", "") in short) or (len(parts) > 1 and initials(parts) in said):
        return True
    if name.isupper() and any(other[0].startswith(parts[0]) and len(other[0]) <= STEM for other in found):
        return True
    if any([word] in found for word in parts) or any(is_slip(" ".join(other), name.lower()) for other in found):
        return True
    # Ann Lee is not Tom Lee.
    namesakes = [other for other in found if len(other) > 1 < len(parts) and alike(other[-1], parts[-1])]
    if namesakes:
        # Nor is Ann Keel Ann Keeler.
        same = [other for other in namesakes if abs(len(other[-1]) - len(parts[-1])) < 2]
        return any(alike(a, b) or a[0] == b for other in same for a, b in product(parts[:-1], other[:-1]))
    return terms(parts[-1]) <= terms(text) or any(alike(parts[-1], word) for word in said)


def is_slip(name: str, other: str) -> bool:
    """One letter apart, as Honk Kong is from Hong Kong. Not a first letter: Norton is not Morton."""
    same_initials = initials(name.split()) == initials(other.split())
    return same_initials and len(name) == len(other) >= MIN_MISSPELT and sum(map(str.__ne__, name, other)) == 1


def initials(name: Sequence[str]) -> str:
    return "".join(word[0] for word in name)


def alike(word: str, other: str) -> bool:
    if min(len(word), len(other)) < STEM or word[0] != other[0]:
        return word == other
    return word.startswith(other) or other.startswith(word) or SequenceMatcher(None, word, other).ratio() >= ALIKE

"""Splitting a compound claim into statements that can be checked alone.

There is no parser behind this, so it splits only where the grammar is plain. A claim left whole is
still read whole; a wrong split would have the desk check something that nobody said.
"""

import re

AUXILIARIES = "is|are|was|were|has|have|had|will|can|does|do|did"
IRREGULAR = (
    "became|began|bought|brought|built|came|chose|cost|cut|drew|fell|fought|found|gave|got|grew|held|kept|led|left|"
    "lost|made|met|paid|put|ran|rose|sang|sent|sold|spent|stood|taught|took|went|won|wrote|"
    "beat|broke|drove|flew|overtook|sank|saw|shrank|spoke|stole|struck|threw|withdrew"
)
PRESENT = (
    "becomes|carries|causes|contains|costs|employs|flows|holds|includes|lies|lives|makes|opens|operates|owns|"
    "pays|produces|provides|remains|runs|sells|serves|speaks|takes|teaches|writes"
)
ADVERB = r"(?:(?:also|later|then|now|still|never|currently|subsequently|eventually|first) )?"
# After an article or a figure, a word in -ed is an adjective and "cost" is a noun.
NOT_A_NOUN = r"(?<!\b[Tt]he )(?<!\b[Aa] )(?<!\b[Aa]n )(?<!\bits )(?<!\bhis )(?<!\bher )(?<!'s )(?<!\bof )(?<!-)"
PAST = r"(?!hundred|called|titled|entitled|named)[a-z]{2,}[^\We]ed|used|died"
VERB = rf"{NOT_A_NOUN}\b{ADVERB}(?:{AUXILIARIES}|{IRREGULAR}|{PRESENT}|{PAST})\b(?!-)"
CLAUSE = re.compile(rf"(?P<subject>[^,;]+?) (?P<predicate>{VERB}.*)")
# Any other word in -s is a verb if it follows a name, and another verb is joined to it: "The Orla rises here and is".
NAMED_CLAUSE = re.compile(
    r"(?P<subject>[A-Z]\S*(?: [A-Z]\S*)*) (?P<predicate>[a-z]+[^\Wsu]s (?:(?:an?|the|in|at|on|for|to|with) |[\dA-Z]).*)"
)
JOINT = re.compile(rf"(?:,? (?:and|but)|, (?:while|whereas|yet)|;) |, (?={VERB})|(?<=[a-z\d]{{3}}[a-z\d%])\. (?=[A-Z])")
ASIDE = re.compile(rf"(?P<subject>[^,;]+), (?:which|who) (?P<aside>{VERB}.+?), (?P<rest>{VERB}.*)")
PRONOUN = re.compile(rf"(?:he|she|it|they) (?={VERB})", re.IGNORECASE)
# What follows one of these may fall within its scope: "denied that he lied and stole".
SCOPE = re.compile(
    r"\b(?:that|who|whom|which|whose|where|when|if|unless|because|not|never|no|nor|either|or|said|says|claim\w*|"
    r"allege\w*|accused|denie[sd]|believe[sd]?|only)\b|n't|[\"“”]",
    re.IGNORECASE,
)
PASSIVE = re.compile(
    r"\w+ by (?!(?:\w+ ){0,2}[\d£$€]|half|a third|a quarter)"
    r"|(?:raised|based|located|released|published|founded|named|built|sold) (?:in|on|after)\b"
)
LOOSE_END = re.compile(r"\b(?:[a-z]+ed|written|born|both|between|is|was|wrote|[a-z]+ly|(?:most|more|very) \w+)$")
REFERS_BACK = re.compile(r"\b(?:it|him|them|this|these|those|there|the same|that (?:day|month|year|time))\b")
NO_SUBJECT = re.compile(
    r"\b(?:his|her|its|their|one|that|who|which|and|on|in|from|for|with|to|by|after|before|when|would|[a-z]+ly)\b",
    re.IGNORECASE,
)
INTRANSITIVE = "rose|fell|grew|increased|decreased|dropped|declined|doubled|halved|died|resigned|closed|won|lost"
BEING = ("is", "was", "are", "were")
MAX_PARTS = 4
MAX_SUBJECT_WORDS = 9


def split_claim(claim: str) -> list[str]:
    """Two or more whole statements, or none."""
    text = claim.rstrip(". ")
    aside = ASIDE.fullmatch(text)
    if aside and not CLAUSE.fullmatch(aside["subject"]):
        parts = [part for rest in ("aside", "rest") for part in coordinated(f"{aside['subject']} {aside[rest]}")]
    else:
        parts = coordinated(text)
    return [f"{part[0].upper()}{part[1:]}." for part in parts] if 1 < len(parts) <= MAX_PARTS else []


def coordinated(text: str) -> list[str]:
    for joint in JOINT.finditer(text):
        left, right = text[: joint.start()], text[joint.end() :]
        clause = CLAUSE.fullmatch(left) or (re.match(VERB, right) and NAMED_CLAUSE.fullmatch(left))
        if SCOPE.search(left) and joint[0][0] not in ".;":
            break
        if not clause or left.count("(") > left.count(")"):
            continue
        # "Wrote and directed it" share an object. "Crime fell and wages rose" need none.
        if re.match(VERB, right) and " " not in clause["predicate"]:
            continue
        if " " in clause["predicate"] and LOOSE_END.search(left):
            continue
        if second := statement(right, clause, joint[0]):
            return [left, *coordinated(second)]
    return [text]


def statement(right: str, first: re.Match[str], joint: str) -> str | None:
    """What follows the joint, with the first clause's subject if it has none of its own."""
    subject, auxiliary = re.sub(r" [a-z]+ly$", "", first["subject"]), first["predicate"].split()[0]
    right = re.sub(r"^(?:and|but),? ", "", right, flags=re.IGNORECASE)
    pronoun = PRONOUN.match(right)
    rest = right[pronoun.end() :] if pronoun else right
    if len(subject.split()) > MAX_SUBJECT_WORDS or " " not in rest or REFERS_BACK.search(rest):
        return None
    if pronoun:
        return f"{subject} {rest}" if stands_for(pronoun[0].strip().lower(), subject, auxiliary) else None
    if not re.match(VERB, right):
        return right if has_own_subject(right, first.string) else None
    # A comma alone joins verbs only in a list: "opened in 2012, cost £4m and is 80 m long".
    if joint == ", " and not re.search(rf" and {VERB}", right):
        return None
    if PASSIVE.match(right):
        return f"{subject} {auxiliary} {right}" if auxiliary in BEING else None
    return f"{subject} {right}"


def stands_for(pronoun: str, subject: str, verb: str) -> bool:
    """Not in "Ann wrote a book and it sold well", nor in "Ann's name is rare and she likes it"."""
    if pronoun in ("he", "she"):
        return not re.search("['’]s ", subject)
    return verb in BEING or subject.lower().startswith("the ")


def has_own_subject(right: str, left: str) -> bool:
    """Not in a name, as "the Flora and Fauna Act applied", nor in a list, as "papers and notes on topics raised"."""
    own = CLAUSE.fullmatch(right)
    if not own or PASSIVE.match(own["predicate"]):
        return False
    # "Sells pears and apples imported" would pass for a clause, but "wages rose" is one.
    if " " not in own["predicate"] and not re.fullmatch(INTRANSITIVE, own["predicate"]):
        return False
    in_name = left.split()[-1][0].isupper() and right[0].isupper() and own["predicate"].split()[0] not in BEING
    return len(own["subject"].split()) <= 4 and not (in_name or NO_SUBJECT.search(own["subject"]))

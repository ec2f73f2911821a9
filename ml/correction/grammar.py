"""Whether new words can stand where the old ones stood. A verifier accepts "She is an in the film"."""

import re
from functools import lru_cache

from lemminflect import getAllInflections, getAllLemmas

from ml.correction.edits import WORD
from ml.correction.masks import content
from ml.figures.dates import MONTH, YEAR
from ml.verification.highlights import Span
from ml.verification.parts import AUXILIARIES, CLAUSE

NAME_WORD = r"(?:(?:[A-Z]\.)+(?!$)|(?:Dr|Mr|Mrs|St)\.|[A-Z][\w'’&-]*)"
NAME = re.compile(rf"(?<![\w-])(?:the )?{NAME_WORD}(?: (?:(?:of|the|de|van|von|and|&) )*{NAME_WORD})*")
SHAPES = [
    re.compile(shape)
    for shape in (
        MONTH,
        YEAR,
        r"\d+(?:st|nd|rd|th)|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th",
        r"[$£€]?\d[\d.,]*%?(?: [mb]illion)?|zero|one|two|three|four|five|six|seven|eight|nine|ten",
        r".*\d.*",
        NAME,
        r"[^A-Z]*",
        r".*",
    )
]
FRONTED = re.compile(r"(?:In|On|At|By|After|Before|During|Since|Last|According to) [^,]{1,40}(?:, \d{4})?, ")
ARTICLES = ("a", "an", "the")
CLAUSE_WORDS = re.compile(rf"\b(?:{AUXILIARIES}|[Hh]e|[Ss]he|[Ii]t|[Tt]hey|that|which|who)\b")


def shape(text: str) -> int:
    return next(number for number, pattern in enumerate(SHAPES) if pattern.fullmatch(text))


@lru_cache(4096)
def tags(word: str) -> frozenset[str]:
    """The Penn tags that the dictionary allows. An unknown word is taken for a noun or an adjective."""
    lemmas = getAllLemmas(word).items() if word.islower() else ()
    forms = (item for kind, bases in lemmas for base in bases for item in getAllInflections(base, kind).items())
    found = {tag for tag, spellings in forms if word in spellings}
    return frozenset(found | ({"VBN"} if "VBD" in found and word.endswith("ed") else set()) or {"NN", "JJ"})


def is_noun(word: str) -> bool:
    return bool(content(word) and tags(word) & {"NN", "NNS"})


def is_verb(word: str) -> bool:
    return all(tag.startswith("VB") for tag in tags(word)) or (word.endswith("ed") and "VBD" in tags(word))


@lru_cache(64)
def main_verb(claim: str) -> Span:
    """An empty span after the opening name, where it cannot be told."""
    start = fronted.end() if (fronted := FRONTED.match(claim)) else 0
    name, clause = NAME.match(claim, start), CLAUSE.match(claim, start)
    after = name.end() if name else start
    following = WORD.search(claim, after)
    # In "Council plans were", the word in -s is a noun.
    is_finite = following and tags(following[0]) & {"VBZ", "VBD"}
    if following and is_finite and (not clause or clause.start("predicate") > following.end() + 1):
        return following.span()
    verb = clause and WORD.search(claim, clause.start("predicate"))
    return verb.span() if verb else (after, after)


def keeps_frame(claim: str, mask: Span) -> bool:
    """A mask over the verb and more lets the claim turn to another topic: "France is a republic"."""
    start, end = main_verb(claim)
    return mask == (start, end) or mask[1] <= start or mask[0] >= end


def neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    """The word on each side, unless punctuation comes between."""
    before, after = re.search(r"(\w+) $", text[max(start - 30, 0) : start]), re.match(r" (\w+)", text[end:])
    return before[1] if before else "", after[1] if after else ""


def settings(words: str, evidence: str) -> list[tuple[str, str]]:
    return [neighbours(evidence, *m.span()) for m in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", evidence)]


def in_name(word: str, following: str) -> bool:
    return word[:1].isupper() and following[:1].isupper() and bool(content(word))


def fits(claim: str, mask: Span, new: str, evidence: str) -> bool:
    old = claim[mask[0] : mask[1]]
    old_words, new_words = WORD.findall(old), WORD.findall(new)
    if mask == main_verb(claim) or (len(old_words) == 1 and is_verb(old)):
        forms = ("VBD", "VBZ", "VBP") if mask == main_verb(claim) else "VB"
        return len(new_words) == 1 and any(tag.startswith(forms) for tag in tags(old) & tags(new))
    if CLAUSE_WORDS.search(new) or any(is_verb(new_words[at]) != is_verb(old_words[at]) for at in (0, -1)):
        return False
    # "Was solely a Dutch film" cannot become "was film by Benn".
    if old_words[0].endswith("ly") and set(old_words[1:2]) & set(ARTICLES) and new_words[0] not in ARTICLES:
        return False
    around = settings(new, evidence)
    # A middle name of the claim's own subject.
    if all(in_name(before, new) and before in claim[: main_verb(claim)[0]] for before, _ in around):
        return False
    if not opens_well(claim[: mask[0]], old_words[0], new_words[0]):
        return False
    if is_noun(neighbours(claim, *mask)[1]) and mask[1] + 1 != main_verb(claim)[0]:
        return all(map(content, new_words)) or bool(NAME.fullmatch(new))
    # "An album by American rapper" has lost the rapper.
    if not (all(map(content, new_words)) or NAME.fullmatch(new)) and all(content(after) for _, after in around):
        return False
    goes_on = all(is_noun(after) and after.islower() and not is_verb(after) for _, after in around)
    return ends_well(claim[: mask[0]], old_words[-1], new_words[-1], goes_on)


def opens_well(before: str, old: str, new: str) -> bool:
    if old.lower() in ARTICLES:
        return new.lower() in ARTICLES or new[0].isupper()
    if new == "the":
        return bool(content(old)) and not re.search(r"\b(?:an?|the|his|her|its|their) $", before)
    return bool(content(old)) == bool(content(new))


def ends_well(before: str, old: str, new: str, goes_on: bool) -> bool:
    """For the last word of a phrase. `goes_on` says that in the evidence a noun follows the new one."""
    if is_adjective(new) and not is_adjective(old) and (goes_on or not is_noun(new)):
        # "An album by American" has lost its "band".
        return False
    if tags(new) == {"RB"} and "RB" not in tags(old):
        return False
    if new.endswith("ing") and "VBG" in tags(new) and not old.endswith("ing"):
        return False
    if re.search(r"\ban? (?:\w+ )?$", before) and not tags(new) & {"NN", "JJ"}:
        return False
    is_plural = "NNS" in tags(old) and "NN" not in tags(old)
    return not (is_plural and new.islower() and not new.endswith("s"))


def is_adjective(word: str) -> bool:
    return "JJ" in tags(word) if word.islower() else word.endswith(("an", "ish", "ese", "ch"))

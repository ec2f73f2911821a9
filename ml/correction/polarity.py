"""Errors that no blank can mend: a "not" too many or too few, an "only", or a word for its opposite."""

import re
from collections.abc import Iterator

from lemminflect import getAllLemmas, getInflection, getLemma

from ml.correction.edits import WORD, Edit, Kind, article_for
from ml.correction.grammar import main_verb, tags
from ml.verification.parts import AUXILIARIES

NOT = r"(?: not|n['’]t| never)"
DO_NOT = re.compile(rf"\b(did|does|do){NOT} (?:ever )?([a-z]+)\b")
# "Failed to win" and "has yet to win" deny it as "did not win" does.
FAILED = re.compile(
    r"\b(?:(has|have|had) (?:yet|refused|failed)|(failed|refused|declined)|(fails|refuses)) to (?:ever )?([a-z]+)"
)
PLAIN = {
    r"\bcan(?:not|['’]t)": "can",
    r"\bwon['’]t": "will",
    r"n['’]t\b": "",
    r"\b(?:not|never|no longer)\b(?! only| (?:more|less|fewer) than)(?: ever| yet| once)?": "",
    r"\bwithout(?: any)?\b": "with",
    r"\b(?:in|un)(?=capable\b|able\b|related\b|involved\b|successful\b)": "",
}
NONE = re.compile(r"\b(?:no|zero)(?= ([a-z]+)\b)(?! longer| one| more| less)")
ONLY = re.compile(r"(?<!not )\b(?:only(?: ever)?|solely|exclusively|entirely|purely|strictly|always)\b(?! one\b)", re.I)
# After a denial: "has not won any prizes yet".
LEFT_OVER = re.compile(r"\b(?:any|ever|yet|at all)\b")
OPPOSITES = [
    pair.split("/")
    for pair in re.findall(
        r"\S+",
        """for/against before/after more/less more/fewer over/under above/below higher/lower highest/lowest up/down
        larger/smaller largest/smallest best/worst rose/fell risen/fallen rise/fall rises/falls rising/falling
        increased/decreased increase/decrease increases/decreases grew/shrank won/lost opened/closed raised/cut
        approved/rejected legal/illegal older/younger oldest/youngest""",
    )
]
TENSES = {"did": "VBD", "does": "VBZ", "do": "VB"}


def polarity_edits(claim: str) -> Iterator[tuple[Edit, ...]]:
    affirming = list(affirmations(claim))
    for edit in affirming:
        left_over = LEFT_OVER.finditer(claim, edit.end)
        yield (edit, *(Edit(word.start(), word.end(), "", Kind.AFFIRM) for word in left_over))
    only = [Edit(word.start(), word.end(), "", Kind.WIDEN) for word in ONLY.finditer(claim)]
    for edit in only:
        # "The only film" becomes "a film".
        the = claim[: edit.start].endswith(" the ")
        yield (edit._replace(start=edit.start - 4, text=article_for(claim[edit.end + 1 :])) if the else edit,)
    for word in WORD.finditer(claim):
        for pair in OPPOSITES:
            if word[0] in pair and (word[0] != "for" or re.search(r"vot\w+ $", claim[: word.start()])):
                yield (Edit(word.start(), word.end(), pair[pair[0] == word[0]], Kind.OPPOSITE),)
    if not affirming and (denial := deny(claim)):
        yield (denial,)


def affirmations(claim: str) -> Iterator[Edit]:
    def edit(match: re.Match[str], text: str) -> Edit:
        return Edit(match.start(), match.end(), text, Kind.AFFIRM)

    done = [edit(match, inflect(match[2], TENSES[match[1]])) for match in DO_NOT.finditer(claim)]
    for match in FAILED.finditer(claim):
        verb = inflect(match[4], "VBN" if match[1] else "VBD" if match[2] else "VBZ")
        done.append(edit(match, f"{match[1] or ''} {verb}".strip()))
    yield from done
    for pattern, plain in PLAIN.items():
        for match in re.finditer(pattern, claim):
            if not any(other.start < match.end() and match.start() < other.end for other in done):
                done.append(edit(match, plain))
                yield done[-1]
    for match in NONE.finditer(claim):
        yield edit(match, "")
        if match[1] == "other":
            yield Edit(match.start(), match.end(1), "another", Kind.AFFIRM)
        elif not match[1].endswith("s"):
            yield edit(match, article_for(match[1]))


def inflect(verb: str, tag: str) -> str:
    return str(getInflection(verb, tag)[0])


def deny(claim: str) -> Edit | None:
    """Only the claim's first verb is denied, and only where that is plainly one."""
    start, end = main_verb(claim)
    # "Does not have a pier and a lido" leaves open which is denied.
    if start == end or " and " in claim[end:]:
        return None
    verb, *rest = WORD.finditer(claim, start)
    perfect = bool(rest) and "VBN" in tags(rest[0][0])
    if re.fullmatch(AUXILIARIES, verb[0]) and (perfect or not verb[0].startswith(("ha", "d"))):
        end = rest[0].end() if rest and rest[0][0] in ("also", "still") else verb.end()
        return Edit(verb.end(), end, "not" if verb[0] == "can" else " not", Kind.DENY)
    if "VERB" not in getAllLemmas(verb[0]):
        return None
    base = getLemma(verb[0], "VERB")[0]
    helper = next((do for do, tag in TENSES.items() if verb[0] in getInflection(base, tag)), None)
    return Edit(verb.start(), verb.end(), f"{helper} not {base}", Kind.DENY) if helper else None

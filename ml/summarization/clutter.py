"""Telling what a source says from its menus, headings and calls to action, and what can be quoted alone."""

import re
from collections import Counter
from collections.abc import Iterable

from ml.pages import Sentence
from ml.retrieval.antecedents import PRONOUN

WHOLE_SENTENCE = re.compile(r"""[^\w#*|]*[^\Wa-z](?:(?! \| ).){15,}[.!?]["'”’)\]]*""")
CONNECTIVE = re.compile(
    r"(?:And|But|So|Also|Plus|Then|However|Instead|That|Those|Another|Other|There|Of th[eo]se|As for|Since then)\b"
)
TO_THE_READER = re.compile(
    r"(?:Please |You can (?:also )?)?(?:Click|Tap|Listen to|Watch|Read|See|Check out|Sign up|Subscribe|Follow|Share|"
    r"Visit|Contact|Download|Log in|Find out|Learn more|Let us know|[Ss]end|Here(?:['’]s| is| are))\b"
)
# A photograph's caption, a site's own message, or a byline that has run into its date.
FURNITURE = re.compile(
    r"\((?:far )?(?:left|right|cent(?:er|re))\)|\b[Ff]rom left\b|\b(?:Photo|Image|Picture)(?: credit)?:|"
    r"\b(?:cookies|JavaScript|your browser|could not be found|[Nn]ewsletters?|All [Rr]ights [Rr]eserved)\b|"
    r", (?:left|right|cent(?:er|re)),|\bfile photo\b|^(?:Copyright|©|By [A-Z]\w+ [A-Z]{2})|\d ?[ap]m[A-Z]|"
    r"[a-z)]\d{1,2}[/:]\d\d"
)
ANSWER = re.compile(r"(?:Yes|No|False|Wrong|Not true)[.!]")
SMALL_WORD = re.compile(r"[^\W\dA-Z]{2,}\W*")
RUNNING_WORDS = 10


def is_statement(text: str) -> bool:
    """A sentence that has lost its start or its end still says something. A headline or a menu has more capitals."""
    if TO_THE_READER.match(text) or FURNITURE.search(text) or text.isupper() or " | " in text:
        return False
    said = text.split()
    # A timestamp, a listing or a credit ends on a full stop too, but has no word in lower case.
    if not (ANSWER.fullmatch(text) or any(SMALL_WORD.fullmatch(word) for word in said)):
        return False
    is_running = len(said) >= RUNNING_WORDS and sum(word.islower() for word in said) > len(said) / 2
    return bool(WHOLE_SENTENCE.fullmatch(text) or ANSWER.fullmatch(text)) or (is_running and text[0].isalnum())


def is_broken(text: str) -> bool:
    return not WHOLE_SENTENCE.fullmatch(text) or (text.endswith(('"', "”")) and len(re.findall('["“”]', text)) % 2 == 1)


def is_loose(text: str, antecedent: Sentence | None) -> bool:
    """It needs the sentence before it: a fragment, the end of a quotation, or one that opens with "But" or "She"."""
    return is_broken(text) or bool(CONNECTIVE.match(text) or (PRONOUN.match(text) and not antecedent))


def prose_pages(sentences: Iterable[Sentence]) -> set[int]:
    """In these, what is not a statement is a menu or a heading. In a table or a sign, it is the content."""
    whole = Counter(sentence.page for sentence in sentences if WHOLE_SENTENCE.fullmatch(sentence.text))
    return {page for page, count in whole.items() if count > 3}

"""Stamps, banners and headings that call the text around them false, and which text each one speaks of."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ml.retrieval.denials import ANNOUNCES, UNTRUE
from ml.vision.texts import Box, Text


class Kind(Enum):
    # Of the whole image, unless a fact follows.
    VERDICT = auto()
    # Of what follows.
    MYTH = auto()
    # A myth only if a fact answers it.
    CLAIM = auto()
    FACT = auto()
    # It may stand above or below what it speaks of, so it clears only what is beside it.
    TRUE = auto()


WORDS = {
    Kind.VERDICT: (
        r"(?:(?:fact.?check(?:ed)?|verdict|rating|rated|warning)\W*)?"
        r"(?:(?:this|that|it)(?: \w+)?(?: is|['’]s) )?(?:(?:mostly|partly|totally|completely|100%) )?"
        rf"(?P<word>{UNTRUE}|nottrue|hoax|misleading|incorrect|wrong|scam|satire|"
        r"doctored|[dm]isinformation|myth ?busted)"
        r"(?: ?(?:news|claim|information|post|message|quote|story|alert|content|photo|image))?"
    ),
    Kind.MYTH: r"(?:the )?(?P<word>myth|rumou?r|misconception|fiction(?=:))s?",
    Kind.CLAIM: r"(?:the )?(?P<word>claim|fiction)s?",
    Kind.FACT: r"(?:the )?(?P<word>fact|truth|reality|correction)s?",
    Kind.TRUE: r"(?P<word>true|correct)",
}
NUMBER = r"(?: ?(?:#|no\.? ?)?\d{1,2})?"
ALONE = {kind: re.compile(rf"\W*{words}{NUMBER}\W*", re.IGNORECASE) for kind, words in WORDS.items()}
# A label that opens a line: before a colon, a stop or a dash, or in capitals before a sentence that is not.
OPENING = re.compile(rf".{{3,40}}?(?:[:.!|]|\s[-–—])\s*(?=\S)|[A-Z]{{4,}}{NUMBER} (?=[A-Z][a-z])")
DENYING = (Kind.VERDICT, Kind.MYTH, Kind.CLAIM)


class Stamp(NamedTuple):
    kind: Kind
    word: str
    text: Text

    @property
    def label(self) -> str:
        """Its own word, if the check for denials knows that one."""
        if self.kind not in DENYING:
            return ""
        return self.word if ANNOUNCES.match(f"{self.word}:") else "False" if self.kind == Kind.VERDICT else "Myth"


def as_stamp(text: Text) -> Stamp | None:
    # Stamps are often spaced out, and OCR then reads "F A L S E".
    for wording in (text.text, text.text.replace(" ", "")):
        for kind, pattern in ALONE.items():
            if found := pattern.fullmatch(wording):
                return Stamp(kind, found["word"].split()[-1], text)
    return None


def take_stamps(texts: Sequence[Text], data: Sequence[Text] = ()) -> tuple[list[Stamp], list[Text]]:
    """The stamps and the other text, or no stamps if none denies anything. Those in `data` name a figure."""
    stamps, rest = [], []
    for text in texts:
        opening = OPENING.match(text.text)
        head, tail = text.split(opening.end()) if opening and not as_stamp(text) else (text, None)
        if text not in data and (stamp := as_stamp(head)) and not ends_a_sentence(text, texts):
            stamps.append(stamp)
            rest += [tail] if tail else []
        else:
            rest.append(text)
    kinds = {stamp.kind for stamp in stamps}
    denies = kinds & {Kind.VERDICT, Kind.MYTH} or kinds >= {Kind.CLAIM, Kind.FACT}
    return (stamps, rest) if denies else ([], list(texts))


def ends_a_sentence(text: Text, texts: Sequence[Text]) -> bool:
    """As when "fact." is wrapped onto a line of its own."""
    return text.text[0].islower() and not text.is_tilted and any(t.box.rests_on(text.box, 0.6) for t in texts)


def denials_of(boxes: Sequence[Box], stamps: Sequence[Stamp]) -> list[Stamp | None]:
    """For the first line of each paragraph or row. Where the layout leaves a doubt, the text is denied."""
    denying = [stamp for stamp in stamps if stamp.kind in DENYING]
    if not denying:
        return [None] * len(boxes)
    verdict = next((stamp for stamp in denying if stamp.kind == Kind.VERDICT), None)
    # A post that calls itself a fact is not cleared by that, once someone has stamped it.
    lowest = max((stamp.text.box.top for stamp in denying if stamp.text.is_tilted), default=float("-inf"))
    holding = [stamp for stamp in stamps if stamp.kind in DENYING or stamp.text.box.y > lowest]
    found = [governing(box, holding) or verdict for box in boxes]
    if not any(stamp in denying for stamp in found):
        return [denying[0]] * len(boxes)
    return [stamp if stamp in denying else None for stamp in found]


def governing(box: Box, stamps: Sequence[Stamp]) -> Stamp | None:
    """The stamp that is level with it, or else the nearest above, in its own column if there are several."""
    level = [stamp for stamp in stamps if is_beside(stamp.text.box, box)]
    before = [stamp for stamp in level if stamp.text.box.x < box.x]
    after = [stamp for stamp in level if stamp.kind in (Kind.VERDICT, Kind.MYTH, Kind.TRUE)]
    above = [stamp for stamp in stamps if stamp.text.box.y < box.top and stamp.kind != Kind.TRUE]
    row = [stamp for stamp in above if stamp.text.box.bottom > max(other.text.box.y for other in above)]
    return max(before or after or row, key=lambda stamp: stamp.text.box.across(box), default=None)


def is_beside(stamp: Box, box: Box) -> bool:
    return stamp.top < box.bottom and box.top < stamp.y

"""Images that are about someone or somewhere else.

A document's title and opening say what it is about. A screenshot has only a file's name, and the verifiers take
one town's chart to contradict a claim about the next town.
"""

import calendar
import re
from difflib import get_close_matches

from ml.pages import Passage
from ml.retrieval.terms import terms, words

# How a document that is an image is named: for its file, with a number if that name was taken.
IMAGE_NAME = re.compile(r"\.(?:jpe?g|jfif|png|webp|gif|tiff?)(?: \(\d+\)|\?.*)?$", re.IGNORECASE)
DATES = {name.lower() for names in (calendar.month_name, calendar.month_abbr, calendar.day_name) for name in names}
SHORTEST, MISREAD = 3, 0.85


def is_about_another(passage: Passage, claim: str) -> bool:
    """It lacks a name that the claim has, and has one that the claim lacks."""
    if not IMAGE_NAME.search(passage.sentences[0].name):
        return False
    said = " ".join(sentence.text for sentence in passage.sentences)
    return has_name_lacking_from(claim, passage.text) and has_name_lacking_from(said, claim)


def has_name_lacking_from(text: str, other: str) -> bool:
    # Imported late: its dictionary takes a moment to load, and most searches meet no image.
    from lemminflect import getAllLemmas

    stems = terms(other)
    for word in {word.lower() for word in words(text) if word[0].isupper() and len(word) >= SHORTEST} - DATES:
        # Signs and headers capitalise ordinary words. A name is in no dictionary.
        if not (terms(word) <= stems or getAllLemmas(word)):
            alike = [each.lower() for each in words(other) if each[0].lower() == word[0]]
            if not (get_close_matches(word, alike, 1, MISREAD) or any(word in each for each in alike)):
                return True
    return False

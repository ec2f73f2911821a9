"""Turning FEVER's tokenised text and page ids back into ordinary text.

The verifier loses about 8 points of FEVER score on text with spaces before its commas.
"""

import re

ESCAPES = {"LRB": "(", "RRB": ")", "LSB": "[", "RSB": "]", "LCB": "{", "RCB": "}", "COLON": ":"}
ESCAPE = re.compile(f"-({'|'.join(ESCAPES)})-")
REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"`` ?| ?''", '"'),
        (r"` ([^`']{1,200}) '(?= |$)", r"'\1'"),
        (r"(?<=\d) -- (?=\d)", "–"),
        (r" -- ", " – "),
        (r" (?=[.,;:?!%)\]}](?: |$|[\"'.]))| (?=(?:'(?:s|m|d|re|ve|ll)|n't)\b)|(?<=s) (?=' )|(?<=[(\[{]) ", ""),
    ]
]
LEFTOVER = re.compile(r" ?\([;, ]*\)|(?<=\()[;, ]+")


def unescape(text: str) -> str:
    return ESCAPE.sub(lambda match: ESCAPES[match[1]], text)


def plain_title(page_id: str) -> str:
    return unescape(page_id).replace("_", " ")


def plain_sentence(tokenised: str) -> str:
    text = unescape(tokenised)
    for pattern, replacement in REPAIRS:
        text = pattern.sub(replacement, text)
    return without_leftovers(text)


def without_leftovers(text: str) -> str:
    """Where a pronunciation was dropped from a Wikipedia article, as in "(; born 1950)" or "()"."""
    return LEFTOVER.sub("", text) if "(" in text else text


def page_id(title: str) -> str:
    """A title as FEVER spells it."""
    return title.replace(" ", "_").replace("(", "-LRB-").replace(")", "-RRB-").replace(":", "-COLON-")

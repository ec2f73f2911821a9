"""One row of a file of claims, checked."""

import re
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from factdesk.annotation.evidence import Group
from factdesk.annotation.vocabulary import Answer
from factdesk.common.claim_text import BROKEN, clean_claim
from factdesk.common.text import tidy
from factdesk.corpus.readers.drafts import Problem

MAX_ID, MAX_PAGE = 200, 500
SPELLINGS = {
    Answer.SUPPORTS: ["supports", "supported", "support"],
    Answer.REFUTES: ["refutes", "refuted", "refute"],
    Answer.NOT_ENOUGH_INFO: ["notenoughinfo", "notenoughinformation", "nei"],
}
LABEL_SPELT = {spelling: label.value for label, spellings in SPELLINGS.items() for spelling in spellings}
EVIDENCE_SHAPE = '"evidence" must be a list of groups, each a list of [annotation id, evidence id, page, line].'


class Entry(NamedTuple):
    where: str
    id: int | str | None
    text: str
    label: str
    evidence: list[Group]
    page: str


def entry(where: str, fields: dict[str, Any]) -> Entry | Problem:
    """The claim's text is kept as it is, double spaces and all, so that it comes out as it went in."""
    try:
        clean_claim(fields.get("claim"))
        label, page = label_in(fields.get("label")), fields.get("page") or ""
        if not is_name(page or "none"):
            raise ValidationError('"page" is not a title.')
        return Entry(where, id_in(fields.get("id")), fields["claim"], label, evidence_in(fields, label), tidy(page))
    except ValidationError as error:
        return Problem(where, error.messages[0])


def id_in(value: object) -> int | str | None:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if value is None or value == "":
        return None
    if (type(value) is int or isinstance(value, str)) and len(str(value)) <= MAX_ID and not BROKEN.search(str(value)):
        return value
    raise ValidationError(f"The id must be a whole number, or text of up to {MAX_ID} characters.")


def label_in(value: object) -> str:
    if value is None or not str(value).strip():
        return ""
    if label := LABEL_SPELT.get(re.sub(r"[\W_]", "", str(value).lower())):
        return label
    raise ValidationError(f'The label "{tidy(str(value))[:40]}" is not SUPPORTS, REFUTES or NOT ENOUGH INFO.')


def evidence_in(fields: dict[str, Any], label: str) -> list[Group]:
    groups = fields.get("evidence") or []
    if not isinstance(groups, list) or not all(isinstance(group, list) and group for group in groups):
        raise ValidationError(EVIDENCE_SHAPE)
    groups = [[citation(item) for item in group] for group in groups]
    has_pages = {page is not None for group in groups for _, _, page, _ in group}
    if True in has_pages and label not in (Answer.SUPPORTS, Answer.REFUTES):
        raise ValidationError("It has evidence, so its label must be SUPPORTS or REFUTES.")
    if label == Answer.NOT_ENOUGH_INFO:
        return groups or [[[None, None, None, None]]]
    # A group with a blank in it would ask for less than its annotator did.
    return [group for group in groups if all(page is not None for _, _, page, _ in group)]


def citation(item: object) -> list[Any]:
    """[page, line] will do too."""
    if not isinstance(item, list) or len(item) not in (2, 4):
        raise ValidationError(EVIDENCE_SHAPE)
    first, second, page, line = [None, None, *item][-4:]
    is_place = is_name(page) and type(line) is int and 0 <= line < 2**31
    if not (is_place or page is line is None) or any(type(n) not in (int, type(None)) for n in (first, second)):
        raise ValidationError(EVIDENCE_SHAPE)
    return [first, second, page, line]


def is_name(page: object) -> bool:
    return isinstance(page, str) and 0 < len(page) <= MAX_PAGE and not BROKEN.search(page)

from collections.abc import Mapping, Sequence
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join

from factdesk.checks.models import Evidence, Run
from factdesk.checks.wording import CONFLICT, WORDS, Words
from ml.correction.edits import differences
from ml.labels import Label

register = template.Library()


@register.filter
def words(label: str) -> Words:
    return WORDS[Label(label)]


@register.filter
def run_words(run: Run) -> Words:
    return outcome(vars(run))


@register.filter
def outcome(statement: Mapping[str, Any]) -> Words:
    return CONFLICT if statement["conflicting"] else words(statement["label"])


@register.filter
def marked(text: str, spans: Sequence[Sequence[int]]) -> str:
    ends = [0, *(end for _, end in spans)]
    pieces = [(text[last:start], text[start:end]) for last, (start, end) in zip(ends, spans, strict=False)]
    return format_html("{}{}", format_html_join("", "{}<mark>{}</mark>", pieces), text[ends[-1] :])


@register.filter
def changed_from(new: str, old: str) -> str:
    def piece(before: str, after: str) -> str:
        if before.strip() == after.strip():
            return after
        sides = [(tag, text.strip()) for tag, text in (("del", before), ("ins", after)) if text.strip()]
        space = " " * (before + after).startswith(" ")
        return format_html("{}{}", space, format_html_join(" ", "<{0}>{1}</{0}>", sides))

    return format_html_join("", "{}", ([piece(*sides)] for sides in differences(old, new)))


@register.filter
def numbered(numbers: Sequence[int], cited: Sequence[Evidence]) -> list[tuple[int, Evidence]]:
    return [(number, cited[number - 1]) for number in numbers]


@register.filter
def quoted_in(item: Evidence, run: Run) -> str:
    spans = (entry["spans"] for entry in run.highlights.get("evidence", []) if entry["id"] == item.pk)
    return marked(item.quote, next(spans, []))

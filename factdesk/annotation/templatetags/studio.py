"""Charts, figures and guidelines for the studio's pages. Charts are SVG, because the CSP allows no inline style."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from factdesk.annotation.vocabulary import Answer, Status

register = template.Library()

# With no raw HTML and no images. It refuses links to scripts by itself.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
TONES = {
    Answer.SUPPORTS: "supports",
    Answer.REFUTES: "refutes",
    **dict.fromkeys([Answer.BOTH, Status.DISPUTED, Status.FLAGGED], "conflict"),
    Status.OPEN: "pending",
}
NAMES = dict([*Answer.choices, *Status.choices])


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(MARKDOWN.render(text))


@register.filter
def share(value: float | None) -> str:
    return "–" if value is None else f"{value:.1%}".replace(".0%", "%")


@register.filter
def duration(seconds: float | None) -> str:
    if not isinstance(seconds, int | float):
        return "–"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


@register.filter
def day_labels(counts: Mapping[str, int]) -> dict[str, int]:
    return {str(date.fromisoformat(day).day): count for day, count in counts.items()}


@register.filter
def total(counts: Mapping[str, int]) -> int:
    return sum(counts.values())


@register.inclusion_tag("annotation/parts/stance.html")
def stance(value: str) -> dict[str, str]:
    """An answer or a status, with its icon."""
    return {"tone": TONES.get(value, "unsettled"), "name": NAMES.get(value, "No answer")}  # type: ignore[call-overload]


@register.simple_tag
def bar(part: float | None, whole: float = 1, tone: str = "") -> SafeString:
    width = 100 * (part or 0) / whole if whole else 0
    picture = '<svg class="bar {}" aria-hidden="true"><rect width="{}%" height="100%"/></svg>'
    return format_html(picture, TONES.get(tone, ""), f"{width:.1f}")  # type: ignore[call-overload]


@register.inclusion_tag("annotation/parts/columns.html")
def columns(counts: Mapping[str, int], caption: str) -> dict[str, Any]:
    most = max(counts.values(), default=0) or 1
    return {"caption": caption, "columns": [(name, n, f"{100 * n / most:.1f}") for name, n in counts.items()]}

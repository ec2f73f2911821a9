"""Template tags that every page may use without loading them."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.filter
def percent(share: float) -> str:
    """Never 0% or 100%: a model is not that sure."""
    return "<1%" if share < 0.005 else f"{min(share, 0.99):.0%}"


@register.filter
def in_section(path: str, sections: str) -> bool:
    return path.split("/")[1] in sections.split()

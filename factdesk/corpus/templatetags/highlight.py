import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from ml.retrieval.terms import WORD, terms

register = template.Library()
WORDS_AND_GAPS = re.compile(f"({WORD.pattern})")


@register.filter
def highlight(text: str, query: str) -> SafeString:
    """Marks the words that the search matched, in any of their forms."""
    wanted = terms(query)
    pieces = WORDS_AND_GAPS.split(text)
    return format_html_join(
        "", "{}", ([format_html("<mark>{}</mark>", piece) if terms(piece) & wanted else piece] for piece in pieces)
    )

from django import template

from factdesk.checks.models import Run
from factdesk.checks.wording import CONFLICT, WORDS, Words
from ml.labels import Label

register = template.Library()


@register.filter
def words(label: str) -> Words:
    return WORDS[Label(label)]


@register.filter
def run_words(run: Run) -> Words:
    return CONFLICT if run.conflicting else words(run.label)

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Shows a shared function's refusal on the form, which keeps what was typed."""
    try:
        yield
    except ValidationError as error:
        form.add_error(None, error)


def attempt(form: BaseForm, action: Callable[..., object], *arguments: object) -> list[str]:
    """Calls the action with the form's values, and gives back whatever either of them refused."""
    if form.is_valid():
        with refusals_on(form):
            action(*arguments, **form.cleaned_data)
    return [str(message) for errors in form.errors.values() for message in errors]


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """The same, for an action that is a button alone."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))


def draft_saved(request: HttpRequest, name: str) -> None:
    """Tells the next page to forget the browser's copy of the form with this `data-draft`."""
    messages.info(request, name, extra_tags="draft")

import sys
from argparse import ArgumentTypeError
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm


class DeskCommand(BaseCommand):
    """Reports a shared function's refusal as one line, and skips checks that only the server needs."""

    requires_system_checks: Any = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None


def progress(description: str, total: int | None = None, unit: str = "") -> "tqdm[Any]":
    """Redrawn quickly on a terminal, and seldom in a log."""
    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(desc=description, total=total, unit=unit, unit_scale=unit == "B", mininterval=interval, delay=0.5)


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text} is not a whole number")
    return int(text)


def positive_number(text: str) -> int:
    if not whole_number(text):
        raise ArgumentTypeError("it must be at least 1")
    return int(text)

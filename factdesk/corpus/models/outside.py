import re
from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

EDITION = r"[a-z]{2,12}(?:-[a-z]{1,12}){0,2}"
ADDRESS = r"https?://[^\s/?#@]+(?:/[^\s?#]*)?"
HOST = r"(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d{1,5})?"


def check_each(words: str, pattern: str, expected: str) -> None:
    for word in words.replace(",", " ").split():
        if not re.fullmatch(pattern, word):
            raise ValidationError(f'"{word}" is not {expected}.')


def check_editions(words: str) -> None:
    check_each(words, f"{EDITION}|{ADDRESS}", "a language code such as fr, or the address of a wiki's api.php")


def check_hosts(words: str) -> None:
    check_each(words, HOST, "a host such as intranet.example or intranet.example:8080")


class OutsideSettings(models.Model):
    """What the desk may reach beyond this machine. There is one row, or none while the defaults stand."""

    wikipedias = models.CharField(
        "Wikipedia editions",
        max_length=1000,
        default="en",
        blank=True,
        validators=[check_editions],
        help_text="Language codes such as en or fr, or the api.php address of any MediaWiki. Empty switches it off.",
    )
    searxng_url = models.CharField(
        "SearXNG address",
        max_length=500,
        blank=True,
        validators=[RegexValidator(rf"^{ADDRESS}\Z", "Enter an address that starts with http:// or https://.")],
        help_text="Its settings must list json under search.formats.",
    )
    brave_key = models.CharField(
        "Brave Search key", max_length=200, blank=True, validators=[RegexValidator(r"^[!-~]+\Z", "That is not a key.")]
    )
    contact = models.EmailField(
        "Contact address", blank=True, help_text="Sent to Wikipedia, which asks programs to say who runs them."
    )
    automatic = models.CharField(
        "Search automatically",
        blank=True,
        help_text="Sends every new claim that is not confidential to this service, without anyone clicking.",
    )
    allowed_hosts = models.CharField(
        "Private hosts that may be fetched",
        max_length=2000,
        blank=True,
        validators=[check_hosts],
        help_text="Pages on your own network are refused unless their host, or host:port, is listed here.",
    )

    def __str__(self) -> str:
        return "Outside settings"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @property
    def editions(self) -> list[str]:
        return self.wikipedias.replace(",", " ").split()

    @property
    def hosts(self) -> frozenset[str]:
        return frozenset(self.allowed_hosts.lower().replace(",", " ").split())

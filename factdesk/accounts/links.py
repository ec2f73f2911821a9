"""One-time links: how the first admin, an invited person and a forgotten password all get in."""

from datetime import timedelta

from axes.utils import reset as forget_failed_logins
from django.db import transaction
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from factdesk.accounts.models import OneTimeLink, User, fingerprint

LIFETIME = timedelta(days=7)


@transaction.atomic
def new_link(user: User | None) -> str:
    """The link's path. Any earlier link for the same person stops working."""
    OneTimeLink.objects.filter(user=user).delete()
    _, secret = OneTimeLink.issue(user=user, expires=timezone.now() + LIFETIME)
    return reverse("welcome", args=[secret])


def setup_link() -> str | None:
    return None if User.objects.exists() else new_link(None)


def find_link(secret: str) -> OneTimeLink | None:
    links = OneTimeLink.objects.filter(fingerprint=fingerprint(secret), expires__gt=timezone.now())
    return links.exclude(user__is_active=False).first()


@transaction.atomic
def use_link(link: OneTimeLink, user: User, password: str) -> None:
    # Of two submissions at once, only one gets to delete the row.
    if not link.delete()[0]:
        raise Http404
    user.set_password(password)
    user.save()
    forget_failed_logins(username=user.email)

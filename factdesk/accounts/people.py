"""What an admin does to people. Pages, the API and commands all come through here."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.accounts.links import new_link
from factdesk.accounts.models import OneTimeLink, User


@transaction.atomic
def invite(email: str, name: str, roles: list[str]) -> tuple[User, str]:
    """The person, and the path of the link that lets them choose a password."""
    user = User(email=User.normalize_username(email), name=name, roles=roles)
    user.set_unusable_password()
    user.full_clean()
    user.save()
    return user, new_link(user)


@transaction.atomic
def update_person(pk: int, **changes: Any) -> User:
    # Locked, so that two admins cannot each demote the other at the same moment.
    admins = list(User.objects.active_admins().select_for_update().order_by("pk"))
    user = User.objects.select_for_update().get(pk=pk)
    for name, value in changes.items():
        setattr(user, name, value)
    user.full_clean()
    user.save()
    if admins and not User.objects.active_admins().exists():
        raise ValidationError("This is the only admin. Make someone else an admin first.")
    if not user.is_active:
        user.tokens.all().delete()
        OneTimeLink.objects.filter(user=user).delete()
    return user


@transaction.atomic
def reset_password(user: User, *, by: User | None = None) -> str:
    """The old password, and every session and token, stop working at once: it may have been stolen."""
    if not user.is_active:
        raise ValidationError(f"{user} is deactivated. Reactivate them first.")
    if user == by:
        raise ValidationError("Change your own password on your account page.")
    user.set_unusable_password()
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    return new_link(user)

import hashlib
import secrets
from collections.abc import Iterable
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower

from factdesk.accounts.roles import DESK, Role


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=User.normalize_username(username or ""))

    def addressed(self, email: str) -> "User":
        try:
            return self.get_by_natural_key(email)
        except User.DoesNotExist:
            raise ValidationError(f"Nobody has the e-mail address {email}.") from None

    def on_desk(self) -> "models.QuerySet[User]":
        return self.filter(is_active=True, roles__overlap=DESK)

    def active_admins(self) -> "models.QuerySet[User]":
        """Someone who has not yet accepted an invitation cannot stand in for the last admin."""
        return self.filter(is_active=True, roles__contains=[Role.ADMIN]).exclude(password__startswith="!")


class User(AbstractBaseUser):
    """Never deleted, only deactivated, so that their verdicts keep their author."""

    email = models.EmailField("e-mail address", unique=True)
    name = models.CharField(max_length=150)
    roles = ArrayField(models.CharField(choices=Role))
    is_active = models.BooleanField(default=True)
    created = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        verbose_name = "person"
        ordering = [Lower("name"), "pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return super().normalize_username(username).strip().lower()

    def has_role(self, roles: Iterable[Role]) -> bool:
        return any(role in self.roles for role in roles)

    @property
    def is_admin(self) -> bool:
        return Role.ADMIN in self.roles

    @property
    def is_editor(self) -> bool:
        return Role.EDITOR in self.roles

    @property
    def is_annotator(self) -> bool:
        return Role.ANNOTATOR in self.roles

    @property
    def on_desk(self) -> bool:
        return self.has_role(DESK)


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Credential(models.Model):
    """Only a hash is kept, so that a copy of the database opens nothing."""

    fingerprint = models.CharField(unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, **fields: Any) -> tuple[Self, str]:
        secret = secrets.token_hex(24)
        credential = cls(fingerprint=fingerprint(secret), **fields)
        credential.save()
        return credential, secret


class OneTimeLink(Credential):
    """Lets its holder set a password. One with no person creates the first admin."""

    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link for {self.user or 'the first admin'}"


class ApiToken(Credential):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    last_used = models.DateField(null=True)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

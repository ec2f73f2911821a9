"""The API's side of access control: tokens in place of sessions, and the same roles."""

from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from factdesk.accounts.models import ApiToken, User, fingerprint


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in {"bearer", "token"}:
            return None
        tokens = ApiToken.objects.filter(fingerprint=fingerprint(secret.strip()), user__is_active=True)
        token = tokens.select_related("user").first()
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        if token.last_used != timezone.localdate():
            ApiToken.objects.filter(pk=token.pk).update(last_used=timezone.localdate())
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class HasAccess(BasePermission):
    message = "Your roles do not allow this."

    def has_permission(self, request: Request, view: Any) -> bool:
        handler = getattr(view, (request.method or "").lower(), None)
        roles = getattr(handler, "access", None) or getattr(view, "access", ())
        return isinstance(request.user, User) and request.user.has_role(roles)


def caller(request: Request) -> User:
    """`HasAccess` has already turned away anyone who is not a person."""
    assert isinstance(request.user, User)
    return request.user


class VisibleRows:
    """For a viewset whose model has `visible_to`: a restricted row is simply not there."""

    queryset: Any
    request: Any

    def get_queryset(self) -> Any:
        # The schema is drawn up with no caller.
        if getattr(self, "swagger_fake_view", False):
            return self.queryset.none()
        return self.queryset.visible_to(caller(self.request))

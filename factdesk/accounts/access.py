"""Every URL is closed until its view says who may open it, with `allow` or `public`."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from factdesk.accounts.models import User
from factdesk.accounts.roles import Role

View = TypeVar("View", bound=Callable[..., Any])

PUBLIC = "public"


class SignedInRequest(HttpRequest):
    """What a view behind `allow` receives."""

    user: User
    htmx: HtmxDetails


def allow(*roles: Role) -> Callable[[View], View]:
    """For a page's function, an API view's class, or one action of that class."""
    return lambda view: marked(view, roles)


def public(view: View) -> View:
    return marked(view, PUBLIC)


def marked(view: Any, access: object) -> Any:
    view.access = access
    return view


class AccessMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponseBase | None:
        access = getattr(view, "access", ())
        # API views check tokens, not sessions, in `HasAccess`.
        if access == PUBLIC or (not access and hasattr(getattr(view, "cls", None), "access")):
            return None
        if not isinstance(request.user, User):
            return sign_in_first(request)
        if not request.user.has_role(access):
            raise PermissionDenied
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Unpublished work must not stay in a proxy, or in a shared computer's cache.
        add_never_cache_headers(response)
        return response


def sign_in_first(request: HttpRequest) -> HttpResponseBase:
    htmx = HtmxDetails(request)
    if htmx:
        # Otherwise the sign-in page would be swapped into a corner of the current one.
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
    return redirect_to_login(
        request.get_full_path() if request.method == "GET" else request.headers.get("Referer", "/")
    )

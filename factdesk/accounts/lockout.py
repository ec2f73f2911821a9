from collections.abc import Mapping

from django.http import HttpRequest

from factdesk.accounts.models import User
from factdesk.common.text import tidy


def account_name(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Spelt as sign-in spells it, or each change of case would earn five more guesses."""
    typed = (credentials or request.POST).get("username") or ""
    return User.normalize_username(tidy(typed))[:254]

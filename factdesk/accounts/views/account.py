"""A person's own password and API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.forms import ChangePasswordForm, TokenForm
from factdesk.accounts.models import ApiToken
from factdesk.accounts.roles import Role


def show_account(request: SignedInRequest, **context: object) -> HttpResponse:
    forms = {"password_form": ChangePasswordForm(request.user), "token_form": TokenForm()}
    return render(request, "accounts/account.html", forms | context)


@allow(*Role)
def account(request: SignedInRequest) -> HttpResponse:
    form = ChangePasswordForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and your other sessions are signed out.")
        return redirect("account")
    return show_account(request, password_form=form)


@allow(*Role)
@require_POST
def create_token(request: SignedInRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return show_account(request, token_form=form)
    _, secret = ApiToken.issue(user=request.user, **form.cleaned_data)
    return show_account(request, secret=secret)


@allow(*Role)
@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=pk).delete()
    messages.success(request, "The token is revoked.")
    return redirect("account")

"""Getting in and out."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from factdesk.accounts import links
from factdesk.accounts.access import public
from factdesk.accounts.forms import ChoosePasswordForm, FirstAdminForm, SignInForm
from factdesk.accounts.models import User
from factdesk.accounts.roles import Role

sign_in = public(
    LoginView.as_view(
        template_name="accounts/sign_in.html",
        form_class=SignInForm,
        extra_context={"has_people": lambda: User.objects.exists()},
    )
)
sign_out = public(LogoutView.as_view())


@public
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.find_link(secret)
    if link is None:
        return render(request, "accounts/link_expired.html", status=404)
    # The first admin may well be the whole desk, so they can check claims too.
    user = link.user or User(roles=[Role.JOURNALIST, Role.EDITOR, Role.ADMIN])
    form = (ChoosePasswordForm if link.user else FirstAdminForm)(user, request.POST or None)
    if form.is_valid():
        links.use_link(link, user, form.cleaned_data["new_password1"])
        login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])
        return redirect("home")
    return render(request, "accounts/welcome.html", {"form": form, "person": link.user})

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import Role
from factdesk.common.forms import refusals_on
from factdesk.corpus.forms import OutsideForm
from factdesk.corpus.models import OutsideSettings
from factdesk.corpus.outside.services import save_settings


@allow(Role.ADMIN)
def outside_settings(request: SignedInRequest) -> HttpResponse:
    form = OutsideForm(request.POST or None, instance=OutsideSettings.current())
    if form.is_valid():
        with refusals_on(form):
            save_settings(**form.changes())
            messages.success(request, "The settings are saved.")
            return redirect("outside_settings")
    return render(request, "corpus/outside_settings.html", {"form": form})

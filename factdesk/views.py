"""The few pages that belong to no app."""

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from factdesk.accounts.access import SignedInRequest, allow, public
from factdesk.accounts.roles import Role


@allow(*Role)
def home(request: SignedInRequest) -> HttpResponse:
    return redirect("claims" if request.user.on_desk else "people" if request.user.is_admin else "projects")


@allow(*Role)
def api_docs(request: SignedInRequest) -> HttpResponse:
    return render(request, "api_docs.html")


@public
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database is not answering.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")

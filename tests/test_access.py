"""Every URL, with every role and every method. A URL that is not listed here fails the test."""

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, path, reverse
from rest_framework.response import Response
from rest_framework.views import APIView

from factdesk.accounts.models import ApiToken
from factdesk.corpus.uploads import upload

ANYONE = {"anonymous", "journalist", "editor", "annotator", "admin"}
SIGNED_IN = ANYONE - {"anonymous"}
DESK = {"journalist", "editor"}
EDITOR = {"editor"}
ADMIN = {"admin"}

# Name: who may open it, and whose id goes in the address.
URLS = {
    "healthz": (ANYONE,),
    "login": (ANYONE,),
    "logout": (ANYONE,),
    "welcome": (ANYONE, "person"),
    "home": (SIGNED_IN,),
    "account": (SIGNED_IN,),
    "create_token": (SIGNED_IN,),
    "revoke_token": (SIGNED_IN, "token"),
    "people": (ADMIN,),
    "invite": (ADMIN,),
    "person": (ADMIN, "person"),
    "reset_password": (ADMIN, "person"),
    "deactivate": (ADMIN, "person"),
    "reactivate": (ADMIN, "person"),
    "search": (DESK,),
    "reader": (DESK, "version"),
    "sentence_context": (DESK, "sentence"),
    "collections": (DESK,),
    "collection": (DESK, "collection"),
    "remove_collection": (EDITOR, "collection"),
    "upload_progress": (DESK, "collection"),
    "cancel_upload": (DESK, "upload"),
    "new_version": (DESK, "document"),
    "claims": (DESK,),
    "claim": (DESK, "claim"),
    "edit_claim": (DESK, "claim"),
    "delete_claim": (DESK, "claim"),
    "result": (DESK, "claim"),
    "run_again": (DESK, "claim"),
    "find_evidence": (DESK, "claim"),
    "add_evidence": (DESK, "claim"),
    "decide": (DESK, "evidence"),
    "remove_demo": (EDITOR | ADMIN,),
    "api-docs": (SIGNED_IN,),
    "api-schema": (SIGNED_IN,),
    "api-predict": (DESK,),
    "api-search": (DESK,),
    "api-claim-list": (DESK,),
    "api-claim-detail": (DESK, "claim"),
    "api-claim-runs": (DESK, "claim"),
    "api-claim-evidence": (DESK, "claim"),
    "api-claim-decision": (DESK, "claim", "evidence"),
    "api-claim-verdicts": (DESK, "claim"),
    "api-collection-list": (DESK,),
    "api-collection-detail": (DESK, "collection"),
    "api-collection-documents": (DESK, "collection"),
    "api-version-detail": (DESK, "version"),
    "api-version-sentences": (DESK, "version"),
    "api-upload-list": (DESK,),
    "api-upload-detail": (DESK, "upload"),
    "api-upload-cancel": (DESK, "upload"),
    "api-person-list": (ADMIN,),
    "api-person-detail": (ADMIN, "person"),
    "api-person-reset": (ADMIN, "person"),
    "api-person-me": (SIGNED_IN,),
}
NARROWER = {("api-collection-detail", "delete"): EDITOR}


def patterns(resolver):
    for entry in resolver.url_patterns:
        yield from patterns(entry) if isinstance(entry, URLResolver) else [entry]


def methods(view):
    if not hasattr(view, "cls"):
        return ["get", "post"]
    return [m for m in ["get", "post", "put", "patch", "delete"] if m in getattr(view, "actions", dir(view.cls))]


@pytest.fixture
def rows(check, papers, journalist, colleague):
    claim = check("Ines Farrow is a cellist.")
    evidence = claim.evidence.first()
    return {
        "person": colleague,
        "token": ApiToken.issue(user=colleague, name="theirs")[0],
        "collection": papers,
        "claim": claim,
        "evidence": evidence,
        "sentence": evidence.sentence,
        "version": evidence.sentence.version,
        "document": evidence.sentence.version.document,
        "upload": upload(papers, ContentFile(b"Words.", "a.txt"), journalist),
    }


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_url_with_every_role(role, request, rows, browse, api):
    user = None if role == "anonymous" else request.getfixturevalue(role)
    found = list(patterns(get_resolver()))
    assert sorted(pattern.name for pattern in found) == sorted(URLS)
    wrong = []
    for pattern in found:
        allowed, *arguments = URLS[pattern.name]
        url = reverse(pattern.name, args=[rows[name].pk for name in arguments])
        for method in methods(pattern.callback):
            with transaction.atomic():
                client = api(user) if hasattr(pattern.callback, "cls") else browse(user)
                response = getattr(client, method)(url)
                transaction.set_rollback(True)
            refused = response.status_code in (401, 403) or "/login/?next=" in response.get("Location", "")
            if refused == (role in NARROWER.get((pattern.name, method), allowed)) or response.status_code >= 500:
                wrong.append((method, url, response.status_code))
    assert wrong == []


class ForgottenView(APIView):
    def get(self, request):
        return Response("secret")


urlpatterns = [
    path("page/", lambda request: HttpResponse("secret")),
    path("api/", ForgottenView.as_view()),
    *get_resolver("factdesk.urls").url_patterns,
]


@pytest.mark.urls(__name__)
def test_a_view_that_forgets_to_say_is_closed_to_all(admin, browse, api):
    admin.roles = ["journalist", "editor", "annotator", "admin"]
    admin.save()
    assert browse(admin).get("/page/").status_code == 403
    assert browse(admin).get("/api/").status_code == 403
    assert api(admin).get("/api/").status_code == 302


def test_a_session_does_not_open_the_api_nor_a_token_the_pages(journalist, browse, api):
    assert browse(journalist).get("/api/claims/").status_code == 401
    assert api(journalist).get("/claims/").status_code == 302


def test_pages_carry_a_strict_policy_and_are_not_cached(journalist, browse, settings):
    response = browse(journalist).get("/claims/")
    policy = response["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "no-store" in response["Cache-Control"]
    assert (settings.HOME / "secret-key").stat().st_mode & 0o077 == 0


def test_an_expired_session_sends_the_whole_page_to_sign_in(db, client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/claims/4/"}
    assert client.get("/claims/4/result/", headers=headers)["HX-Redirect"] == "/login/?next=/claims/4/"

"""Every URL, with every role and every method. A URL that is not listed here fails the test."""

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, path, reverse
from rest_framework.response import Response
from rest_framework.views import APIView

from factdesk.accounts.models import ApiToken
from factdesk.annotation.importing.uploads import add_upload
from factdesk.annotation.leasing import next_tasks
from factdesk.annotation.projects import create_project
from factdesk.checks.claims import record_verdict, submit_claim
from factdesk.checks.sourcing import attach
from factdesk.corpus.collections import update_collection
from factdesk.corpus.intakes import add_sources
from factdesk.corpus.models import Collection
from tests.files import pdf, png

ANYONE = {"anonymous", "journalist", "editor", "annotator", "admin"}
SIGNED_IN = ANYONE - {"anonymous"}
DESK = {"journalist", "editor"}
EDITOR = {"editor"}
ADMIN = {"admin"}
STUDIO = {"annotator", "admin"}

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
    "edit_collection": (DESK, "collection"),
    "add_sources": (DESK, "collection"),
    "intake_progress": (DESK, "collection"),
    "cancel_intake": (DESK, "intake"),
    "edit_details": (DESK, "version"),
    "new_version": (DESK, "version"),
    "original": (DESK, "version"),
    "images": (DESK,),
    "image": (DESK, "image"),
    "image_file": (DESK, "image"),
    "thumbnail": (DESK, "image"),
    "claim_images": (DESK, "claim"),
    "delete_document": (DESK, "version"),
    "purge_document": (ADMIN, "version"),
    "outside_settings": (ADMIN,),
    "attach": (DESK, "claim"),
    "search_outside": (DESK, "claim"),
    "attachments": (DESK, "attachments"),
    "claims": (DESK,),
    "claim": (DESK, "claim"),
    "edit_claim": (DESK, "claim"),
    "delete_claim": (DESK, "claim"),
    "result": (DESK, "claim"),
    "run_again": (DESK, "claim"),
    "highlight": (DESK, "claim"),
    "correction": (DESK, "claim"),
    "summary": (DESK, "claim"),
    "find_evidence": (DESK, "claim"),
    "add_evidence": (DESK, "claim"),
    "decide": (DESK, "evidence"),
    "remove_demo": (EDITOR | ADMIN,),
    "projects": (STUDIO,),
    "project_write": (STUDIO, "project"),
    "project_label": (STUDIO, "project"),
    **dict.fromkeys(
        [
            *("project", "project_quality", "project_settings", "project_delete", "project_team", "project_add"),
            *("project_export", "project_claims", "project_adjudicate", "api-project-detail", "api-project-members"),
            *("api-project-sample", "api-project-imports", "api-project-export", "api-project-quality"),
            "api-project-claims",
        ],
        (ADMIN, "project"),
    ),
    "project_member": (ADMIN, "project", "member"),
    "project_cancel": (ADMIN, "project", "upload"),
    "project_claim": (ADMIN, "project", "item"),
    "project_lesson": (ADMIN, "project", "item"),
    "api-project-list": (ADMIN,),
    "api-project-member": (ADMIN, "project", "member"),
    "api-project-claim": (ADMIN, "project", "item"),
    "api-work-next": (STUDIO, "project"),
    "api-work-search": (STUDIO, "project"),
    "api-work-page": (STUDIO, "project", "version"),
    **{f"api-task-{action}": (STUDIO, "task") for action in ("draft", "submit", "undo", "release")},
    "api-docs": (SIGNED_IN,),
    "api-schema": (SIGNED_IN,),
    "api-predict": (DESK,),
    "api-search": (DESK,),
    "api-claim-list": (DESK,),
    "api-claim-detail": (DESK, "claim"),
    "api-claim-runs": (DESK, "claim"),
    "api-claim-highlights": (DESK, "claim"),
    "api-claim-evidence": (DESK, "claim"),
    "api-claim-decision": (DESK, "claim", "evidence"),
    "api-claim-corrections": (DESK, "claim"),
    "api-claim-summary": (DESK, "claim"),
    "api-claim-verdicts": (DESK, "claim"),
    "api-collection-list": (DESK,),
    "api-collection-detail": (DESK, "collection"),
    "api-collection-documents": (DESK, "collection"),
    "api-version-detail": (DESK, "version"),
    "api-version-sentences": (DESK, "version"),
    "api-version-original": (DESK, "version"),
    "api-version-images": (DESK, "version"),
    "api-version-image": (DESK, "version", "image"),
    "api-image-detail": (DESK, "image"),
    "api-image-thumbnail": (DESK, "image"),
    "api-image-search": (DESK,),
    "api-claim-images": (DESK, "claim"),
    "api-version-replace": (DESK, "version"),
    "api-version-claims": (DESK, "version"),
    "api-version-purge": (ADMIN, "version"),
    "api-collection-sources": (DESK, "collection"),
    "api-claim-sources": (DESK, "claim"),
    "api-claim-search": (DESK, "claim"),
    "api-intake-list": (DESK,),
    "api-intake-detail": (DESK, "intake"),
    "api-intake-cancel": (DESK, "intake"),
    "api-outside-services": (DESK,),
    "api-outside-settings": (ADMIN,),
    "api-person-list": (ADMIN,),
    "api-person-detail": (ADMIN, "person"),
    "api-person-reset": (ADMIN, "person"),
    "api-person-me": (SIGNED_IN,),
}
# The rows are a colleague's, and the claim has a verdict.
NARROWER = {
    ("api-collection-detail", "delete"): EDITOR,
    ("api-collection-detail", "patch"): EDITOR,
    ("api-claim-detail", "delete"): EDITOR,
    ("delete_claim", "post"): EDITOR,
    ("projects", "post"): ADMIN,
}


def patterns(resolver):
    for entry in resolver.url_patterns:
        yield from patterns(entry) if isinstance(entry, URLResolver) else [entry]


def methods(view):
    if not hasattr(view, "cls"):
        return ["get", "post"]
    return [m for m in ["get", "post", "put", "patch", "delete"] if m in getattr(view, "actions", dir(view.cls))]


@pytest.fixture
def rows(ingest, work, journalist, colleague, admin, site):
    """One of everything, made by the colleague. All of it carries the word Zanzibar."""
    papers = ingest(
        {"leak.pdf": pdf(["The Zanzibar memo says the depot will close.", png(), "Zanzibar map."])}, "Zanzibar"
    )
    claim = submit_claim(colleague, "The Zanzibar depot will close.", [papers], claimant="Zanzibar")
    attach(claim, colleague, title="Zanzibar notes", text="The depot in Zanzibar is old.")
    work()
    record_verdict(claim, colleague, "SUPPORTS", "Told in Zanzibar.")
    evidence = claim.evidence.get(quote__contains="memo")
    project = create_project("Zanzibar set", papers, has_practice=False)
    upload = add_upload(project, ContentFile(b"claim\nThe Zanzibar depot will close.", "Zanzibar.csv"))
    work()
    member = project.members.create(user=admin)
    return {
        "project": project,
        "member": member,
        "upload": upload,
        "item": project.claims.get(),
        "task": next_tasks(member, "label")[0],
        "person": colleague,
        "token": ApiToken.issue(user=colleague, name="theirs")[0],
        "collection": papers,
        "claim": claim,
        "attachments": claim.attachments,
        "evidence": evidence,
        "sentence": evidence.sentence,
        "version": evidence.sentence.version,
        "image": evidence.sentence.version.images.get(),
        "intake": add_sources(papers, colleague, files=[ContentFile(b"Words.", "Zanzibar.txt")])[0],
    }


@pytest.fixture
def visit(rows, browse, api):
    """Every URL by every method, each undone before the next."""

    def everywhere(user, query=""):
        found = list(patterns(get_resolver()))
        assert sorted(pattern.name for pattern in found) == sorted(URLS)
        for pattern in found:
            url = reverse(pattern.name, args=[rows[name].pk for name in URLS[pattern.name][1:]])
            for method in methods(pattern.callback):
                with transaction.atomic():
                    client = api(user) if hasattr(pattern.callback, "cls") else browse(user)
                    response = getattr(client, method)(url + query)
                    transaction.set_rollback(True)
                yield pattern.name, method, response

    return everywhere


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_url_with_every_role(role, request, visit):
    wrong = []
    for name, method, response in visit(None if role == "anonymous" else request.getfixturevalue(role)):
        refused = response.status_code in (401, 403) or "/login/?next=" in response.get("Location", "")
        if refused == (role in NARROWER.get((name, method), URLS[name][0])) or response.status_code >= 500:
            wrong.append((name, method, response.status_code))
    assert wrong == []


@pytest.mark.parametrize("query", ["", "?q=depot+map"])
def test_restricted_material_shows_at_no_url_even_to_an_editor_and_admin(rows, visit, admin, colleague, query):
    admin.roles = ["editor", "admin"]
    admin.save()
    assert sum(b"Zanzibar" in response.getvalue() for _, _, response in visit(admin, query)) > 20
    Collection.objects.filter(name="Zanzibar").update(created_by=colleague)
    update_collection(rows["collection"], colleague, restricted=True)
    for name, method, response in visit(admin, query):
        assert b"Zanzibar" not in response.getvalue(), (name, method)
        if set(URLS[name][1:]) - {"person", "token"}:
            assert response.status_code in (404, 405), (name, method)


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

from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from factdesk.accounts.models import OneTimeLink, User
from tests.samples import PASSWORD

NEW = {"name": "Nia", "email": "nia@example.org", "roles": ["journalist", "annotator"]}
CHOICE = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def test_an_invited_person_chooses_a_password_and_has_their_roles(admin, browse, client):
    link = browse(admin).post("/people/invite/", NEW).context["link"]
    assert link.split("/")[-2] not in str(list(OneTimeLink.objects.values()))
    client.post(link, CHOICE)
    assert (client.get("/claims/").status_code, client.get("/people/").status_code) == (200, 403)
    assert User.objects.get(name="Nia").roles == ["journalist", "annotator"]


def test_an_invitation_expires(admin, api, client):
    link = api(admin).post("/api/people/", NEW).json()["link"]
    OneTimeLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.post(link, CHOICE).status_code == 404


def test_an_address_is_used_once_in_any_case(admin, journalist, browse, api):
    again = NEW | {"email": "JO@example.org"}
    assert "already exists" in browse(admin).post("/people/invite/", again).text
    assert api(admin).post("/api/people/", again).status_code == 400


def test_deactivating_ends_sessions_and_tokens(admin, journalist, browse, api):
    session, program = browse(journalist), api(journalist)
    browse(admin).post(f"/people/{journalist.pk}/deactivate/")
    assert (session.get("/claims/").status_code, program.get("/api/claims/").status_code) == (302, 401)


def test_a_reset_ends_the_old_password_sessions_and_tokens(admin, journalist, browse, api, client):
    session, program = browse(journalist), api(journalist)
    browse(admin).post(f"/people/{journalist.pk}/reset/")
    assert (session.get("/claims/").status_code, program.get("/api/claims/").status_code) == (302, 401)
    assert client.post("/login/", {"username": journalist.email, "password": PASSWORD}).status_code == 200


def test_the_last_admin_stays_one(admin, browse, api):
    api(admin).post("/api/people/", NEW | {"roles": ["admin"]})
    response = browse(admin).post(f"/people/{admin.pk}/", {"name": "Ada", "email": admin.email, "roles": ["editor"]})
    assert "only admin" in response.text
    assert api(admin).patch(f"/api/people/{admin.pk}/", {"is_active": False}).status_code == 400
    admin.refresh_from_db()
    assert (admin.roles, admin.is_active) == (["admin"], True)


def test_a_locked_out_admin_gets_a_link_from_the_terminal(admin, client, capsys):
    call_command("reset_password", "ADA@example.org")
    client.post(capsys.readouterr().out.strip(), CHOICE)
    assert client.get("/people/").status_code == 200

from factdesk.accounts.links import setup_link
from factdesk.accounts.models import User
from tests.samples import PASSWORD

DETAILS = {"name": "Ada", "email": "Ada@Example.org", "new_password1": PASSWORD, "new_password2": PASSWORD}


def test_the_link_creates_an_admin_who_can_check_claims_and_works_once(db, client, browse):
    link = setup_link()
    assert client.post(link, DETAILS, follow=True).redirect_chain[-1][0] == "/claims/"
    user = User.objects.get()
    assert (user.email, user.is_admin, user.on_desk) == ("ada@example.org", True, True)
    assert browse(None).post(link, DETAILS | {"email": "eve@example.org"}).status_code == 404
    assert setup_link() is None


def test_a_new_start_replaces_the_link(db, client):
    first, second = setup_link(), setup_link()
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)


def test_a_weak_password_is_refused_and_the_link_still_works(db, client):
    link = setup_link()
    response = client.post(link, DETAILS | {"new_password1": "password123", "new_password2": "password123"})
    assert "too common" in response.text
    assert client.post(link, DETAILS).status_code == 302

from factdesk.accounts.people import reset_password
from tests.samples import PASSWORD


def sign_in(client, email, password=PASSWORD, **extra):
    return client.post("/login/", {"username": email, "password": password}, **extra)


def test_the_address_may_be_in_any_case(journalist, client):
    assert sign_in(client, " JO@example.ORG ").status_code == 302


def test_five_wrong_passwords_lock_the_account_however_it_is_spelt_and_from_anywhere(journalist, colleague, client):
    for n, email in enumerate(
        ["jo@example.org", "Jo@example.org", "JO@example.org", "ｊo@example.org", "jO@example.org"]
    ):
        sign_in(client, email, "wrong", REMOTE_ADDR=f"192.0.2.{n}")
    response = sign_in(client, "jo@example.org")
    assert response.status_code == 429
    assert "locked for 15 minutes" in response.text
    assert sign_in(client, colleague.email).status_code == 302


def test_a_password_link_ends_the_lock(journalist, client, browse):
    for _ in range(5):
        sign_in(client, journalist.email, "wrong")
    client.post(reset_password(journalist), {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert sign_in(browse(None), journalist.email).status_code == 302


def test_odd_input_is_only_a_failed_sign_in(db, client):
    for email in ["a\0b@example.org", "x" * 5000, "", "' OR 1=1 --"]:
        assert sign_in(client, email).status_code == 200


def test_sign_in_does_not_lead_off_the_site(journalist, client):
    response = client.post("/login/", {"username": journalist.email, "password": PASSWORD, "next": "//example.com/"})
    assert response.url == "/"

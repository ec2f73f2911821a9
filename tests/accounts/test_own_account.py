from tests.samples import PASSWORD


def test_a_token_is_shown_once_and_can_be_revoked_only_by_its_owner(journalist, colleague, browse, client):
    owner = browse(journalist)
    secret = owner.post("/account/tokens/", {"name": "Script"}).context["secret"]
    header = {"Authorization": f"Bearer {secret}"}
    assert secret not in owner.get("/account/").text
    revoke = f"/account/tokens/{journalist.tokens.get().pk}/revoke/"
    assert browse(colleague).post(revoke).status_code == 404
    assert client.get("/api/people/me/", headers=header).json()["email"] == journalist.email
    owner.post(revoke)
    assert client.get("/api/people/me/", headers=header).status_code == 401


def test_changing_the_password_signs_out_the_other_sessions(journalist, browse):
    here, elsewhere = browse(journalist), browse(journalist)
    new = "nine louder lanterns"
    here.post("/account/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert (here.get("/claims/").status_code, elsewhere.get("/claims/").status_code) == (200, 302)

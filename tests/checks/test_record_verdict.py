import pytest

from factdesk.checks.models import Claim


@pytest.fixture
def claim(check):
    return check("Ines Farrow is a cellist.")


def test_a_verdict_is_kept_apart_from_the_suggestion_with_its_evidence(claim, journalist, browse):
    client, quoted = browse(journalist), claim.evidence.first()
    client.post(f"/evidence/{quoted.pk}/", {"decision": "accepted"})
    page = client.post(claim.get_absolute_url(), {"label": "REFUTES", "note": "She <b>retired</b>."}, follow=True)
    claim.refresh_from_db()
    assert (claim.latest_verdict.label, claim.latest_run.label) == ("REFUTES", "SUPPORTS")
    assert list(claim.latest_verdict.evidence.all()) == [quoted]
    assert "She &lt;b&gt;retired" in page.text


def test_a_colleagues_newer_verdict_is_not_replaced_unseen(claim, journalist, colleague, browse):
    url, mine = claim.get_absolute_url(), {"label": "REFUTES", "note": "My long note"}
    browse(colleague).post(url, {"label": "SUPPORTS", "note": "Theirs"})
    page = browse(journalist).post(url, mine).text
    for expected in ["Another verdict was recorded", "Theirs", "My long note"]:
        assert expected in page
    browse(journalist).post(url, mine | {"seen": claim.verdicts.get().pk})
    assert [verdict.note for verdict in claim.verdicts.all()] == ["My long note", "Theirs"]


def test_new_wording_is_checked_again_until_there_is_a_verdict(claim, journalist, browse, work):
    client = browse(journalist)
    client.post(f"/claims/{claim.pk}/edit/", {"text": "Ines Farrow is not a cellist."})
    assert "Supports" not in client.get(claim.get_absolute_url()).text
    work()
    assert Claim.objects.get().latest_run.label == "REFUTES"
    client.post(claim.get_absolute_url(), {"label": "REFUTES"})
    assert "verdict is recorded" in client.post(f"/claims/{claim.pk}/edit/", {"text": "Something else."}).text
    assert Claim.objects.get().text == "Ines Farrow is not a cellist."


def test_only_an_editor_deletes_work_that_is_not_their_own_draft(claim, journalist, colleague, editor, browse):
    url = f"/claims/{claim.pk}/delete/"
    assert browse(colleague).post(url).status_code == 403
    browse(colleague).post(claim.get_absolute_url(), {"label": "SUPPORTS"})
    assert browse(journalist).post(url).status_code == 403
    browse(editor).post(url)
    assert not Claim.objects.exists()

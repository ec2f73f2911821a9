import pytest

from factdesk.checks.claims import edit_claim
from factdesk.checks.evidence import add_evidence, decide
from factdesk.checks.models import Correction
from factdesk.checks.purging import purge_document
from factdesk.checks.templatetags.wording import changed_from
from factdesk.corpus.models import Document, Sentence

FALSE, RIGHT = "Ines Farrow is a Mexican cellist.", "Ines Farrow is a Canadian cellist."


@pytest.fixture
def claim(check):
    return check(FALSE)


@pytest.fixture
def send(claim, api, journalist, work):
    def run(**decision):
        response = api(journalist).post(f"/api/claims/{claim.pk}/corrections/", decision)
        work()
        shown = api(journalist).get(f"/api/claims/{claim.pk}/").json()["correction"]
        return shown if response.status_code == 201 else response.text

    return run


def test_the_api_offers_corrections_with_their_evidence_and_stores_an_acceptance(claim, send, api, journalist):
    best, *others = api(journalist).get(f"/api/claims/{claim.pk}/").json()["suggestion"]["corrections"]
    assert best == {"text": RIGHT, "evidence": [claim.evidence.get(quote=RIGHT).pk]}
    assert len(others) <= 2
    taken = send(outcome="accepted")
    assert (taken["text"], taken["label"], taken["author"], taken["evidence"]) == (
        RIGHT,
        "SUPPORTS",
        "Jo",
        best["evidence"],
    )


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Ines Farrow is a cellist from Canada.", "SUPPORTS"),
        ("Ines Farrow is a Brazilian cellist.", "REFUTES"),
        ("Ines Farrow is a Canadian cellist and has two sisters.", "NOT ENOUGH INFO"),
    ],
)
def test_an_edit_is_kept_and_verified_again(send, text, label):
    edited = send(outcome="edited", text=text)
    assert (edited["text"], edited["state"], edited["label"], edited["suggested"][0]) == (text, "done", label, RIGHT)


def test_an_edit_is_checked_against_the_accepted_evidence(claim, send, journalist):
    add_evidence(claim, journalist, Sentence.objects.get(text__contains="84 kilo").pk)
    assert send(outcome="edited", text="Ines Farrow is from Canada.")["label"] != "SUPPORTS"


@pytest.mark.parametrize(
    "decision", [{"outcome": "accepted"}, {"outcome": "edited", "text": "Ines Farrow is Canadian."}]
)
def test_a_correction_is_supported_only_while_its_evidence_stands(claim, send, journalist, work, decision):
    assert send(**decision)["label"] == "SUPPORTS"
    decide(claim.evidence.get(quote=RIGHT), journalist, "rejected")
    assert claim.correction.label == ""
    work()
    assert claim.correction.label != "SUPPORTS"
    decide(claim.evidence.get(quote=RIGHT), journalist, "accepted")
    work()
    assert claim.correction.label == "SUPPORTS"


def test_a_colleagues_decision_is_not_replaced_unseen(claim, send, browse, colleague):
    theirs = send(outcome="edited", text="Ines Farrow is Canadian.")
    client, url = browse(colleague), f"/claims/{claim.pk}/correction/"
    assert "Another decision was made" in client.post(url, {"outcome": "accepted", "seen": ""}).text
    assert "Accepted by Col" in client.post(url, {"outcome": "accepted", "seen": theirs["id"]}).text


def test_a_program_must_name_the_colleagues_decision_that_it_replaces(claim, send, api, colleague):
    theirs = send(outcome="edited", text="Ines Farrow is Canadian.")
    client, url = api(colleague), f"/api/claims/{claim.pk}/corrections/"
    assert client.post(url, {"outcome": "accepted"}).status_code == 400
    assert client.post(url, {"outcome": "accepted", "seen": theirs["id"]}).status_code == 201


def test_a_change_of_mind_overwrites_nothing(claim, send, api, journalist):
    send(outcome="accepted")
    assert send(outcome="rejected")["text"] == ""
    history = api(journalist).get(f"/api/claims/{claim.pk}/corrections/").json()["results"]
    assert [(row["outcome"], row["text"]) for row in history] == [("rejected", ""), ("accepted", RIGHT)]


@pytest.mark.parametrize(
    ("decision", "message"),
    [
        ({"outcome": "accepted", "text": "Ines Farrow is a spy."}, "not on offer"),
        ({"outcome": "edited", "text": " "}, "empty"),
        ({"outcome": "edited", "text": FALSE}, "as it stands"),
        ({"outcome": "edited", "text": "word " * 300}, "the limit is 1,000"),
        ({"outcome": "maybe"}, "not a valid choice"),
    ],
)
def test_a_decision_that_cannot_stand_is_told_why(send, decision, message):
    assert message in send(**decision)
    assert not Correction.objects.exists()


def test_an_edit_that_cannot_be_checked_is_still_kept(send):
    edited = send(outcome="edited", text="Ines Farrow ist eine Cellistin, die aus Kanada kommt und dort auch lebt.")
    assert (edited["state"], edited["label"], "German" in edited["error"]) == ("failed", "", True)


def test_a_decision_belongs_to_the_wording_that_it_corrected(claim, send, journalist):
    send(outcome="accepted")
    assert edit_claim(claim, journalist, text="Ines Farrow is a Peruvian cellist.").correction is None


def test_a_purge_takes_the_models_words_and_leaves_the_journalists(claim, send, api, journalist):
    send(outcome="edited", text="Ines Farrow is not from Mexico.")
    send(outcome="accepted")
    purge_document(Document.objects.get(name="farrow.md"))
    left = "".join(api(journalist).get(f"/api/claims/{claim.pk}/{path}").text for path in ("", "corrections/"))
    assert "not from Mexico" in left
    assert "Canadian" not in left


def test_the_diff_is_by_words_and_stays_text():
    assert (
        changed_from("A <b> costs 1,300.", "A <b> costs 1,200.")
        == "A &lt;b&gt; costs <del>1,200</del> <ins>1,300</ins>."
    )
    assert changed_from("It is open.", "It is not open.") == "It is <del>not</del> open."

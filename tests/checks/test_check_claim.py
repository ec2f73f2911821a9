import shutil

import pytest
from procrastinate.contrib.django.models import ProcrastinateJob

from factdesk.checks import engine
from factdesk.checks.evidence import shown_evidence
from factdesk.checks.models import Claim
from factdesk.checks.running import perform_run
from factdesk.corpus.collections import create_collection


@pytest.mark.parametrize(
    ("text", "label", "deciding"),
    [
        ("The River Orla is 84 kilometres long.", "SUPPORTS", "It is 84 kilometres long."),
        ("Ines Farrow has never recorded an album.", "REFUTES", "She has recorded nine albums."),
        ("Ines Farrow has two sisters.", "NOT ENOUGH INFO", None),
        ("Inflation in Peru doubled last year.", "NOT ENOUGH INFO", None),
    ],
)
def test_the_verdict_and_what_decided_it(check, text, label, deciding):
    claim = check(text)
    assert claim.latest_run.label == label
    assert [item.quote for item in shown_evidence(claim) if item.deciding] == ([deciding] if deciding else [])


def test_a_second_page_is_reached_through_the_first(check):
    claim = check("Salt Harvest was directed by a Danish screenwriter.")
    assert {"Salt Harvest (film)", "Tomas Weil"} <= {item.title for item in shown_evidence(claim)}
    # The first page alone says nothing of Denmark, and would leave this near zero.
    assert claim.latest_run.probabilities["SUPPORTS"] > 0.4


def test_a_paraphrase_with_no_shared_word_is_found_by_meaning(check):
    assert "cellist" in shown_evidence(check("A musician from Toronto plays a stringed instrument"))[0].quote


def test_sources_that_disagree_are_both_shown(check, ingest):
    ingest({"radio.txt": "The board voted against closing the Pelham Street depot, which stays open."})
    claim = check("The board voted to close the Pelham Street depot.")
    assert (claim.latest_run.label, claim.latest_run.conflicting) == ("NOT ENOUGH INFO", True)
    assert sorted(item.stance for item in shown_evidence(claim) if item.deciding) == ["REFUTES", "SUPPORTS"]


def test_the_page_waits_and_then_shows_everything(journalist, browse, papers, work):
    client = browse(journalist)
    details = {"claimant": "A fan", "claimed_on": "2026-03-04", "link": "example.org/a", "collections": papers.pk}
    url = client.post("/claims/", {"text": " Ines  Farrow is\na cellist. ", **details}).url
    assert "No worker is running" in client.get(url).text
    assert ProcrastinateJob.objects.get().queue_name == "checks"
    work()
    page = client.get(url).text
    for expected in [
        "Ines Farrow is a cellist.",
        "A fan",
        "4 Mar 2026",
        'href="https://example.org/a"',
        "Evidence supports this",
        "confidence",
        "Ines Farrow is a Canadian cellist.",
        "5 documents",
        "DeBERTa-v3-base",
    ]:
        assert expected in page


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "The claim is empty"),
        (" \u200b ", "The claim is empty"),
        ("word " * 300, "1,499 characters, and the limit is 1,000"),
        ("🙂🙂", "no words"),
        ("a\0b", "Null characters"),
    ],
)
def test_a_claim_that_cannot_be_checked_is_told_why(journalist, browse, papers, text, message):
    assert message in browse(journalist).post("/claims/", {"text": text, "collections": papers.pk}).text
    assert not Claim.objects.exists()


@pytest.mark.parametrize(
    "text", ["O'Brien's 🙂 cello", "<script>alert(1)</script>", 'title:"Orla" AND (river* OR ~2', "the", "[SEP] %s {0}"]
)
def test_an_odd_claim_gets_a_result(check, journalist, browse, text):
    claim = check(text)
    assert (claim.text, claim.latest_run.state) == (text, "done")
    assert "<script>alert" not in browse(journalist).get(claim.get_absolute_url()).text


def test_a_link_must_be_a_web_address(journalist, browse, papers):
    for link in ["javascript:alert(1)", "ftp://example.org/a"]:
        response = browse(journalist).post("/claims/", {"text": "A b.", "link": link, "collections": papers.pk})
        assert "Enter a valid URL" in response.text


def test_an_empty_collection_says_that_it_is_empty(journalist, browse):
    response = browse(journalist).post("/claims/", {"text": "A b.", "collections": create_collection("Courts").pk})
    assert "&quot;Courts&quot; is empty" in response.text
    assert not Claim.objects.exists()


def test_a_claim_that_the_model_would_cut_short_fails(check):
    run = check("x9 " * 330).latest_run
    assert (run.state, run.label) == ("failed", "")
    assert "too long for the model" in run.error


def test_a_missing_index_is_a_failure_and_not_a_verdict(check, papers, journalist, browse):
    shutil.rmtree(papers.index_folder)
    page = browse(journalist).get(check("Ines Farrow is a cellist.").get_absolute_url()).text
    assert "The check failed" in page
    assert "Not enough evidence" not in page


def test_a_crash_is_a_failure_and_not_a_verdict(check, monkeypatch):
    monkeypatch.setattr(engine.checker().panel.verifiers[0], "columns", [7, 8, 9])
    run = check("Ines Farrow is a cellist.").latest_run
    assert (run.state, run.label) == ("failed", "")
    assert "IndexError" in run.error


def test_a_job_that_runs_twice_changes_nothing(check, work):
    run = check("Ines Farrow is a cellist.").latest_run
    before = list(run.findings.values())
    perform_run.defer(pk=run.pk)
    work()
    assert list(run.findings.values()) == before

"""What the real models make of invented false claims."""

import pytest
from django.core.management import CommandError

from factdesk.checks import engine
from factdesk.checks.claims import submit_claim
from factdesk.checks.evidence import decide
from factdesk.checks.requesting import request_run


@pytest.fixture
def correct(predict):
    def run(claim, text):
        [row], _ = predict([{"id": 1, "claim": claim, "documents": [{"text": text}]}], "--with", "correction")
        return row["correction"]

    return run


@pytest.mark.parametrize(
    ("claim", "source", "corrected"),
    [
        ("France is in North America.", "France is a republic in Europe.", "France is in Europe."),
        ("Carla Benn is a Dutch judge.", "Carla Benn is an Irish judge.", "Carla Benn is an Irish judge."),
        ("Carla Benn did not write Grey Tide.", "Grey Tide is a novel by Carla Benn.", "Carla Benn wrote Grey Tide."),
        ("Carla Benn only writes poems.", "Carla Benn writes poems, plays and novels.", "Carla Benn writes poems."),
        ("The wing cost $3.5m.", "The wing was built at a cost of $350,000.", "The wing cost $350,000."),
        (
            "Carla Benn was born on May 4, 1960.",
            "Carla Benn (born 9 June 1960) is a judge.",
            "Carla Benn was born on June 9, 1960.",
        ),
        ("Lowick Hall opened in 1990.", "Lowick Hall opened on 3 March 1984.", "Lowick Hall opened in 1984."),
        ("Tom Amari directed Grey Tide.", "Grey Tide was directed by Carla Benn.", "Carla Benn directed Grey Tide."),
        (
            "Carla Benn is a Dutch judge born in 1950.",
            "Carla Benn (born 1961) is a Swedish judge.",
            "Carla Benn is a Swedish judge born in 1961.",
        ),
        (
            "Grey Tide was directed by Carla Benn.",
            "Grey Tide was produced by Carla Benn and directed by Tom Amari.",
            "Grey Tide was produced by Carla Benn.",
        ),
        ("Lowick beat Orla in the final.", "Orla beat Lowick in the final.", "Orla beat Lowick in the final."),
        ("Carla Benn voted for the levy.", "Carla Benn voted against the levy.", "Carla Benn voted against the levy."),
        ("Rent was £700 in 2020.", "Rent was £600 in 2020 and £700 in 2024.", "Rent was £600 in 2020."),
        ("Lowick has an airport.", "Lowick has no airport.", "Lowick does not have an airport."),
    ],
)
def test_the_smallest_supported_edit_is_found(correct, claim, source, corrected):
    assert correct(claim, source) == corrected


@pytest.mark.parametrize("claim", ["Carla Benn is a judge.", "Carla Benn has two sisters."])
def test_a_claim_that_is_not_contradicted_is_left_alone(correct, claim):
    assert correct(claim, "Carla Benn is an Irish judge.") is None


def test_an_edit_that_leaves_a_part_unsupported_is_not_offered(correct):
    assert correct("Carla Benn is a Dutch judge and has two sisters.", "Carla Benn is an Irish judge.") is None


def test_predict_gives_corrections_only_on_request_and_a_null_for_a_failed_row(predict, papers):
    rows = [{"id": 1, "claim": "The River Orla is 12 kilometres long."}, {"id": 2}]
    assert "correction" not in predict(rows)[0][0]
    good, bad = predict(rows, "--with", "correction")[0]
    assert (good["correction"], good["correction_evidence"]) == (
        "The River Orla is 84 kilometres long.",
        [["orla.md", 2]],
    )
    assert (bad["correction"], "error" in bad) == (None, True)
    with pytest.raises(CommandError, match="poem is not offered"):
        predict(rows, "--with", "correction,poem")


def test_the_verdict_is_there_before_the_correction_is_begun(journalist, papers, work, browse):
    claim = submit_claim(journalist, "Ines Farrow is a Mexican cellist.")
    work(1)
    page = browse(journalist).get(claim.get_absolute_url()).text
    assert "Evidence contradicts this" in page
    assert "Looking for the smallest edit" in page
    work()
    assert "<del>Mexican</del> <ins>Canadian</ins>" in browse(journalist).get(claim.get_absolute_url()).text


def test_corrections_follow_the_choice_of_evidence(ingest, check, journalist, work):
    ingest({"a.txt": "Lowick Hall opened in 1984.", "b.txt": "Lowick Hall was opened by the mayor in 1987."})
    claim = check("Lowick Hall opened in 1990.")

    def offered():
        work()
        claim.refresh_from_db()
        return [each["text"] for each in claim.latest_run.corrections][:1]

    a, b = (claim.evidence.get(title=title) for title in "ab")
    decide(a, journalist, "rejected")
    assert offered() == ["Lowick Hall opened in 1987."]
    decide(b, journalist, "rejected")
    assert offered() == []
    decide(a, journalist, "accepted")
    request_run(claim, journalist, "selection")
    assert offered() == ["Lowick Hall opened in 1984."]


def test_a_failure_costs_only_the_correction_and_can_be_tried_again(check, monkeypatch, browse, journalist, work):
    with monkeypatch.context() as broken:
        broken.setattr(engine.corrector().filler, "engine", None)
        claim, client = check("Ines Farrow is a Mexican cellist."), browse(journalist)
    assert (claim.latest_run.label, claim.latest_run.correction_state) == ("REFUTES", "failed")
    assert "The search for a correction failed" in client.get(claim.get_absolute_url()).text
    client.post(f"/claims/{claim.pk}/correction/", {"again": ""})
    work()
    assert "<ins>Canadian</ins>" in client.get(f"/claims/{claim.pk}/correction/").text

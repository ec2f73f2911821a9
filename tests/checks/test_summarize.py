"""The summary, by page, API and command, with the real models."""

import pytest

from factdesk.checks import engine
from factdesk.checks.claims import submit_claim
from factdesk.checks.evidence import add_evidence, decide
from factdesk.checks.models import Summary
from factdesk.checks.purging import claims_quoting, purge_document
from factdesk.checks.requesting import request_run
from factdesk.checks.summary_text import plain
from factdesk.corpus.models import Document, Sentence

CLAIM = "The River Orla is 84 kilometres long."
NOISE = [
    {"title": "Copper", "text": "Copper is a soft metal. It conducts heat well. Mines in Chile yield the most."},
    {"title": "Jazz", "text": "Jazz began in New Orleans. It spread north along the river in the 1920s."},
]


@pytest.fixture
def summarize(predict):
    def run(claim, *documents):
        rows = [{"id": 1, "claim": claim, "documents": [NOISE[0], *documents, NOISE[1]]}]
        [row], _ = predict(rows, "--with", "summary")
        return row

    return run


def text_of(claim):
    summary = Summary.objects.get(run=claim.runs.first())
    return plain(summary.paragraphs, summary.unknown)


def test_it_quotes_the_source_exactly_with_who_is_meant_and_leaves_out_the_clutter(summarize):
    story = (
        "Skip to content\nHome | Carla Benn | Harbour prize\nCarla Benn wins Harbour prize\n\n"
        "The weather was poor. Tickets sold out early. A band played until ten.\n"
        "Carla Benn is an Irish novelist. She won the Harbour prize in 2019.\n\nSubscribe now"
    )
    row = summarize("Carla Benn won the Harbour prize.", {"title": "Gazette", "text": story})
    assert row["summary"].startswith("In favour, from “Gazette”: ")
    assert "Carla Benn is an Irish novelist.[1] She won the Harbour prize in 2019.[2]" in row["summary"]
    assert row["summary_evidence"] == [["Gazette", 6], ["Gazette", 7]]


def test_a_dateline_that_has_part_of_the_claim_is_quoted_as_one(summarize):
    story = "4 May 2019\nCarla Benn won the prize today. The hall was full. Tickets sold out early. A band played on."
    summary = summarize("Carla Benn won the prize in May 2019.", {"title": "Gazette", "text": story})["summary"]
    assert "Carla Benn won the prize today.[1]" in summary
    assert "The source also has “4 May 2019”." in summary


def test_both_sides_of_a_conflict_stay_and_a_copy_goes(summarize):
    said = "Lowick Hall was opened to the public by the mayor in {}."
    sources = [{"title": name, "text": said.format(year)} for name, year in [("A", 1984), ("B", 1984), ("C", 1991)]]
    summary = summarize("Lowick Hall opened in 1984.", *sources)["summary"]
    assert summary.count("1984.") == 1
    assert f"Against it, from “C”: {said.format(1991)}" in summary
    assert summary.endswith("The sources disagree, and these passages do not show which is right.")


def test_every_part_is_covered_or_named_as_open(summarize):
    claim = "Carla Benn is an Irish judge and has visited Peru."
    summary = summarize(claim, {"title": "Who's who", "text": "Carla Benn is an Irish judge."})["summary"]
    assert "Carla Benn is an Irish judge.[1]" in summary
    assert summary.endswith("do not settle “Carla Benn has visited Peru”. Nothing found mentions “Peru”.")


def test_a_comparison_keeps_both_rows_though_they_are_alike(summarize):
    rows = [f"Town: Lowick; measure: visitors to the hall; year: {y}; total: {n}." for y, n in [(2020, 50), (2024, 90)]]
    row = summarize(
        "Lowick's hall had more visitors in 2024 than in 2020.", {"title": "Table", "text": "\n".join(rows)}
    )
    assert row["summary_evidence"] == [["Table", 0], ["Table", 1]]


def test_a_source_that_contradicts_the_best_is_shown_though_neither_names_the_subject(summarize):
    said = "Ibsen was present at the world premiere, which took place on 31 January 1891 in {}."
    sources = [{"title": town, "text": said.format(town)} for town in ("Munich", "Oslo")]
    summary = summarize("Hedda Gabler's world premiere took place in Munich.", *sources)["summary"]
    assert (said.format("Munich") in summary, said.format("Oslo") in summary) == (True, True)


def test_with_nothing_relevant_it_says_so(summarize):
    row = summarize("Carla Benn is an Irish judge.")
    assert (row["summary"], row["summary_evidence"]) == ("Nothing that was found bears on the claim.", [])


def test_any_number_of_sources_gives_about_a_hundred_words(summarize):
    uses = ["a school", "a hospital", "a barracks", "a hotel", "a museum", "a prison"] * 5
    sources = [
        {"title": f"Year {n}", "text": f"In {1900 + n}, after long repairs, Lowick Hall served the town as {use}."}
        for n, use in enumerate(uses)
    ]
    assert len(summarize("Lowick Hall has had many uses.", *sources)["summary"].split()) <= 120


def test_it_follows_the_verdict_and_each_citation_opens_its_place(journalist, papers, work, browse):
    claim, client = submit_claim(journalist, CLAIM), browse(journalist)
    work(1)
    assert "About a hundred words" in client.get(claim.get_absolute_url()).text
    work()
    card, sentence = client.get(f"/claims/{claim.pk}/summary/").text, Sentence.objects.get(text__contains="84")
    assert f'It is 84 kilometres long.<a class="cite" href="{sentence.get_absolute_url()}"' in card


def test_the_api_gives_its_citations_and_a_draft(check, api, journalist):
    claim = check("Ines Farrow is a Mexican cellist.", claimant="Radio Lenn")
    summary = api(journalist).get(f"/api/claims/{claim.pk}/").json()["summary"]
    first = summary["paragraphs"][0]
    assert (summary["state"], first["stance"]) == ("done", "REFUTES")
    assert summary["citations"][first["sentences"][0]["cites"][0] - 1]["quote"] == "Ines Farrow is a Canadian cellist."
    assert summary["draft"].startswith(f"Radio Lenn said: {claim.text}\n\n{summary['text']}")
    assert "On this evidence, the claim is contradicted.\n\n[1]" in summary["draft"]


def test_it_follows_the_choice_of_evidence(check, journalist, work, api):
    claim = check(CLAIM)
    decide(claim.evidence.get(quote__contains="84"), journalist, "rejected")
    add_evidence(claim, journalist, Sentence.objects.get(text__contains="ring road").pk)
    work()
    assert "84" not in text_of(claim)
    assert "ring road" in text_of(claim)
    assert "the claim is unproven" in api(journalist).get(f"/api/claims/{claim.pk}/").json()["summary"]["draft"]
    request_run(claim, journalist, "selection")
    work()
    assert "Tane" not in text_of(claim)


def test_with_half_of_the_evidence_rejected_the_draft_does_not_say_supported(ingest, check, journalist, work):
    ingest({"profile.txt": "Dana Holt is the mayor of Selford.", "blog.txt": "Dana Holt was convicted of fraud."})
    claim = check("Dana Holt is the mayor of Selford and was convicted of fraud.")
    assert (Summary.objects.get().ruling, "different account" in text_of(claim)) == ("SUPPORTS", False)
    decide(claim.evidence.get(quote__contains="fraud"), journalist, "rejected")
    work()
    assert Summary.objects.get().ruling == "NOT ENOUGH INFO"
    assert text_of(claim).endswith("Check the claim again.")


@pytest.mark.parametrize(
    ("claim", "source", "kept"),
    [
        ("The vaccine causes infertility.", "Does the vaccine cause infertility?\n\nNo.\n\n{}", "?[1] No.[2]"),
        ("Dana Holt stole the fund.", "Dana Holt stole the fund. So a post says, and it is false. {}", "is false"),
        ("The hall closed.", "The hall closed. {} Correction: this was wrong. The hall remains open.", "remains open"),
    ],
)
def test_a_sentence_is_not_quoted_without_what_overturns_it(summarize, claim, source, kept):
    filler = "The clinic opens at nine. Bring your own card. The parking is free. All masks are optional."
    assert kept in summarize(claim, {"title": "Notes", "text": source.format(filler)})["summary"]


def test_a_job_that_a_rejection_overtakes_stores_nothing(journalist, papers, work, monkeypatch):
    claim = submit_claim(journalist, CLAIM)
    work(1)
    real = engine.summarizer

    def interrupted():
        monkeypatch.setattr(engine, "summarizer", real)
        decide(claim.evidence.get(quote__contains="84"), journalist, "rejected")
        return real()

    monkeypatch.setattr(engine, "summarizer", interrupted)
    work(1)
    assert Summary.objects.get().is_pending
    work()
    assert "84" not in text_of(claim)


def test_a_failure_is_shown_as_one_and_can_be_tried_again(journalist, papers, work, browse, monkeypatch):
    claim, client = submit_claim(journalist, CLAIM), browse(journalist)
    with monkeypatch.context() as broken:
        broken.setattr(engine, "summarizer", lambda: 1 / 0)
        work()
    assert "The summary could not be written" in client.get(claim.get_absolute_url()).text
    client.post(f"/claims/{claim.pk}/summary/")
    work()
    assert "84 kilometres" in text_of(claim)


def test_purging_a_source_that_only_the_summary_quotes_erases_it(check, journalist, work, api):
    claim, document = check(CLAIM), Document.objects.get(name="board.txt")
    add_evidence(claim, journalist, Sentence.objects.get(text__contains="ring road").pk)
    work()
    assert list(claims_quoting(document, journalist)) == [claim]
    purge_document(document)
    assert api(journalist).get(f"/api/claims/{claim.pk}/").json()["summary"] is None
    api(journalist).post(f"/api/claims/{claim.pk}/summary/")
    work()
    assert "ring road" not in text_of(claim)

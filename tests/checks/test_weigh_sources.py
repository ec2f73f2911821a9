import datetime

from factdesk.checks.evidence import shown_evidence
from factdesk.checks.sourcing import attach
from factdesk.corpus.models import Version
from tests.samples import wiki_page

CLAIM = "The Orla bridge is closed."


def dated(day, text, publisher="The Post"):
    return f"---\ndate: {day}\npublisher: {publisher}\n---\n{text}\n"


def test_evidence_can_be_limited_to_what_was_known_before_the_claim(ingest, check, journalist, api, work):
    later = {f"later{n}.md": dated("2026-03-04", f"The Orla bridge is closed, notice {n} says.") for n in range(20)}
    ingest({"old.md": dated("2026-03-03", "Engineers say the Orla bridge is open and is not closed."), **later})
    ingest({"undated.md": "The Orla bridge is closed to all."})
    claim = check(CLAIM, claimed_on=datetime.date(2026, 3, 4), earlier_only=True)
    assert ([item.title for item in shown_evidence(claim)], claim.latest_run.label) == (["old"], "REFUTES")

    client = api(journalist)
    client.patch(f"/api/versions/{Version.objects.get(title='undated').pk}/", {"published": "2026-01-01"})
    client.post(f"/api/claims/{claim.pk}/runs/", {})
    work()
    assert {item["title"] for item in client.get(f"/api/claims/{claim.pk}/").json()["evidence"]} == {"old", "undated"}
    assert client.post("/api/claims/", {"text": CLAIM, "earlier_only": True}).status_code == 400


def test_copies_of_one_story_count_once_and_leave_room_for_another(ingest, check):
    story = "The Orla bridge is closed to all traffic after the flood on Monday, police said."
    copies = {f"paper{n}.md": f"# Headline {n}\n\n{story.upper() if n % 2 else story}\n" for n in range(8)}
    ingest({**copies, "long.md": f"{story} Buses are diverted.", "other.txt": "Nobody can cross the Orla bridge now."})
    quotes = [item.quote.lower() for item in shown_evidence(check(CLAIM))]
    assert quotes.count(story.lower()) == 1
    assert "nobody can cross the orla bridge now." in quotes


def test_the_narrowest_trust_level_shows_and_an_unreliable_source_is_called_out(ingest, check, journalist, browse, api):
    ingest({"a.md": dated("2026-03-03", CLAIM), "b.md": dated("2026-03-03", "Other news.")})
    claim, client = check(CLAIM), browse(journalist)
    a, b = (Version.objects.get(title=title) for title in "ab")
    details = {"publisher": "The Post", "published": "2026-03-03", "trust": "unreliable", "for_publisher": "on"}
    client.post(f"/read/{b.pk}/details/", details)
    page = client.get(claim.get_absolute_url()).text
    for expected in ["The Post, 3 Mar 2026", "Unreliable", "the desk rates unreliable"]:
        assert expected in page
    assert api(journalist).patch(f"/api/versions/{a.pk}/", {"trust": "trusted"}).json()["trust"] == "trusted"
    assert Version.objects.get(pk=b.pk).trust == "unreliable"


def test_an_attached_file_is_not_crowded_out_by_a_page_that_the_claim_names(ingest, check, journalist, work):
    ingest({"w.jsonl": wiki_page("Orla_bridge", *(f"The Orla bridge has pier {n} ." for n in range(40)))})
    claim = check("The Orla bridge was shut on Monday.")
    attach(claim, journalist, text="Police shut the bridge over the Orla on Monday.")
    work()
    claim.refresh_from_db()
    assert claim.latest_run.label == "SUPPORTS"


def test_a_spreadsheets_bare_figure_is_evidence(ingest, check):
    ingest({"population.csv": "Town,Population,Area km2\nOrla,41200,12\nTane,900,3"})
    labels = [check(f"Orla has a population of {figure}.").latest_run.label for figure in ("41,200", "12,000")]
    assert labels == ["SUPPORTS", "REFUTES"]

from factdesk.checks.evidence import shown_evidence
from factdesk.corpus.collections import remove_collection
from factdesk.corpus.models import Sentence


def rerun(client, claim, basis, work):
    response = client.post(f"/claims/{claim.pk}/run/", {"basis": basis})
    work()
    claim.refresh_from_db()
    return response


def test_a_run_on_the_selection_reads_nothing_else(check, journalist, browse, work):
    client, claim = browse(journalist), check("Ines Farrow is a cellist.")
    client.post(f"/claims/{claim.pk}/evidence/", {"sentence": Sentence.objects.get(text__contains="albums").pk})
    rerun(client, claim, "selection", work)
    assert claim.latest_run.label == "NOT ENOUGH INFO"
    assert [finding.evidence.quote for finding in claim.latest_run.findings.all()] == ["She has recorded nine albums."]


def test_a_rejected_sentence_is_flagged_and_then_left_out(check, journalist, browse, work):
    client, claim = browse(journalist), check("Ines Farrow is a cellist.")
    deciding = claim.evidence.get(quote__contains="Canadian")
    assert "rests on this rejected" in client.post(f"/evidence/{deciding.pk}/", {"decision": "rejected"}).text
    rerun(client, claim, "search", work)
    assert claim.latest_run.label == "NOT ENOUGH INFO"
    assert [item.decision for item in shown_evidence(claim) if item == deciding] == ["rejected"]


def test_an_empty_selection_is_refused(check, journalist, browse, work):
    claim = check("Ines Farrow is a cellist.")
    assert "Accept at least one" in rerun(browse(journalist), claim, "selection", work).text
    assert claim.runs.count() == 1


def test_only_the_newest_request_is_carried_out(check, journalist, browse, work):
    client, claim = browse(journalist), check("Ines Farrow is a cellist.")
    client.post(f"/claims/{claim.pk}/run/", {"basis": "search"})
    rerun(client, claim, "search", work)
    assert [run.state for run in claim.runs.all()] == ["done", "cancelled", "done"]


def test_search_on_the_page_offers_sentences_and_adding_twice_adds_once(check, journalist, browse):
    client, claim = browse(journalist), check("Ines Farrow is a cellist.")
    [[sentence]] = client.get(f"/claims/{claim.pk}/find/?q=otters").context["results"]
    for _ in range(2):
        client.post(f"/claims/{claim.pk}/evidence/", {"sentence": sentence.pk})
    assert claim.evidence.get(sentence=sentence).decision == "accepted"


def test_a_quote_outlives_a_new_version_and_the_removal_of_its_source(check, ingest, papers, journalist, browse, work):
    client, claim = browse(journalist), check("Ines Farrow is a cellist.")
    client.post(f"/evidence/{claim.evidence.get(quote__contains='Canadian').pk}/", {"decision": "accepted"})
    ingest({"farrow.md": "# Ines Farrow\n\nInes Farrow is a pianist."})
    assert "A newer version exists" in client.get(claim.get_absolute_url()).text
    remove_collection(papers)
    rerun(client, claim, "selection", work)
    page = client.get(claim.get_absolute_url()).text
    for expected in ["Source removed", "is a Canadian cellist", "Evidence supports this"]:
        assert expected in page

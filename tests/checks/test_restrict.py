"""tests/test_access.py shows that restricted material appears at no URL. This is how things become restricted."""

import pytest

from factdesk.checks.claims import submit_claim
from factdesk.checks.models import Claim
from factdesk.checks.sourcing import attach
from factdesk.corpus.collections import create_collection, remove_collection
from factdesk.corpus.models import Collection, Sentence

CLAIM = "The depot will close in June."


@pytest.fixture
def leaks(journalist, ingest):
    create_collection("Leaks", journalist, restricted=True)
    return ingest({"memo.txt": "The depot will close in June, the memo says."}, "Leaks")


def sees(person):
    return list(Claim.objects.visible_to(person))


def test_a_confidential_claim_and_its_files_are_for_the_people_named(journalist, colleague, editor, browse, work):
    browse(journalist).post("/claims/", {"text": CLAIM, "restricted": "on", "readers": [colleague.pk]})
    claim = Claim.objects.get()
    attach(claim, journalist, text="A memo.")
    work()
    assert (sees(journalist), sees(colleague), sees(editor)) == ([claim], [claim], [])
    assert not Sentence.objects.visible_to(editor).exists()
    assert "This claim is confidential. Send its wording" in browse(colleague).get(claim.get_absolute_url()).text

    browse(colleague).post(f"/claims/{claim.pk}/edit/", {"text": CLAIM, "claimant": "A clerk"})
    assert (Claim.objects.get().claimant, sees(editor)) == ("A clerk", [])
    browse(journalist).post(f"/claims/{claim.pk}/edit/", {"text": CLAIM})
    assert sees(editor) == [claim]


def test_naming_people_without_restricting_is_refused(journalist, colleague, browse):
    assert (
        "not restricted to them" in browse(journalist).post("/claims/", {"text": CLAIM, "readers": [colleague.pk]}).text
    )
    assert not Claim.objects.exists()


def test_a_restricted_collection_is_never_searched_by_default(leaks, papers, predict):
    assert Collection.objects.searched_by_default() == [papers]
    [row], _ = predict([{"claim": CLAIM}])
    assert "memo.txt" not in str(row)


def test_others_cannot_search_or_quote_it_or_learn_its_name(leaks, papers, colleague, browse, api):
    page, program, claim = browse(colleague), api(colleague), submit_claim(colleague, CLAIM)
    sentence = Sentence.objects.get(text__contains="memo").pk
    replies = [
        page.post("/claims/", {"text": CLAIM, "collections": leaks.pk}),
        page.get(f"/search/?q=depot&collections={leaks.pk}"),
        page.post(f"/claims/{claim.pk}/run/", {"basis": "search", "scope": "1", "collections": leaks.pk}),
        page.post(f"/claims/{claim.pk}/evidence/", {"sentence": sentence}),
        program.post(f"/api/claims/{claim.pk}/evidence/", {"sentence": sentence}),
        program.post("/api/claims/", {"text": CLAIM, "collections": ["leaks"]}),
        program.get("/api/search/?q=depot&collection=leaks"),
        program.post("/predict?collection=leaks", {"instances": [CLAIM]}),
    ]
    assert [reply.status_code for reply in replies] == [200] * 4 + [400] * 4
    assert not any("memo" in reply.text or "Leaks" in reply.text for reply in replies)
    assert (Claim.objects.count(), list(claim.attachments.draws_on.all())) == (1, [])


def test_a_claim_inherits_the_restriction_and_keeps_it_for_good(leaks, papers, journalist, colleague, api, work):
    claim = submit_claim(journalist, CLAIM, [leaks])
    work()
    api(journalist).post(f"/api/claims/{claim.pk}/runs/", {"collections": ["papers"]})
    remove_collection(leaks)
    assert (sees(journalist), sees(colleague)) == ([claim], [])


def test_quoting_one_sentence_restricts_the_claim_unless_that_would_shut_out_its_author(
    leaks, journalist, colleague, api
):
    quote = {"sentence": Sentence.objects.get().pk}
    mine, theirs = submit_claim(journalist, CLAIM), submit_claim(colleague, CLAIM)
    assert api(journalist).post(f"/api/claims/{mine.pk}/evidence/", quote).json()["restricted"]
    assert "would hide this claim" in api(journalist).post(f"/api/claims/{theirs.pk}/evidence/", quote).text
    assert (sees(colleague), theirs.evidence.count()) == ([theirs], 0)


def test_restricting_a_collection_later_touches_only_claims_that_quote_it_and_asks_first(
    papers, ingest, check, journalist, editor, api, browse, work
):
    other = ingest({"a.txt": "Zebras graze at dawn."}, "Other")
    quoting, unrelated = check("Zebras graze."), check("Ines Farrow is a cellist.")
    url = f"/api/collections/{other.pk}/"
    assert "would hide 1 claim" in api(editor).patch(url, {"restricted": True}).text
    assert sees(journalist) == [unrelated, quoting]
    api(editor).patch(url, {"restricted": True, "hide_claims": True})
    assert sees(journalist) == [unrelated]

    assert "graze" not in browse(journalist).get(f"/claims/{unrelated.pk}/find/?q=zebras").text
    api(journalist).patch(f"/api/claims/{unrelated.pk}/", {"text": "Zebras graze."})
    work()
    assert "dawn" not in api(journalist).get(f"/api/claims/{unrelated.pk}/").text
    assert sees(journalist) == [unrelated]


def test_a_claim_is_not_hidden_from_its_author(journalist, editor, api):
    claim = submit_claim(journalist, CLAIM)
    assert "hide the claim from Jo" in api(editor).patch(f"/api/claims/{claim.pk}/", {"restricted": True}).text
    assert sees(journalist) == [claim]


def test_one_claims_files_are_not_evidence_for_another(journalist, api, work):
    first, second = submit_claim(journalist, CLAIM), submit_claim(journalist, CLAIM)
    attach(first, journalist, text="The depot will close in June.")
    work()
    assert (first.evidence.count(), second.evidence.count()) == (1, 0)
    quote = {"sentence": Sentence.objects.get().pk}
    assert api(journalist).post(f"/api/claims/{second.pk}/evidence/", quote).status_code == 400
    assert api(journalist).get("/api/search/?q=depot").json() == []

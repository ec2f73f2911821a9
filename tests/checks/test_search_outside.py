"""Wikipedia is a real MediaWiki on loopback. SearXNG and Brave are local servers that give their documented replies."""

import pytest

from factdesk.checks.claims import edit_claim, submit_claim
from factdesk.checks.evidence import shown_evidence
from factdesk.corpus.models import Collection, OutsideSettings
from factdesk.corpus.outside import http, web
from factdesk.corpus.outside.services import save_settings, service_named
from factdesk.corpus.outside.wikipedia import keywords, names_in
from tests.files import article

FERRY = "The Kestrel Ferry carried more than 9,000 cars in 2025."


@pytest.fixture
def search(journalist, browse, work, monkeypatch):
    """Enters a claim on an empty desk and clicks one search. Gives the claim and its page."""
    monkeypatch.setattr(http, "paused_until", {})

    def run(service, text=FERRY):
        claim, client = submit_claim(journalist, text), browse(journalist)
        client.post(f"/claims/{claim.pk}/search-outside/", {"service": service})
        work()
        claim.refresh_from_db()
        return claim, client.get(claim.get_absolute_url()).text

    return run


@pytest.fixture
def searxng(site):
    site.routes["/ferry"] = article("Ferry record", "The Kestrel Ferry carried 9,100 cars in 2025.")
    pages = {"1": [{"url": f"{site.url}/gone"}], "2": [{"url": f"{site.url}/ferry"}]}
    site.routes["/search"] = lambda request: {
        "results": pages.get(request.query["pageno"], []),
        "unresponsive_engines": [],
    }
    save_settings(searxng_url=f"{site.url}/")
    return site


def test_wikipedia_is_on_offer_from_the_start_and_says_where_the_claim_goes(journalist, browse):
    page = browse(journalist).get(submit_claim(journalist, FERRY).get_absolute_url()).text
    assert "Sends the claim to en.wikipedia.org" in page
    assert service_named("wikipedia:pt-br", OutsideSettings.current()).host == "pt-br.wikipedia.org"


@pytest.mark.parametrize(
    ("text", "label", "title"),
    [
        (FERRY, "SUPPORTS", "Kestrel Ferry"),
        ("Old Kestrel is 300 m long.", "REFUTES", "Kestrel Ferry"),
        ("otters and buzzards breed", "SUPPORTS", "Tane Hills"),
    ],
    ids=["by name", "by redirect, with words that are not on the page", "by full text"],
)
def test_one_click_searches_a_real_wiki_keeps_the_page_and_checks_again(mediawiki, search, text, label, title):
    save_settings(wikipedias=mediawiki)
    claim, _ = search("wikipedia", text)
    version = shown_evidence(claim)[0].sentence.version
    assert (claim.latest_run.label, version.title) == (label, title)
    assert "index.php?oldid=" in version.url


def test_finding_nothing_looks_different_from_failing(mediawiki, search, site):
    save_settings(wikipedias=mediawiki)
    claim, page = search("wikipedia", 'Zorb "quux" OR -frob* intitle:x')
    assert (claim.attachments.intakes.get().state, "Nothing was found" in page) == ("done", True)
    lagging = (200, {"MediaWiki-API-Error": "maxlag", "Retry-After": "0"}, {"error": {"code": "maxlag"}})
    for reply in [(500, {}, b""), b"<html>Sign in</html>", {"error": {"code": "search-text-disabled"}}, lagging]:
        site.routes["/api.php"] = reply
        save_settings(wikipedias=f"{site.url}/api.php", contact="desk@example.org")
        claim, page = search("wikipedia")
        assert claim.attachments.intakes.get().state == "failed"
        assert "The search failed" in page
        assert "Nothing was found" not in page
    assert "desk@example.org" in site.requests[0].headers["User-Agent"]


def test_a_wikis_answer_in_parts_is_followed_to_its_end(site, search):
    def page(title, text=None):
        revisions = [{"revid": 1, "timestamp": "2026-01-01T00:00:00Z", "slots": {"main": {"content": text}}}]
        return {"title": title, "ns": 0, "pageid": 1} | ({"revisions": revisions} if text else {})

    def api(request):
        if "rvcontinue" in request.query:
            return {"query": {"pages": [page("A"), page("B", "Second.")]}}
        if "rvprop" in request.query:
            return {
                "continue": {"rvcontinue": "2", "continue": "||"},
                "query": {"pages": [page("A", "First."), page("B")]},
            }
        return {"query": {"pages": [page("A"), page("B")], "search": []}}

    site.routes["/api.php"] = api
    save_settings(wikipedias=f"{site.url}/api.php")
    assert search("wikipedia")[0].attachments.document_count == 2


def test_names_and_keywords():
    assert names_in("The Bank of England's chief met Ines Farrow in May.")[:2] == [
        "The Bank of England",
        "Ines Farrow in May",
    ]
    assert {"Ines Farrow", "Bank of England"} <= set(names_in("The Bank of England's chief met Ines Farrow."))
    assert keywords('The "Orla" is -not insource:/x/ OR dry') == "orla insource x dry"
    assert len(keywords(" ".join(f"word{n}" for n in range(200)))) <= 300


def test_searxng_is_paged_and_a_dead_link_costs_only_itself(searxng, search):
    claim, page = search("searxng", f"!!g {FERRY}")
    assert claim.latest_run.label == "SUPPORTS"
    assert "1 added, 1 could not be read" in page
    assert [r.query for r in searxng.requests if r.path == "/search"] == [
        {"q": f"g {FERRY}", "format": "json", "pageno": number} for number in "123"
    ]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((403, {}, b""), "must list json"),
        ({"results": [], "unresponsive_engines": [["google", "timeout"]]}, "engines did not answer"),
        ({"results": [], "unresponsive_engines": []}, "Nothing was found"),
    ],
)
def test_searxng_without_results(searxng, search, reply, message):
    searxng.routes["/search"] = reply
    assert message in search("searxng")[1]


def test_a_result_on_a_private_address_is_not_fetched(searxng, private_site, search):
    searxng.routes["/search"] = {"results": [{"url": private_site.url}]}
    assert "private or local address" in search("searxng")[1]
    assert private_site.requests == []


def test_brave_gets_the_key_and_nobody_else_does(searxng, search, monkeypatch, admin, browse, api):
    replies = iter(
        [
            (429, {"X-RateLimit-Reset": "0, 1419704"}, b""),
            {"query": {"more_results_available": True}, "web": {"results": [{"url": f"{searxng.url}/ferry"}]}},
            {"query": {"more_results_available": False}},
            (422, {}, {"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}),
        ]
    )
    searxng.routes["/brave"] = lambda request: next(replies)
    monkeypatch.setattr(web, "BRAVE_API", f"{searxng.url}/brave")
    save_settings(brave_key="s3cret")
    assert search("brave")[0].latest_run.label == "SUPPORTS"
    assert "Check the key" in search("brave", "word " * 80)[1]
    sent = [(r.path, r.query.get("offset"), r.headers["X-Subscription-Token"]) for r in searxng.requests]
    assert sent[:4] == [("/brave", "0", "s3cret")] * 2 + [("/brave", "1", "s3cret"), ("/ferry", None, None)]
    assert len(searxng.requests[-1].query["q"].split()) == 50
    assert "s3cret" not in browse(admin).get("/settings/").text + api(admin).get("/api/outside/settings/").text
    browse(admin).post("/settings/", {"contact": "desk@example.org"})
    assert OutsideSettings.current().brave_key == "s3cret"


def test_nothing_is_sent_unasked_until_an_admin_switches_it_on_and_never_a_confidential_claim(
    searxng, journalist, admin, browse, work, papers
):
    submit_claim(journalist, FERRY)
    work()
    browse(admin).post(
        "/settings/", {"searxng_url": searxng.url, "allowed_hosts": searxng.host, "automatic": "searxng"}
    )
    assert f"sent to {searxng.host}" in browse(journalist).get("/claims/").text
    submit_claim(journalist, FERRY, restricted=True)
    edit_claim(submit_claim(journalist, FERRY), journalist, restricted=True)
    Collection.objects.filter(pk=papers.pk).update(restricted=True)
    papers.readers.add(journalist)
    submit_claim(journalist, FERRY, [Collection.objects.get(pk=papers.pk)])
    work()
    assert searxng.requests == []

    claim = submit_claim(journalist, FERRY)
    work()
    claim.refresh_from_db()
    assert claim.latest_run.label == "SUPPORTS"


def test_a_confidential_claim_goes_out_only_when_that_is_confirmed(searxng, journalist, api, work):
    url = f"/api/claims/{submit_claim(journalist, FERRY, restricted=True).pk}/search/"
    assert api(journalist).post(url, {"service": "searxng"}).status_code == 400
    work()
    assert searxng.requests == []
    api(journalist).post(url, {"service": "searxng", "confirmed": True})
    work()
    assert searxng.requests[0].query["q"] == FERRY


def test_predict_searches_for_each_row_and_reports_a_failed_search(mediawiki, predict, site):
    save_settings(wikipedias=mediawiki, searxng_url=site.url)
    rows, failed = predict([{"id": 1, "claim": "Zorb quux."}, {"id": 2, "claim": FERRY}], "--search", "wikipedia")
    assert (failed, [row["predicted_label"] for row in rows]) == (False, ["NOT ENOUGH INFO", "SUPPORTS"])
    assert rows[1]["predicted_evidence"][0] == ["Kestrel_Ferry", 2]
    [row], failed = predict([{"id": 1, "claim": FERRY}], "--search", "searxng")
    assert (failed, row["predicted_label"]) == (True, None)
    assert "The search failed" in row["error"]

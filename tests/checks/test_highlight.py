from factdesk.checks.templatetags.wording import marked

DENIED = "Ines Farrow has never recorded an album."


def test_the_words_that_decide_are_marked_on_request(check, browse, journalist, work):
    claim, client = check(DENIED), browse(journalist)
    assert "<mark>" not in client.get(claim.get_absolute_url()).text
    assert "deciding words" in client.post(f"/claims/{claim.pk}/highlight/").text
    work()
    page = client.get(claim.get_absolute_url()).text
    assert "Ines Farrow has <mark>never" in page


def test_the_api_gives_spans_of_characters_in_claim_and_quote(check, api, journalist, work):
    claim, client = check("Ines Farrow is a Mexican cellist."), api(journalist)
    assert client.post(f"/api/claims/{claim.pk}/highlights/").status_code == 202
    work()
    result = client.get(f"/api/claims/{claim.pk}/").json()
    found, quotes = result["suggestion"]["highlights"], {item["id"]: item["quote"] for item in result["evidence"]}
    assert [claim.text[start:end] for start, end in found["claim"]] == ["Mexican"]
    assert [quotes[item["id"]][start:end] for item in found["evidence"] for start, end in item["spans"]] == ["Canadian"]


def test_an_unsettled_claim_has_none_and_says_why(check, api, journalist):
    response = api(journalist).post(f"/api/claims/{check('Ines Farrow has two sisters.').pk}/highlights/")
    assert (response.status_code, "supports or contradicts" in response.text) == (400, True)


def test_marked_text_stays_text():
    assert marked("<b> & <i>", [(0, 3)]) == "<mark>&lt;b&gt;</mark> &amp; &lt;i&gt;"

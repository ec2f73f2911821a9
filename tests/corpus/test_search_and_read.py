import pytest

from factdesk.corpus.collections import create_collection
from factdesk.corpus.models import Sentence


def test_a_result_marks_its_words_and_leads_to_the_sentence_in_its_place(journalist, browse, papers):
    client, sentence = browse(journalist), Sentence.objects.get(text__contains="Otters")
    page = client.get("/search/?q=otter").text
    assert "<mark>Otters</mark> returned" in page
    assert sentence.get_absolute_url() in page
    reader = client.get(sentence.get_absolute_url()).text
    assert 'It is 84 kilometres long. <mark id="cited">Otters returned to it in 2011.</mark>' in reader


def test_a_redirect_finds_its_page(journalist, api, papers):
    [result] = api(journalist).get("/api/search/?q=Old+Silver").json()
    assert result["version"]["title"] == "River Orla"


def test_the_reader_opens_a_long_document_at_the_cited_page(journalist, browse, ingest):
    ingest({"long.txt": " ".join(f"Item {n} passed." for n in range(1000))})
    page = browse(journalist).get(Sentence.objects.get(line=900).get_absolute_url()).text
    assert '<mark id="cited">Item 900 passed.</mark>' in page
    assert "Page 3 of 3" in page


@pytest.mark.parametrize("query", ["o'brien", 'title:"a AND (b*', "🙂", "\0", "x" * 2000, "<script>alert(1)</script>"])
def test_any_query_gets_a_page(journalist, browse, papers, query):
    response = browse(journalist).get("/search/", {"q": query, "page": query})
    assert response.status_code == 200
    assert "<script>alert" not in response.text


def test_markup_in_a_source_stays_text(journalist, browse, ingest):
    ingest({"<b>.txt": "The <img src=x onerror=alert(1)> tag & more."})
    client = browse(journalist)
    for url in ["/search/?q=img+tag", Sentence.objects.get().get_absolute_url()]:
        page = client.get(url).text
        assert "&lt;" in page
        assert "<img" not in page
        assert "<b>" not in page


def test_an_empty_collection_says_so(journalist, browse):
    empty = create_collection("Courts")
    assert "Courts is empty" in browse(journalist).get(f"/search/?q=x&collections={empty.pk}").text

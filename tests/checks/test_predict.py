import json
import unicodedata

import pytest
from django.core.management import CommandError, call_command

from factdesk.corpus.collections import create_collection
from tests.samples import wiki_page

CLAIMS = ["Ines Farrow is a cellist.", "The River Orla is 9 kilometres long.", "Tomas Weil owns a boat."]


def test_rows_keep_their_order_and_match_the_pages_exactly(predict, check):
    rows, failed = predict([{"id": f"c{n}", "claim": claim, "label": "ignored"} for n, claim in enumerate(CLAIMS)])
    assert not failed
    assert [(row["id"], row["predicted_label"]) for row in rows] == [
        ("c0", "SUPPORTS"),
        ("c1", "REFUTES"),
        ("c2", "NOT ENOUGH INFO"),
    ]
    for row, claim in zip(rows, CLAIMS, strict=True):
        assert row["probabilities"] == pytest.approx(check(claim).latest_run.probabilities, abs=1e-2)
        assert sum(row["probabilities"].values()) == pytest.approx(1)
        assert row["seconds"] > 0


def test_evidence_is_cited_as_fever_spells_it(predict, ingest):
    page = {"id": "Amélie_-LRB-film-RRB-", "lines": "0\t\n3\tAmélie is a French comedy ."}
    ingest({"w.jsonl": json.dumps(page) + "\n" + wiki_page("Other", "Nothing .")}, "wiki")
    [row], _ = predict([{"id": 1, "claim": "Amelie is a comedy."}], "--collection", "wiki")
    assert row["predicted_evidence"] == [[unicodedata.normalize("NFD", page["id"]), 3]]


def test_documents_in_a_row_are_used_in_place_of_a_collection(predict, papers):
    documents = [{"title": "Zoë", "text": "A note.\nInes Farrow has never played the cello."}]
    rows, _ = predict([{"id": 1, "claim": CLAIMS[0], "documents": documents}, {"claim": CLAIMS[0], "documents": []}])
    assert (rows[0]["predicted_label"], rows[0]["predicted_evidence"][0]) == ("REFUTES", ["Zoë", 1])
    assert (rows[1]["predicted_label"], rows[1]["predicted_evidence"]) == ("NOT ENOUGH INFO", [])


def test_a_bad_row_gets_its_cause_and_the_others_go_on(predict, papers):
    bad = {
        "not valid JSON": "{oops",
        "missing": {"id": 2},
        "limit is 1,000": {"id": 3, "claim": "a" * 1001},
        "broken character": {"id": 4, "claim": "half \ud83d"},
        "NUL": {"id": "\ud83d", "claim": "a\0"},
        "Document 1": {"id": 6, "claim": "A b.", "documents": ["text"]},
    }
    rows, failed = predict([*bad.values(), {"id": 7, "claim": CLAIMS[0]}])
    assert failed
    for cause, row in zip(bad, rows, strict=False):
        assert cause in row["error"]
        assert (row["predicted_label"], row["predicted_evidence"], row["probabilities"]) == (None, [], None)
    assert (rows[-1]["id"], rows[-1]["predicted_label"]) == (7, "SUPPORTS")


def test_limit(predict, papers):
    assert len(predict([{"claim": claim} for claim in CLAIMS], "--limit", "2")[0]) == 2


def test_an_unknown_or_empty_collection_is_named(predict):
    create_collection("Courts")
    with pytest.raises(CommandError, match=r'no collection named "wki"\. There are: Courts'):
        predict([], "--collection", "wki")
    with pytest.raises(CommandError, match='"Courts" is empty'):
        predict([], "--collection", "courts")


def test_the_input_is_never_overwritten(db, tmp_path):
    claims = tmp_path / "claims.jsonl"
    claims.write_text("{}\n")
    with pytest.raises(CommandError, match="same file"):
        call_command("predict", claims, claims)
    assert claims.read_text() == "{}\n"


def test_documents_with_one_title_are_cited_by_their_position(predict):
    documents = [{"title": "", "text": "The mill is shut."}, {"title": "", "text": "The Orla pool is open."}]
    [row], _ = predict([{"id": 1, "claim": "The Orla pool is open.", "documents": documents}], "--with", "summary")
    assert row["predicted_evidence"][0] == row["summary_evidence"][0] == ["(2)", 0]

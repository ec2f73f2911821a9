import json

import pytest
from django.core.management import call_command


def test_a_whole_check(journalist, api, papers, work):
    client = api(journalist)
    created = client.post("/api/claims/", {"text": "Ines Farrow is a cellist.", "collections": ["papers"]})
    url = f"/api/claims/{created.json()['id']}/"
    assert (created.status_code, created.json()["suggestion"]["label"]) == (201, None)
    work()
    claim = client.get(url).json()
    best = claim["evidence"][0]
    assert claim["suggestion"]["label"] == "SUPPORTS"
    assert (best["quote"], best["stance"], best["deciding"]) == ("Ines Farrow is a Canadian cellist.", "SUPPORTS", True)

    client.put(f"{url}evidence/{best['id']}/", {"decision": "rejected"})
    [result] = client.get("/api/search/?q=otters&collection=papers").json()
    client.post(f"{url}evidence/", {"sentence": result["sentences"][0]["id"]})
    assert client.post(f"{url}runs/", {"basis": "selection"}).status_code == 202
    work()
    client.post(f"{url}verdicts/", {"label": "SUPPORTS", "note": "Saw her play."})
    claim = client.get(url).json()
    assert (claim["suggestion"]["basis"], claim["verdict"]["note"]) == ("selection", "Saw her play.")
    assert claim["suggestion"]["label"] != "SUPPORTS"
    assert client.patch(url, {"claimant": "A fan"}).json()["claimant"] == "A fan"


@pytest.mark.parametrize(
    "body",
    [
        '{"text": ""}',
        '{"text": "a\\u0000"}',
        '{"text": "a \\ud83d"}',
        '{"text": "A b.", "collections": ["\\ud83d"]}',
        '{"text": "A b.", "link": "javascript:alert(1)"}',
        "[]",
        "{",
        "[" * 100_000,
        json.dumps({"text": "a" * 11 * 2**20}),
    ],
    ids=range(9),
)
def test_bad_input_is_a_400(journalist, api, papers, body):
    assert api(journalist).post("/api/claims/", body, content_type="application/json").status_code == 400


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, "instances"),
        ({"instances": ["A b.", {"id": 1, "claim": "C d."}]}, "all strings"),
        ({"instances": [{"id": 1}]}, "Instance 1: The claim is missing"),
        ({"instances": ["A b."] * 1001}, "1,000 instances at most"),
    ],
)
def test_fever_errors_are_in_fevers_format(journalist, api, papers, body, message):
    response = api(journalist).post("/predict", body)
    assert (response.status_code, response.json()["result"]) == (400, "error")
    assert message in response.json()["data"]["message"]


def test_fever_predict_does_not_hang_without_a_worker(journalist, api, papers):
    response = api(journalist).post("/predict", {"instances": ["A b."]})
    assert (response.status_code, response.json()["data"]["message"]) == (503, "No worker is running.")


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/predict:" in (tmp_path / "schema.yaml").read_text()

import pytest

from factdesk.annotation.planning import sample_sentences
from factdesk.annotation.projects import update_project

WEIL, FILM, NEI = "Tomas Weil", "Salt Harvest (film)", "NOT ENOUGH INFO"


@pytest.fixture
def report(project, admin, api):
    return lambda: api(admin).get(f"/api/projects/{project.pk}/quality/").json()


def test_kappa_is_undefined_until_labels_differ_and_leaves_skips_out(project, load, team, at, report, admin, browse):
    update_project(project, five_way_share=100)
    load(["One."])
    assert report()["kappa"] == {"value": None, "items": 0}
    for name, answer in zip("abc", [NEI, NEI, "typo"], strict=True):
        team(name).answer(answer)
    assert report()["kappa"] == {"value": None, "items": 1}
    assert "Undefined" in browse(admin).get(f"/projects/{project.pk}/quality/").text
    load(["One.", "Two."])
    team("a").answer(NEI)
    team("b").answer("SUPPORTS", [at(WEIL, 0)])
    # Observed 1/2, and expected (3/4)² + (1/4)².
    assert report()["kappa"] == {"value": pytest.approx(-1 / 3), "items": 2}


def test_each_annotators_evidence_is_scored_against_the_super_annotators(project, load, team, at, report):
    update_project(project, five_way_share=100, super_share=100)
    load(["Tomas Weil is a director."])
    team("sue", is_super=True).answer("SUPPORTS", [at(WEIL, 0)], [at(FILM, 0), at(FILM, 1)])
    team("a").answer("SUPPORTS", [at(WEIL, 0), at(WEIL, 1)], seconds=25)
    team("b").answer(NEI, seconds=400)
    team("c").answer("typo")
    found = report()
    assert {person["name"]: list(person["evidence"].values()) for person in found["annotators"]} == {
        "Sue": [0, None, None],
        "A": [1, 1 / 2, 1 / 3],
        "B": [1, None, 0],
        "C": [0, None, None],
    }
    assert found["evidence"] == {"claims": 2, "precision": 1 / 2, "recall": 1 / 6}
    assert {name: n for name, n in found["seconds"]["label"].items() if n} == {"0": 1, "20s": 1, "5m+": 1}
    assert found["annotators"][1]["label"] == {"done": 1, "median_seconds": 25}
    assert list(found["by_day"].values())[-2:] == [0, 4]
    assert "too small to finish 1 claim" in found["warnings"][0]


def test_skips_are_counted_by_mutation(project, team, report):
    sample_sentences(project, 2)
    for n in range(2):
        team("bo").write(f"Plain {n}.", dissimilar=f"Odd {n}.")
    for _ in range(4):
        task = team("cy").take()
        team("cy").answer("ambiguous" if task["claim"] == "Odd 0." else NEI, task=task)
    assert [(row["mutation"], row["rate"]) for row in report()["skips"]] == [("Original", 0), ("Dissimilar swap", 0.5)]


def test_a_word_that_gives_the_label_away_is_found(load, report):
    texts = {"REFUTES": "Town{} only grows rice.", "SUPPORTS": "Town{} grows rice."}
    load([{"claim": text.format(n), "label": label} for n in range(30) for label, text in texts.items()])
    [found] = report()["giveaways"]
    assert [found[name] for name in ("phrase", "label", "claims", "share", "usual")] == ["only", "REFUTES", 30, 1, 0.5]

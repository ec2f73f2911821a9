import pytest

from factdesk.annotation.projects import update_project

WEIL, NEI = "Tomas Weil", "NOT ENOUGH INFO"


@pytest.fixture
def answered(project, load, team, at):
    """One claim, with an answer from each of several people. A number is the line that they cite."""

    def run(*answers):
        update_project(project, five_way_share=100 * (len(answers) > 1))
        [claim] = load(["Tomas Weil is Danish."])
        for number, (answer, *lines) in enumerate(answers):
            team(f"p{number}").answer(answer, *([at(WEIL, line)] for line in lines))
        claim.refresh_from_db()
        return claim

    return run


@pytest.fixture
def rule(admin, browse):
    def run(claim, **fields):
        response = browse(admin).post(claim.get_absolute_url(), {"revision": claim.revision} | fields, follow=True)
        claim.refresh_from_db()
        return response.text

    return run


@pytest.mark.parametrize(
    ("answers", "status", "groups"),
    [
        ([("SUPPORTS", 0), ("typo",), ("SUPPORTS", 0, 1)], "labelled", 2),
        ([(NEI,), (NEI,)], "labelled", 1),
        ([("SUPPORTS", 0)] * 4 + [(NEI,)], "disputed", 0),
        ([("ambiguous",), ("typo",)], "open", 0),
        ([("ambiguous",)], "skipped", 0),
    ],
)
def test_a_skip_neither_agrees_nor_disagrees(answered, answers, status, groups):
    claim = answered(*answers)
    assert (claim.status, len(claim.evidence)) == (status, groups)


def test_a_flag_or_evidence_both_ways_waits_for_the_lead(project, load, team, at, exported, admin, api):
    load(["Tomas Weil is Danish.", "Tomas Weil is dead."])
    team("bo").answer(NEI, flag="A death")
    groups = [{"label": label, "sentences": [at(WEIL, n)]} for n, label in enumerate(["SUPPORTS", "REFUTES"])]
    team("bo").send(team("bo").take(), groups=groups)
    queue = api(admin).get(f"/api/projects/{project.pk}/claims/?status=adjudicate").json()["results"]
    assert (sorted(claim["status"] for claim in queue), exported()) == (["disputed", "flagged"], [])


def test_a_ruling_picks_the_evidence_mends_the_wording_and_stands(answered, rule, team, exported):
    claim = answered(("SUPPORTS", 0), ("REFUTES", 1))
    assert "Tick at least one group" in rule(claim, decision="SUPPORTS")
    assert "Nothing is waiting" in rule(claim, decision="SUPPORTS", groups=[0], text="Tomas Weil is a Dane.")
    assert "already ruled" in team("p1").send({"id": claim.tasks.latest("pk").pk, "revision": 0}, "undo").text
    team("late").answer(NEI)
    [row] = exported()
    assert (row["claim"], row["label"]) == ("Tomas Weil is a Dane.", "SUPPORTS")
    assert [[item[2:] for item in group] for group in row["evidence"]] == [[["Tomas_Weil", 0]]]


def test_nobody_rules_on_a_page_that_is_out_of_date(answered, rule, team):
    claim = answered(("SUPPORTS", 0), (NEI,))
    team("cy").answer(NEI)
    assert "since you opened this claim" in rule(claim, decision="drop")
    rule(claim, decision="drop")
    assert (claim.status, team("di").ask()["queue"]) == ("dropped", "finished")


def test_a_mended_typo_is_sent_back_to_someone_else(answered, rule, team, exported):
    rule(answered(("typo",)), decision="send back", text="Tomas Weil is from Denmark.")
    assert team("p0").ask()["queue"] == "for others"
    assert team("cy").answer(NEI)["claim"] == "Tomas Weil is from Denmark."
    assert [row["label"] for row in exported()] == [NEI]


def test_relabelling_disputes_an_imported_label_and_the_api_can_rule(project, load, team, admin, api, exported):
    [claim] = load([{"id": 1, "claim": "Weil is Danish.", "label": "SUPPORTS", "evidence": [[[WEIL, 0]]]}], "--relabel")
    team("bo").answer(NEI)
    seen = api(admin).get(url := f"/api/projects/{project.pk}/claims/{claim.pk}/").json()
    assert (seen["status"], seen["candidates"][0]["stances"]) == ("disputed", {"SUPPORTS": 1})
    api(admin).post(url, {"revision": seen["revision"], "decision": NEI})
    assert exported()[0]["evidence"] == [[[None, None, None, None]]]


def test_an_answer_to_an_old_wording_never_labels_the_new_one(answered, rule, team, exported):
    claim, held = answered(("typo",), ("typo",)), team("cy").take()
    rule(claim, decision="send back", text="Tomas Weil is Czech.")
    assert (team("cy").send(held, verdict=NEI).status_code, exported()) == (409, [])
    team("cy").answer(NEI)
    assert [row["claim"] for row in exported("answers.jsonl")] == [
        *["Tomas Weil is Danish."] * 2,
        "Tomas Weil is Czech.",
    ]


def test_evidence_changes_sides_only_with_a_reason(answered, rule):
    claim = answered(("SUPPORTS", 0), ("REFUTES", 1))
    assert "Group 1 was given for the other side" in rule(claim, decision="REFUTES", groups=[0])
    rule(claim, decision="REFUTES", groups=[0], note="They pressed the wrong key.")
    assert claim.label == "REFUTES"


def test_a_flag_after_a_ruling_brings_it_back(answered, rule, team):
    rule(claim := answered((NEI,), ("SUPPORTS", 0)), decision=NEI)
    team("cy").answer(NEI, flag="He has died")
    claim.refresh_from_db()
    assert (claim.status, claim.label) == ("flagged", NEI)

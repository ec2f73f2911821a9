import json

import pytest

from factdesk.annotation.members import add_member
from factdesk.annotation.planning import sample_sentences
from factdesk.annotation.projects import create_project, update_project
from factdesk.annotation.ruling import set_lesson

FILM, WEIL = "Salt Harvest (film)", "Tomas Weil"
CLAIM = "Salt Harvest was directed by a Dane."
NEI = "NOT ENOUGH INFO"


def test_the_claim_comes_with_its_page_and_the_pages_that_each_sentence_leads_to(load, team):
    load([CLAIM])
    task = team("bo").take()
    titles = {page["id"]: page["title"] for page in task["pages"]}
    assert task["page"]["title"] == FILM
    assert [[titles[page] for page in line["links"]] for line in task["page"]["sentences"]] == [
        [WEIL],
        ["Zoë Amari"],
        [],
    ]


def test_a_long_page_is_turned_a_block_at_a_time(ingest, annotator, api):
    text = "# Minutes\n\n" + " ".join(f"The clerk then read out item number {n} to the room." for n in range(1, 60))
    project = create_project("Long", ingest({"minutes.md": text}), has_practice=False)
    add_member(project, annotator.email)
    page = project.collection.documents.get().versions.get().pk
    blocks = [api(annotator).get(f"/api/work/{project.pk}/pages/{page}/?line={n}").json()["page"] for n in (0, 30, 59)]
    assert [(len(b["sentences"]), b["earlier"], b["later"]) for b in blocks] == [
        (23, None, 24),
        (24, 23, 48),
        (12, 47, None),
    ]


def test_groups_across_pages_are_kept_once_each_however_they_were_ticked(load, team, at, exported):
    load([CLAIM])
    task = team("bo").answer("SUPPORTS", [at(WEIL, 0), at(FILM, 0)], [at(FILM, 0), at(WEIL, 0)], [at(WEIL, 1)])
    [row] = exported()
    assert row["evidence"] == [
        [[task["id"], 1, "Salt_Harvest_-LRB-film-RRB-", 0], [task["id"], 1, "Tomas_Weil", 0]],
        [[task["id"], 2, "Tomas_Weil", 1]],
    ]


@pytest.mark.parametrize(
    ("sides", "verdict", "cause"),
    [
        ([], "", "Give some evidence"),
        (["SUPPORTS"], NEI, "takes no evidence"),
        (["SUPPORTS", "REFUTES"], "", "cannot both"),
    ],
)
def test_an_answer_that_makes_no_sense_is_refused_and_the_task_stays(load, team, at, sides, verdict, cause):
    load([CLAIM])
    groups = [{"label": side, "sentences": [at(FILM, 0)]} for side in sides]
    response = team("bo").send(task := team("bo").take(), groups=groups, verdict=verdict)
    assert (response.status_code, cause in response.text, team("bo").take()["id"]) == (400, True, task["id"])


def test_a_labeller_is_sent_no_mutation_writer_or_other_answer(project, team, at, load):
    update_project(project, five_way_share=100)
    sample_sentences(project, 1)
    team("wren").write("The film is long.", dissimilar="The film is a cheese.")
    load([{"id": 1, "claim": CLAIM, "label": "REFUTES", "evidence": [[[WEIL, 1]]]}], "--relabel")
    for _ in range(3):
        team("bo").answer("REFUTES", [at(FILM, 2)], flag="Odd")
    seen = json.dumps([team("cy").answer(NEI) for _ in range(3)]).lower()
    assert [word for word in ("dissimilar", "original", "wren", "refutes", "odd") if word in seen] == []


def test_a_draft_comes_back_with_its_quotes(load, team, at):
    load([CLAIM])
    team("bo").send(team("bo").take(), "draft", seconds=12, ticked=[at(WEIL, 1)], flag="Half ")
    task = team("bo").take()
    assert (task["work"], task["seconds"]) == ({"ticked": [at(WEIL, 1)], "flag": "Half "}, 12)
    assert [quote["text"] for quote in task["quotes"]] == ["He lives in Oslo."]


def test_the_last_answer_can_be_undone_and_a_delayed_repeat_does_not_restore_it(load, team, at, exported):
    load([CLAIM, "Tomas Weil is tall.", "Zoë Amari is tall."])
    bo = team("bo")
    first, second = bo.answer(NEI), bo.answer(NEI)
    assert "Only your last" in bo.send(first, "undo").text
    again = bo.send(second, "undo").json()
    assert bo.send(second, verdict=NEI).status_code == 409
    assert (again["work"]["verdict"], bo.take()["id"], len(exported())) == (NEI, second["id"], 1)
    bo.answer("REFUTES", [at(WEIL, 0)], task=again)
    assert {row["claim"]: row["label"] for row in exported()} == {first["claim"]: NEI, second["claim"]: "REFUTES"}


def test_suggested_evidence_is_off_until_asked_for_and_is_then_recorded(project, load, team, work, exported):
    update_project(project, five_way_share=100, super_share=100)
    load(["Tomas Weil has his home in Oslo."])
    work()
    assert team("bo").answer(NEI)["suggested"] == []
    update_project(project, suggests_evidence=True)
    work()
    assert team("cy").answer(NEI)["suggested"][0]["text"] == "He lives in Oslo."
    assert team("sue", is_super=True).answer(NEI)["suggested"] == []
    assert [row["suggested"] and row["suggested"][0] for row in exported("answers.jsonl")] == [
        None,
        ["Tomas_Weil", 1],
        None,
    ]


def test_the_built_in_practice_comes_first_gives_feedback_and_decides_nothing(project, load, team, exported):
    update_project(project, has_practice=True)
    load([CLAIM])
    bo = team("bo")
    answers = [
        {"groups": [{"label": "SUPPORTS", "sentences": [[-1, 2]]}]},
        {"groups": [{"label": "REFUTES", "sentences": [[-2, 0], [-2, 1]]}]},
        {"groups": [{"label": "SUPPORTS", "sentences": [[-1, 1]]}]},
        {"verdict": "typo"},
        {"verdict": "ambiguous"},
    ]
    told = [bo.send(bo.take(), **work).json()["feedback"] for work in answers]
    assert [feedback["is_right"] for feedback in told] == [True, False, False, False, True]
    assert ("more sentences" in told[1]["says"], len(told[2]["evidence"][0]), told[3]["answer"]) == (
        True,
        2,
        "Not enough info",
    )
    assert (bo.take()["claim"], exported("answers.jsonl")) == (CLAIM, [])


def test_a_leads_own_practice_claim_takes_its_place_and_is_never_labelled_by_those_who_saw_it(project, load, team, at):
    update_project(project, five_way_share=100)
    [claim] = load([CLAIM])
    team("bo").answer("SUPPORTS", [at(FILM, 0)])
    claim.refresh_from_db()
    set_lesson(claim, "It names him.")
    update_project(project, has_practice=True)
    feedback = team("cy").send(team("cy").take(), verdict=NEI).json()["feedback"]
    assert (feedback["answer"], feedback["lesson"], feedback["evidence"][0][0]["title"]) == (
        "Supports",
        "It names him.",
        FILM,
    )
    claim.refresh_from_db()
    assert (claim.label, team("cy").ask()["queue"], team("bo").ask()["queue"]) == (
        "SUPPORTS",
        "for others",
        "for others",
    )

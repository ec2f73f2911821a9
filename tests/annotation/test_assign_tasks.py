from collections import Counter
from datetime import timedelta

import pytest
from django.db.models import F

from factdesk.annotation.members import update_member
from factdesk.annotation.projects import update_project

CLAIM, NEI = "Tomas Weil is tall.", "NOT ENOUGH INFO"


@pytest.fixture
def wait(project):
    return lambda minutes: project.slots.update(expires=F("expires") - timedelta(minutes=minutes))


def test_asking_again_gives_the_same_two_tasks(load, team):
    load([f"Claim number {n}." for n in range(5)])
    held = team("bo").ask()["held"]
    assert (len(held), team("bo").ask()["held"]) == (2, held)


def test_held_is_told_from_finished_and_abandoned_work_comes_back(load, team, wait):
    assert team("bo").ask()["queue"] == "empty"
    load([CLAIM])
    team("bo").take()
    wait(19)
    assert team("cy").ask()["queue"] == "held by others"
    wait(2)
    team("cy").answer(NEI)
    assert [team(name).ask()["queue"] for name in ("bo", "cy")] == ["finished"] * 2


def test_working_renews_the_lease(load, team, wait):
    load([CLAIM])
    task = team("bo").take()
    wait(19)
    team("bo").send(task, "draft")
    wait(19)
    assert team("cy").ask()["queue"] == "held by others"


def test_a_late_answer_counts_unless_its_place_was_taken_and_is_kept_either_way(load, team, wait, exported):
    load([CLAIM, "Zoë Amari is tall."])
    first, second = team("bo").ask()["tasks"]
    wait(21)
    assert team("bo").send(first, verdict=NEI).json()["is_late"] is False
    team("cy").answer("typo")
    assert team("bo").send(second, "draft").json()["is_held"] is False
    assert team("bo").send(second, verdict=NEI).json()["is_late"] is True
    assert [row["claim"] for row in exported()] == [first["claim"]]
    assert Counter(row["late"] for row in exported("answers.jsonl")) == {False: 2, True: 1}


def test_a_double_submit_counts_once_and_a_different_one_is_refused(load, team, exported):
    load([CLAIM])
    task = team("bo").answer(NEI)
    team("bo").answer(NEI, task=task)
    assert team("bo").send(task, verdict="typo").status_code == 409
    assert [row["answer"] for row in exported("answers.jsonl")] == [NEI]


def test_five_ways_means_five_people_even_if_one_of_them_lapsed(project, load, team, wait):
    update_project(project, five_way_share=100)
    load([CLAIM])
    lapsed = team("a").take()
    wait(21)
    for name in "bcde":
        team(name).answer(NEI)
        assert team(name).ask()["queue"] == "for others"
    assert team("a").answer(NEI)["id"] == lapsed["id"]
    assert (team("f").ask()["queue"], project.tasks.count()) == ("finished", 5)


def test_the_default_shares_and_a_change_to_them(project, load, team):
    def wanted():
        per_claim = Counter(project.slots.filter(kind="label").values_list("claim", flat=True))
        return Counter(per_claim.values())[5], project.slots.filter(kind="super").count(), len(per_claim)

    update_project(project, five_way_share=4, super_share=1)
    load([f"Claim number {n}." for n in range(500)])
    assert wanted() == (pytest.approx(20, abs=2), pytest.approx(5, abs=2), 500)
    task = team("bo").take()
    update_project(project, five_way_share=50, super_share=0)
    assert wanted() == (pytest.approx(250, abs=3), 0, 500)
    assert team("bo").send(task, verdict=NEI).json()["is_late"] is False


def test_only_a_super_annotator_gets_their_share_and_not_the_same_claim_again(project, load, team):
    update_project(project, super_share=100)
    load([CLAIM])
    sue = team("sue", is_super=True)
    assert (sue.answer(NEI)["kind"], sue.ask()["queue"], team("bo").take()["kind"]) == ("super", "for others", "label")


def test_leaving_the_page_or_the_team_frees_a_task_and_a_pause_hands_out_none(project, load, team):
    load([CLAIM])
    team("bo").send(team("bo").take(), "release")
    team("cy").take()
    update_member(team("cy").member, is_active=False)
    task = team("di").take()
    update_project(project, is_paused=True)
    assert team("di").ask()["queue"] == "paused"
    assert team("di").send(task, verdict=NEI).json()["is_late"] is False


def test_a_task_that_is_begun_is_not_given_away_by_another_tab(load, team):
    load([CLAIM])
    team("bo").send(task := team("bo").take(), "draft", flag="Hm")
    team("bo").send(task, "release")
    assert team("cy").ask()["queue"] == "held by others"

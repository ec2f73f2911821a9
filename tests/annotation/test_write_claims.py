import pytest
from django.core.exceptions import ValidationError

from factdesk.annotation.hints import on_wording
from factdesk.annotation.members import add_member
from factdesk.annotation.planning import sample_sentences
from factdesk.annotation.projects import create_project, update_project
from factdesk.annotation.ruling import rule
from factdesk.annotation.vocabulary import MUTATIONS

FILM = "Salt Harvest is a 2009 film directed by Tomas Weil."


@pytest.fixture
def sampled(project):
    sample_sentences(project, 100)
    project.slots.exclude(sentence__text=FILM).delete()


def test_sampling_spreads_over_pages_and_never_repeats(project):
    assert sample_sentences(project, 3) == 3
    assert len({slot.sentence.version_id for slot in project.slots.all()}) == 3
    # Only one other sentence has six words.
    assert sample_sentences(project, 3) == 1
    with pytest.raises(ValidationError, match="no sentences left"):
        sample_sentences(project, 1)


def test_a_writer_gets_the_sentence_its_context_and_the_linked_pages_first_sentences(sampled, team):
    task = team("bo").take("write")
    assert task["title"] == "Salt Harvest (film)"
    assert [(part["text"][:8], part["is_source"]) for part in task["context"]] == [
        ("Salt Har", True),
        ("It stars", False),
        ("It lasts", False),
    ]
    assert task["dictionary"] == [{"title": "Tomas Weil", "text": "Tomas Weil is a Danish screenwriter and director."}]


def test_without_links_the_dictionary_has_mentioned_titles_and_later_sections_wait(ingest, annotator, api):
    pages = {
        "a.md": f"# Salt Harvest\n\n{FILM}\n\n## Reviews\n\nMost critics found it far too slow.\n",
        "b.md": "# Tomas Weil\n\nWeil is Danish. He lives in Oslo.\n",
    }
    project = create_project("Plain", ingest(pages))
    add_member(project, annotator.email)
    assert sample_sentences(project, 9) == 1
    [task] = api(annotator).post(f"/api/work/{project.pk}/next/", {"duty": "write"}).json()["tasks"]
    assert task["dictionary"] == [{"title": "Tomas Weil", "text": "Weil is Danish."}]
    assert sample_sentences(project, 9, openings_only=False) == 1


def test_a_claim_and_its_six_mutations_are_queued_for_others_alone(project, sampled, team):
    team("bo").write(" Salt Harvest  is a film. ", **{kind: f"Salt Harvest is {kind}." for kind in MUTATIONS})
    original, *mutated = project.claims.order_by("pk")
    assert (original.text, original.mutation) == ("Salt Harvest is a film.", "original")
    assert [(claim.mutation, claim.original) for claim in mutated] == [(kind, original) for kind in MUTATIONS]
    assert (team("bo").ask()["queue"], team("bo").ask("write")["queue"]) == ("for others", "finished")
    assert team("cy").take()["page"]["title"] == "Salt Harvest (film)"


def test_a_mutation_needs_its_claim_and_a_sentence_can_be_skipped(project, sampled, team):
    bo = team("bo")
    refused = bo.send(task := bo.take("write"), claims=[{"text": "", "mutations": {"negate": "It is a play."}}])
    assert (refused.status_code, "Claim 1" in refused.text) == (400, True)
    assert bo.send(task, claims=[]).status_code == 200
    assert (project.claims.count(), bo.ask("write")["queue"]) == (0, "finished")


def test_undoing_keeps_the_labels_of_claims_that_come_back_unchanged(project, sampled, team, at, exported):
    bo, cy = team("bo"), team("cy")
    task = bo.write("Salt Harvest is a film.", negate="Salt Harvest is a play.")
    for _ in range(2):
        cy.answer("SUPPORTS", [at("Salt Harvest (film)", 0)])
    again = bo.send(task, "undo").json()
    assert exported() == []
    again["work"]["claims"][0]["mutations"]["negate"] = "Salt Harvest is a book."
    bo.send(again, **again["work"])
    assert dict(project.claims.values_list("text", "status")) == {
        "Salt Harvest is a film.": "labelled",
        "Salt Harvest is a play.": "dropped",
        "Salt Harvest is a book.": "open",
    }


def test_a_writer_who_comes_back_late_loses_nothing(project, sampled, team):
    task = team("bo").take("write")
    team("bo").send(task, "release")
    team("cy").write("Salt Harvest is a film.")
    assert team("bo").send(task, claims=[{"text": "Salt Harvest is from 2009."}]).json()["is_late"] is False
    assert project.claims.count() == 2


def test_undoing_removes_claims_that_nobody_has_seen(project, sampled, team):
    team("bo").send(team("bo").write("Salt Harvest is a film."), "undo")
    assert (project.claims.count(), team("cy").ask()["queue"]) == (0, "empty")


@pytest.mark.parametrize(
    ("text", "negated", "hint"),
    [
        ("It stars Zoë Amari.", "", "in place of “It”"),
        ("In 2009, he directed a film.", "", "in place of “he”"),
        ("Salt Harvest might be a film.", "", "“might” hedges"),
        ("Reportedly, Salt Harvest is long.", "", "“Reportedly” hedges"),
        ("Salt Harvest won many prizes.", "", "“many” is hard"),
        ("Salt Harvest isn’t a film.", "Salt Harvest is a film.", "A plain “not”"),
        ("Salt Harvest is a film", "", "full stop"),
        ("Salt Harvest opened in May.", "", None),
        ("Salt Harvest made its director known in Oslo.", "", None),
        ("Salt Harvest is not a play.", "", None),
        ("Salt Harvest is a play.", "Salt Harvest is a film.", None),
    ],
)
def test_hints(text, negated, hint):
    assert [hint in found for found in on_wording(text, negated, "Salt Harvest (film)")] == [True] * bool(hint)


def test_a_title_that_is_a_pronoun_gets_no_hint():
    assert list(on_wording("It Follows is a film.", "", "It Follows")) == []


def test_a_draft_is_told_of_duplicates_and_can_still_be_submitted(sampled, load, team):
    load(["Salt Harvest is a film."])
    claims = [
        {"text": "salt harvest is a film!", "mutations": {"rephrase": "Weil made it.", "general": "Weil made it."}}
    ]
    hints = team("bo").send(task := team("bo").take("write"), "draft", claims=claims).json()["hints"]
    assert (hints["0"], hints["0.general"][-1]) == (["The project has this already."], "You have written this above.")
    assert team("bo").send(task, claims=claims).status_code == 200


def test_a_withdrawn_claim_is_handed_out_no_more_and_a_ruled_one_cannot_be_withdrawn(project, sampled, team, admin):
    update_project(project, five_way_share=100)
    task = team("bo").write("Salt Harvest is a flim.")
    team("cy").answer("typo")
    again = team("bo").send(task, "undo").json()
    assert team("di").ask()["queue"] == "finished"
    team("bo").send(again, **again["work"])
    assert project.slots.filter(kind="label").count() == 5
    rule(claim := project.claims.get(), admin, claim.revision, "drop")
    assert "already ruled" in team("bo").send(task, "undo").text

import pytest
from django.core.exceptions import ValidationError

from factdesk.accounts.models import User
from factdesk.annotation.members import add_member
from factdesk.annotation.models import Claim, Project, Task
from factdesk.annotation.projects import update_project
from factdesk.corpus.collections import update_collection
from factdesk.corpus.models import Collection

CLAIM = "Tomas Weil is Danish."


def test_a_lead_creates_a_project_and_invites_a_newcomer_and_a_journalist(papers, admin, journalist, browse):
    lead = browse(admin)
    project = lead.post("/projects/", {"name": "Rivers", "collection": papers.pk}).url
    invited = lead.post(f"{project}team/", {"email": "New@Example.org", "name": "Nia", "labels": "on"})
    assert "/welcome/" in invited.text
    lead.post(f"{project}team/", {"email": journalist.email, "writes": "on"})
    roles = dict(User.objects.values_list("email", "roles"))
    assert (roles["new@example.org"], roles[journalist.email]) == (["annotator"], ["journalist", "annotator"])
    assert [browse(journalist).get(f"{project}{duty}/").status_code for duty in ("write", "label")] == [200, 403]
    assert "That name is taken" in lead.post("/projects/", {"name": "rivers", "collection": papers.pk}).text


def test_an_annotator_sees_only_their_projects_and_tasks(project, load, team, annotator, api, browse):
    load([CLAIM])
    task = team("bo").take()
    assert "Films" not in browse(annotator).get("/projects/").text
    assert api(annotator).post(f"/api/work/{project.pk}/next/", {"duty": "label"}).status_code == 404
    assert team("cy").send(task, verdict="typo").status_code == 404


def test_a_restricted_collection_is_worked_on_only_by_its_readers(project, load, team, editor, admin, annotator, api):
    load([CLAIM])
    task = team("bo").take()
    update_collection(project.collection, editor, restricted=True, readers=[admin, team("cy").member.user])
    project.refresh_from_db()
    with pytest.raises(ValidationError, match="restricted, and Ann may not read it"):
        add_member(project, annotator.email)
    assert team("bo").send(task, "draft").status_code == 404
    assert team("cy").ask()["queue"] == "held by others"
    assert b"restricted" in api(admin).get(f"/api/projects/{project.pk}/export/?file=README.md").getvalue()


def test_no_draft_answer_or_search_reaches_another_collection(project, load, team, papers):
    load([CLAIM])
    secret = papers.documents.get(name="board.txt").versions.get().pk
    bo, group = team("bo"), {"label": "SUPPORTS", "sentences": [[secret, 0]]}
    bo.send(task := bo.take(), "draft", groups=[group])
    assert bo.take()["quotes"] == []
    assert "not in the project's collection" in bo.send(task, groups=[group]).text
    assert bo.client.get(f"/api/work/{project.pk}/pages/{secret}/").status_code == 404
    assert bo.client.get(f"/api/work/{project.pk}/search/?q=Pelham").json() == {"results": []}


def test_guidelines_can_be_edited_and_stay_text(project, team, browse):
    update_project(project, labelling_guidelines="**Be fair.** <script>x</script> [a](javascript:x) ![b](//c/d.png)")
    page = browse(team("bo").member.user).get(f"/projects/{project.pk}/label/").text
    assert "<strong>Be fair.</strong> &lt;script&gt;" in page
    assert ('href="javascript' in page, "<img" in page) == (False, False)


def test_a_collection_outlives_its_projects_and_a_project_goes_only_by_name(project, load, team, editor, admin, browse):
    load([CLAIM])
    team("bo").answer("typo")
    removal = f"/sources/{project.collection_id}/remove/"
    assert "An annotation project rests on" in browse(editor).post(removal, follow=True).text
    assert "give its name exactly" in browse(admin).post(f"/projects/{project.pk}/delete/", {"name": "x"}).text
    browse(admin).post(f"/projects/{project.pk}/delete/", {"name": "films"})
    browse(editor).post(removal)
    assert [model.objects.count() for model in (Project, Claim, Task)] == [0, 0, 0]
    assert not Collection.objects.shared().exists()


def test_a_project_is_run_through_the_api(project, admin, api):
    lead = api(admin)
    url = f"/api/projects/{lead.post('/api/projects/', {'name': 'Two', 'collection': 'wiki'}).json()['id']}/"
    assert lead.patch(url, {"five_way_share": 101}).status_code == 400
    assert lead.patch(url, {"five_way_share": 10}).json()["five_way_share"] == 10
    member = lead.post(f"{url}members/", {"email": "nia@example.org", "name": "Nia"}).json()
    assert "/welcome/" in member["link"]
    assert lead.patch(f"{url}members/{member['id']}/", {"is_super": True}).json()["is_super"]
    assert lead.post(f"{url}sample/", {"count": 2}).json() == {"count": 2}
    assert lead.get(f"{url}quality/").json()["work"]["write"] == {"wanted": 2, "done": 0, "held": 0}

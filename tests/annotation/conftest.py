"""A project on a few linked pages, and annotators who work on it through the API."""

import json
from functools import cache

import pytest
from django.core.management import call_command

from factdesk.annotation.members import add_member
from factdesk.annotation.projects import create_project
from factdesk.corpus.models import Version
from tests.conftest import person
from tests.samples import LINKED_PAGES


@pytest.fixture
def project(ingest):
    wiki = ingest({"wiki.jsonl": LINKED_PAGES}, "wiki")
    return create_project("Films", wiki, has_practice=False, five_way_share=0, super_share=0)


@pytest.fixture
def at(project):
    return lambda title, line: [Version.objects.get(title=title, is_current=True).pk, line]


@pytest.fixture
def load(project, tmp_path):
    """Imports rows, or bare claims, by the command."""

    def run(rows, *options):
        rows = [{"id": n, "claim": row} if isinstance(row, str) else row for n, row in enumerate(rows, 1)]
        (path := tmp_path / "claims.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        call_command("import_claims", path, "--project", project.name, *options)
        return list(project.claims.order_by("pk"))

    return run


@pytest.fixture
def exported(project, tmp_path):
    def run(file="claims.jsonl", *options):
        call_command("export_claims", path := tmp_path / "out", "--project", project.name, "--file", file, *options)
        return list(map(json.loads, path.read_text().splitlines())) if file.endswith(".jsonl") else path.read_bytes()

    return run


class Annotator:
    def __init__(self, member, client):
        self.member, self.client = member, client

    def ask(self, duty="label"):
        return self.client.post(f"/api/work/{self.member.project_id}/next/", {"duty": duty}).json()

    def take(self, duty="label"):
        return self.ask(duty)["tasks"][0]

    def send(self, task, action="submit", seconds=0, **work):
        body = {"revision": task["revision"], "work": work, "seconds": seconds}
        return self.client.post(f"/api/tasks/{task['id']}/{action}/", body)

    def answer(self, answer, *groups, task=None, **rest):
        work = (
            {"groups": [{"label": answer, "sentences": group} for group in groups]} if groups else {"verdict": answer}
        )
        response = self.send(task := task or self.take(), **work, **rest)
        assert response.status_code == 200, response.json()
        return task

    def write(self, text, **mutations):
        task = self.take("write")
        assert self.send(task, claims=[{"text": text, "mutations": mutations}]).status_code == 200
        return task


@pytest.fixture
def team(project, api):
    """Each name joins when it is first used."""

    @cache
    def annotator(name, **duties):
        user = person(name, "annotator")
        return Annotator(add_member(project, user.email, **duties)[0], api(user))

    return annotator

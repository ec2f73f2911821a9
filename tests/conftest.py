"""A standing cast of people, a small town's papers, and a way to let the queued jobs run."""

import json
import math
import os
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from hypothesis import settings as hypothesis_settings
from procrastinate.contrib.django import app
from procrastinate.contrib.django.models import ProcrastinateJob
from rest_framework.test import APIClient

from factdesk.accounts.models import ApiToken, User
from factdesk.checks.claims import submit_claim
from factdesk.corpus.models import Collection
from factdesk.corpus.outside.services import save_settings
from tests.samples import PAPERS, PASSWORD
from tests.servers import real_mediawiki, scripted_site

hypothesis_settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
hypothesis_settings.load_profile("quick")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("CI"):
        print("\nCI allows no skipped tests.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def person(name, *roles):
    user = User(email=f"{name}@example.org", name=name.title(), roles=list(roles))
    user.set_password(PASSWORD)
    user.save()
    return user


@pytest.fixture
def journalist(db):
    return person("jo", "journalist")


@pytest.fixture
def colleague(db):
    return person("col", "journalist")


@pytest.fixture
def editor(db):
    return person("ed", "editor")


@pytest.fixture
def annotator(db):
    return person("ann", "annotator")


@pytest.fixture
def admin(db):
    return person("ada", "admin")


@pytest.fixture
def browse():
    def signed_in(user):
        client = Client()
        if user:
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture
def api():
    def with_token(user):
        client = APIClient()
        client.default_format = "json"
        if user:
            client.credentials(HTTP_AUTHORIZATION=f"Bearer {ApiToken.issue(user=user, name='test')[1]}")
        return client

    return with_token


@pytest.fixture
def work(db, django_capture_on_commit_callbacks):
    """Runs the queued jobs inside the test's transaction. tests/live runs real workers."""

    def drain(most=math.inf):
        while most and (job := ProcrastinateJob.objects.order_by("-priority", "pk").first()):
            most -= 1
            with connection.cursor() as cursor:
                cursor.execute("DELETE FROM procrastinate_jobs WHERE id = %s", [job.pk])
            task = app.tasks[job.task_name]
            with django_capture_on_commit_callbacks(execute=True):
                task(*([SimpleNamespace(job=job)] if task.pass_context else []), **job.args)

    return drain


@pytest.fixture
def ingest(db, tmp_path):
    """Writes {name: text or bytes} as files, and runs the ingest command on them."""

    def run(files, collection="papers", *options):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("ingest", *(tmp_path / name for name in files), "--collection", collection, *options)
        return Collection.objects.named(collection)

    return run


@pytest.fixture
def papers(ingest):
    return ingest(PAPERS)


@pytest.fixture
def check(journalist, papers, work):
    def run(text, **details):
        claim = submit_claim(journalist, text, **details)
        work()
        claim.refresh_from_db()
        return claim

    return run


@pytest.fixture
def predict(db, tmp_path):
    """Runs the predict command on rows, and gives back its rows and whether it reported a failure."""

    def run(rows, *options):
        source, target = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
        source.write_text("".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows))
        target.unlink(missing_ok=True)
        try:
            call_command("predict", source, target, *options)
            failed = False
        except CommandError:
            if not target.exists():
                raise
            failed = True
        return [json.loads(line) for line in target.read_text().splitlines()], failed

    return run


@pytest.fixture
def site(db):
    """A site that the admin has allowed. Wikipedia is off, so that no test can reach the real one."""
    with scripted_site() as server:
        save_settings(wikipedias="", allowed_hosts=server.host)
        yield server


@pytest.fixture
def private_site():
    with scripted_site() as server:
        yield server


@pytest.fixture(scope="session")
def mediawiki(tmp_path_factory):
    with real_mediawiki(tmp_path_factory.mktemp("mediawiki")) as api:
        yield api

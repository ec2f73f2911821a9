import json

import pytest
from django.core.management import CommandError

from factdesk.checks.claims import submit_claim
from factdesk.checks.demo import NAME, load_demo
from factdesk.checks.models import Claim
from factdesk.corpus.models import Collection


@pytest.fixture
def demo(work):
    load_demo()
    work()
    return Collection.objects.get(is_demo=True)


def test_the_models_give_each_sample_the_verdict_that_it_was_written_for(demo, settings):
    load_demo()
    samples = json.loads((settings.FIXTURES / "demo/claims.json").read_text())
    assert [(c.text, c.latest_run.label) for c in Claim.objects.all()] == [(s["claim"], s["label"]) for s in samples]
    assert Claim.objects.filter(latest_run__conflicting=True).count() == 1


def test_it_is_searched_by_default_only_while_there_is_nothing_real(demo, ingest):
    assert Collection.objects.searched_by_default() == [demo]
    real = ingest({"a.txt": "Real."})
    assert Collection.objects.searched_by_default() == [real]
    with pytest.raises(CommandError, match="fiction"):
        ingest({"b.txt": "Also real."}, NAME)


def test_one_step_removes_it_and_keeps_what_people_entered(
    demo, editor, browse, work, django_capture_on_commit_callbacks
):
    own = submit_claim(editor, "Harrowmere has an airport.")
    work()
    with django_capture_on_commit_callbacks(execute=True):
        browse(editor).post("/demo/remove/")
    assert (list(Claim.objects.all()), Collection.objects.shared().count(), demo.index_folder.exists()) == (
        [own],
        0,
        False,
    )
    page = browse(editor).get(own.get_absolute_url()).text
    assert "The town has no airport." in page
    assert "The evidence is fiction" in page

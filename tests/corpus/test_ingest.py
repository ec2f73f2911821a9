import shutil

import pytest
from django.core.management import CommandError, call_command

from factdesk.corpus.management.commands import ingest as command
from factdesk.corpus.models import Collection, Sentence, Version
from factdesk.corpus.searching import search
from factdesk.corpus.shelves import coverage, open_shelf
from tests.samples import PAPERS, wiki_page


def found(query, collection):
    return [sentence.text for group in search(query, [collection]) for sentence in group]


def test_documents_can_be_searched_on_return_and_a_small_collection_has_its_vectors(papers):
    assert found("otters", papers) == ["Otters returned to it in 2011."]
    assert coverage(papers, open_shelf(papers)) == {
        "name": "papers",
        "is_demo": False,
        "documents": 5,
        "complete": True,
        "vectors": 1,
        "unread_images": 0,
    }


def test_running_it_again_adds_nothing_even_from_another_folder(ingest, papers):
    before = Sentence.objects.count()
    ingest(PAPERS)
    ingest({f"moved/{name}": text for name, text in PAPERS.items()})
    assert (Version.objects.count(), Sentence.objects.count()) == (5, before)


def test_a_changed_file_is_a_new_version_and_only_that_is_searched(ingest):
    ingest({"a.txt": "The bridge is closed."})
    collection = ingest({"a.txt": "The bridge is open."})
    assert collection.document_count == 1
    assert [(v.number, v.is_current, v.sentences.get().text) for v in Version.objects.order_by("pk")] == [
        (1, False, "The bridge is closed."),
        (2, True, "The bridge is open."),
    ]
    assert found("bridge", collection) == ["The bridge is open."]


def test_two_files_with_one_name_are_two_documents(ingest):
    ingest({"jan/minutes.txt": "The vote was lost."})
    collection = ingest({"feb/minutes.txt": "The vote was won.", "mar/minutes.txt": "The vote was tied."})
    names = collection.documents.order_by("pk").values_list("name", flat=True)
    assert list(names) == ["minutes.txt", "minutes.txt (2)", "minutes.txt (3)"]
    assert len(found("vote", collection)) == 3


def test_bad_rows_are_reported_and_the_rest_goes_in(ingest, capsys):
    pages = wiki_page("A", "First .") + "{oops\n" + wiki_page("A", "Again .") + wiki_page("B", "Second .")
    for _ in range(2):
        with pytest.raises(SystemExit, match="1"):
            ingest({"w.jsonl": pages})
    errors = capsys.readouterr().err
    assert "w.jsonl, line 2: not valid JSON" in errors
    assert 'w.jsonl, line 3: "A" came earlier' in errors
    assert sorted(Sentence.objects.values_list("text", flat=True)) == ["First.", "Second."]


def test_a_missing_path_creates_nothing(db):
    with pytest.raises(CommandError, match="No such file or folder: nowhere"):
        call_command("ingest", "nowhere", "--collection", "x")
    assert not Collection.objects.exists()


@pytest.mark.parametrize(("options", "at_once"), [((), 0), (("--vectors",), 1)])
def test_a_large_collection_leaves_its_vectors_to_a_worker(ingest, work, monkeypatch, options, at_once):
    monkeypatch.setattr(command, "SMALL", 2)
    collection = ingest(PAPERS, "papers", *options)
    assert coverage(collection, open_shelf(collection))["vectors"] == at_once
    work()
    assert coverage(collection, open_shelf(collection))["vectors"] == 1


def test_a_deleted_index_is_rebuilt(papers):
    before = found("Farrow albums", papers)
    shutil.rmtree(papers.index_folder)
    assert found("Farrow albums", papers) == []
    call_command("reindex", "--collection", "PAPERS")
    assert found("Farrow albums", papers) == before != []

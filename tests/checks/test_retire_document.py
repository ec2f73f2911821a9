import pytest
from django.db import connection

from factdesk.checks.claims import record_verdict
from factdesk.corpus.models import Version
from factdesk.corpus.searching import search
from tests.files import pdf, png
from tests.samples import PAPERS, wiki_page

CLAIM = "Ines Farrow is a cellist."


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_a_new_version_flags_the_checks_that_quoted_the_old(check, ingest, journalist, browse, work):
    claim, client = check(CLAIM), browse(journalist)
    check("The River Orla is 84 kilometres long.")
    ingest({"farrow.md": "# Ines Farrow\n\nInes Farrow is a pianist."})
    assert list(client.get("/claims/?changed=on").context["page"]) == [claim]
    assert "A source has changed" in client.get(claim.get_absolute_url()).text
    client.post(f"/claims/{claim.pk}/run/", {"basis": "search"})
    work()
    assert list(client.get("/claims/?changed=on").context["page"]) == []


def test_deleting_first_names_the_checks_then_leaves_every_search(check, papers, ingest, journalist, browse):
    claim, client, version = check(CLAIM), browse(journalist), Version.objects.get(title="Ines Farrow")
    assert list(client.get(f"/read/{version.pk}/delete/").context["page"]) == [claim]
    for _ in range(2):
        client.post(f"/read/{version.pk}/delete/")
    papers.refresh_from_db()
    assert (search("Ines Farrow cellist", [papers]), papers.document_count) == ([], 4)
    assert not check("A musician from Toronto plays a stringed instrument").evidence.filter(title="Ines Farrow")
    assert "Source deleted" in client.get(claim.get_absolute_url()).text
    assert list(client.get(f"{papers.get_absolute_url()}?deleted=on").context["page"]) == [version]
    assert version not in client.get(papers.get_absolute_url()).context["page"]
    assert ingest({"again/farrow.md": PAPERS["farrow.md"]}).document_count == papers.documents.count() == 5
    assert search("cellist", [papers]) != []


def everything_stored():
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT t::text FROM "{table}" t')
            yield from (row for (row,) in cursor.fetchall())


def test_purging_leaves_no_word_of_it_in_the_database_or_on_the_disk(check, ingest, journalist, admin, api, committed):
    ingest({"xanthe.pdf": pdf(["Xanthe says that the mayor resigned."])})
    papers = ingest({"xanthe.pdf": pdf(["Xanthe says that the mayor has resigned.", png(), "Xanthe at work."])})
    claim, version = check("The mayor has resigned."), Version.objects.latest("pk")
    record_verdict(claim, journalist, "SUPPORTS", "Confirmed by phone.")
    assert len(list(papers.files_folder.iterdir())) == 5 + 3
    with committed():
        assert api(admin).post(f"/api/versions/{version.pk}/purge/").status_code == 204
    assert [row for row in everything_stored() if "xanthe" in row.lower()] == []
    assert len(list(papers.files_folder.iterdir())) == 5
    assert not any(b"anthe" in file.read_bytes() for file in papers.index_folder.rglob("*.*") if file.is_file())
    claim.refresh_from_db()
    assert (claim.latest_run.label, claim.latest_verdict.note) == ("", "Confirmed by phone.")
    assert search("cellist", [papers]) != []


def test_purging_a_page_takes_every_dump_that_may_hold_it(ingest, admin, api):
    secret = wiki_page("Xanthe", "Xanthe spoke .")
    ingest({"1.jsonl": secret + wiki_page("A", "One .")})
    papers = ingest({"2.jsonl": secret + wiki_page("B", "Two ."), "c.txt": "Three."})
    api(admin).post(f"/api/versions/{Version.objects.get(title='Xanthe').pk}/purge/")
    assert [file.read_text() for file in papers.files_folder.rglob("*")] == ["Three."]


def test_deleting_a_claim_takes_its_files(check, journalist, api, work, committed):
    claim, client = check(CLAIM), api(journalist)
    client.post(f"/api/claims/{claim.pk}/sources/", {"text": "Xanthe plays too."})
    work()
    folders = [claim.attachments.files_folder, claim.attachments.index_folder]
    assert all(folder.exists() for folder in folders)
    with committed():
        assert client.delete(f"/api/claims/{claim.pk}/").status_code == 204
    assert [row for row in everything_stored() if "xanthe" in row.lower()] == []
    assert not any(folder.exists() for folder in folders)

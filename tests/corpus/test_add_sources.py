from django.core.files.uploadedfile import SimpleUploadedFile as File

from factdesk.corpus.models import Collection, Document, Upload


def test_files_go_in_and_a_bad_one_says_why(journalist, browse, work, settings):
    client = browse(journalist)
    url = client.post("/sources/", {"name": "Council"}).url
    assert "This collection is empty" in client.get(url).text
    files = [File("a.txt", b"The pool reopened."), File("b.exe", b"MZ"), File("c.md", b"")]
    assert "No worker is running" in client.post(url, {"sources": files}, follow=True).text
    work()
    page = client.get(url).text
    assert "1 added" in page
    assert "b.exe: FactDesk does not read this kind of file" in page
    assert "c.md: it has no text" in page
    assert "reopened" in client.get("/search/?q=pool").text


def test_the_same_name_replaces_a_document_only_when_asked(journalist, browse, work, papers):
    client, document = browse(journalist), Document.objects.get(name="board.txt")
    client.post(papers.get_absolute_url(), {"sources": [File("board.txt", b"Another board met.")]})
    work()
    assert document.versions.count() == 1
    client.post(f"/documents/{document.pk}/new-version/", {"file": File("v2.txt", b"The depot stays open.")})
    work()
    assert document.versions.get(is_current=True).sentences.get().text == "The depot stays open."


def test_a_cancelled_upload_is_not_read(journalist, api, work, papers):
    client = api(journalist)
    sent = client.post("/api/uploads/", {"collection": "papers", "file": File("x.txt", b"Late.")}, format="multipart")
    assert client.post(f"/api/uploads/{sent.json()['id']}/cancel/").json()["state"] == "cancelled"
    work()
    assert (Upload.objects.get().state, Collection.objects.get().document_count) == ("cancelled", 5)


def test_a_collection_name_is_used_once(journalist, browse, api, papers):
    assert "That name is taken" in browse(journalist).post("/sources/", {"name": " Papers "}).text
    assert api(journalist).post("/api/collections/", {"name": "PAPERS"}).status_code == 400

import hashlib

from django.core.files.uploadedfile import SimpleUploadedFile as File

from factdesk.corpus import intakes
from factdesk.corpus.models import Collection, Document, Intake, Version
from tests.files import pdf, png


def test_files_go_in_and_each_bad_one_says_why(journalist, browse, work, monkeypatch):
    monkeypatch.setattr(intakes, "MAX_KEPT", 5000)
    client = browse(journalist)
    url = client.post("/sources/", {"name": "Council"}).url
    assert "This collection is empty" in client.get(url).text
    files = [File("b.exe", b"MZ"), File("c.md", b""), File("d.txt", b"a" * 5001), File("a.txt", b"The pool reopened.")]
    assert "No worker is running" in client.post(f"{url}add/", {"files": files}).text
    work()
    page = client.get(url).text
    for expected in ["1 added", "does not read this kind of file", "it is empty", "over the limit"]:
        assert expected in page
    assert "reopened" in client.get("/search/?q=pool").text
    assert not Intake.objects.exclude(file="").exists()


def test_pasted_text_keeps_its_title(journalist, api, work, papers):
    api(journalist).post(f"/api/collections/{papers.pk}/sources/", {"title": "Budget 2026/27 <v2>", "text": "It rose."})
    work()
    assert Version.objects.get(title="Budget 2026/27 <v2>").sentences.get().text == "It rose."


def test_the_original_and_its_images_can_be_downloaded(journalist, browse, api, ingest):
    content = pdf(["The quay is new.", png(), "Figure 1. The quay."])
    version = Version.objects.get(document__collection=ingest({'Re "café".pdf': content}))
    assert version.original_sha256 == hashlib.sha256(content).hexdigest()
    client = browse(journalist)
    for response in (
        client.get(f"/read/{version.pk}/original/"),
        api(journalist).get(f"/api/versions/{version.pk}/original/"),
    ):
        assert response.getvalue() == content
        assert response["Content-Disposition"] == "attachment; filename*=utf-8''Re%20%22caf%C3%A9%22.pdf"
    image = version.images.get()
    assert "Figure 1. The quay. (page 1)" in client.get(version.get_absolute_url()).text
    assert client.get(f"/images/{image.pk}/large/")["Content-Type"] == "image/jpeg"


def test_the_same_name_replaces_a_document_only_when_asked(journalist, browse, work, papers):
    client, document = browse(journalist), Document.objects.get(name="board.txt")
    client.post(f"/sources/{papers.pk}/add/", {"files": [File("board.txt", b"Another board met.")]})
    work()
    client.post(f"/read/{document.versions.get().pk}/new-version/", {"file": File("v2.txt", b"The depot stays open.")})
    work()
    assert document.versions.get(is_current=True).sentences.get().text == "The depot stays open."


def test_a_cancelled_upload_is_not_read(journalist, api, work, papers):
    client = api(journalist)
    [sent] = client.post(
        f"/api/collections/{papers.pk}/sources/", {"file": File("x.txt", b"Late.")}, "multipart"
    ).json()
    assert client.post(f"/api/intakes/{sent['id']}/cancel/").json()["state"] == "cancelled"
    work()
    assert (Intake.objects.get().state, Collection.objects.get().document_count) == ("cancelled", 5)


def test_a_collection_name_is_used_once(journalist, browse, api, papers):
    assert "That name is taken" in browse(journalist).post("/sources/", {"name": " Papers "}).text
    assert api(journalist).post("/api/collections/", {"name": "PAPERS"}).status_code == 400

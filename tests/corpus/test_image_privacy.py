import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile as File

from factdesk.corpus.collections import create_collection, remove_collection
from factdesk.corpus.documents import delete_document
from factdesk.corpus.downloads import original_response
from factdesk.corpus.intakes import add_sources
from factdesk.corpus.models import Analysis, Image, Sentence
from tests.files import pdf, word
from tests.pictures import NOTICE, POOL, as_file, from_a_phone, photograph, written

SMALL = photograph().resize((96, 64))
PLACED = {
    "a.jpg": from_a_phone(SMALL),
    "xmp.jpg": as_file(SMALL, "JPEG", xmp=b'<x exif:GPSLatitude="33,51.6S"/>'),
    "a.docx": word(lambda document: document.add_picture(io.BytesIO(from_a_phone(SMALL)))),
    "a.pdf": pdf(["The quay is new.", from_a_phone(SMALL)]),
}


@pytest.fixture
def add(journalist, work):
    def added(name, content):
        add_sources(create_collection(name), journalist, files=[File(name, content)])
        work()
        return Image.objects.latest("pk")

    return added


@pytest.mark.parametrize("name", PLACED)
def test_a_file_with_a_place_goes_only_to_whoever_added_it_or_an_admin(
    name, add, journalist, editor, admin, browse, api
):
    version = add(name, PLACED[name]).version
    delete_document(version.document)
    refused = browse(editor).get(f"/read/{version.pk}/original/")
    assert (refused.status_code, "can identify a source" in refused.text) == (403, True)
    assert api(editor).get(f"/api/versions/{version.pk}/original/").status_code == 403
    for person in (journalist, admin):
        with original_response(version, person).file_to_stream as file:
            assert file.read() == PLACED[name]


def test_only_they_are_shown_the_coordinates(add, journalist, colleague, browse, api):
    image = add("a.jpg", PLACED["a.jpg"])
    for person, is_shown in [(journalist, True), (colleague, False)]:
        pages = [browse(person).get(image.get_absolute_url()), api(person).get(f"/api/images/{image.pk}/")]
        assert [("33.86" in page.text, "Xanthe One" in page.text) for page in pages] == [(is_shown, True)] * 2


def test_deleting_keeps_the_caption_and_removing_the_collection_keeps_only_the_quote(
    ingest, check, django_capture_on_commit_callbacks
):
    collection = ingest({"a.jpg": from_a_phone(written(NOTICE))})
    claim = check(POOL)
    delete_document(Image.objects.get().version.document)
    assert (Analysis.objects.count(), Image.objects.get().caption) == (0, "Café at dusk")
    with django_capture_on_commit_callbacks(execute=True):
        remove_collection(collection)
    assert (Image.objects.count(), Sentence.objects.count(), collection.files_folder.exists()) == (0, 0, False)
    assert POOL in [item.quote for item in claim.evidence.all()]

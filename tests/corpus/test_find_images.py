import base64
import io
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile as File
from PIL import Image as Pixels

from factdesk.corpus.collections import create_collection, update_collection
from factdesk.corpus.documents import delete_document
from factdesk.corpus.images.sightings import sightings
from factdesk.corpus.indexing import update_vectors
from factdesk.corpus.intakes import add_sources
from factdesk.corpus.models import Analysis, Collection, Copy, Image
from factdesk.corpus.searching import search
from factdesk.corpus.shelves import open_shelf
from tests.files import pdf
from tests.pictures import NOTICE, POOL, as_file, from_a_phone, photograph, written


def named(name):
    return Image.objects.for_listing().get(version__document__name=name)


def test_an_altered_copy_is_seen_before_by_those_who_may_see_the_first(ingest, journalist, colleague, browse, api):
    meme = written([(20, 10, "THIS HAPPENED TODAY", 30)], on=photograph().crop((60, 40, 520, 400)), ink="red")
    archive = ingest({"old.pdf": pdf(["News.", as_file(photograph().resize((320, 214))), "Xanthe's pagoda"])}, "old")
    ingest({"meme.jpg": as_file(meme, "JPEG", quality=30), "flower.png": as_file(photograph("flower"))})
    old, new, flower = map(named, ["old.pdf", "meme.jpg", "flower.png"])
    seen = sightings([old, new, flower], journalist)
    assert seen == {
        new.pk: [(old, True, ["shows more", "different text on it"])],
        old.pk: [(new, False, ["cropped", "different text on it"])],
    }

    def shown_to(person):
        pages = [browse(person).get(url) for url in (new.get_absolute_url(), "/images/", "/images/?q=pagoda")]
        return [response.text for response in (*pages, api(person).get(f"/api/images/{new.pk}/"))]

    assert all("Xanthe" in text for text in shown_to(journalist))
    Collection.objects.filter(pk=archive.pk).update(created_by=colleague)
    update_collection(archive, colleague, restricted=True)
    assert not any("Xanthe" in text or "Seen before" in text for text in shown_to(journalist))
    assert "Xanthe" in shown_to(colleague)[0]

    delete_document(old.version.document)
    assert (Copy.objects.count(), Analysis.objects.filter(image=old).count()) == (0, 0)


def test_another_notice_in_the_same_template_is_no_copy(ingest, journalist):
    other = [NOTICE[0], (40, 200, "The Tane swimming pool is closed until June.")]
    small = written(NOTICE).resize((480, 240))
    ingest({"a.png": as_file(written(NOTICE)), "b.png": as_file(written(other)), "c.jpg": as_file(small, "JPEG")})
    assert [(s.image, s.differences) for s in sightings([named("a.png")], journalist)[named("a.png").pk]] == [
        (named("c.jpg"), [])
    ]


def test_a_photograph_is_found_by_object_and_caption_and_served_with_no_metadata(journalist, browse, api, work):
    collection, client, program = create_collection("photos"), browse(journalist), api(journalist)
    client.post(f"/sources/{collection.pk}/add/", {"files": [File("IMG_1.jpg", from_a_phone(photograph()))]})
    work()
    image = Image.objects.get()
    details = program.get(f"/api/images/{image.pk}/").data["analysis"]
    assert (details["taken_on"], details["camera"], details["latitude"]) == ("2019-07-14", "Xanthe One", -33.86)
    assert (details["width"], details["height"], image.sentences.count()) == (640, 427, 0)

    def found(query):
        return [result["found_by"] for result in program.get("/api/images/search/", {"q": query}).data["results"]]

    client.post(image.get_absolute_url(), {"caption": "<b>Towers</b> in Orla"})
    assert (found("palaces"), found("tower"), found("dusk"), found("Xanthe")) == (["objects"], ["caption"], [], [])
    assert "<b>" not in client.get("/images/?q=tower").text + client.get(image.get_absolute_url()).text

    served = [client.get(f"/images/{image.pk}/{size}/") for size in ("large", "thumbnail")]
    served += [
        program.get(f"/api/{path}/")
        for path in (f"images/{image.pk}/thumbnail", f"versions/{image.version_id}/images/{image.pk}")
    ]
    for response in served:
        pixels = Pixels.open(io.BytesIO(response.content))
        assert (pixels.size, dict(pixels.getexif())) == ((640, 427), {})
        assert b"Xanthe" not in response.content


def test_a_documents_text_is_searchable_first_and_its_images_text_later_by_words_and_meaning(journalist, work):
    collection = create_collection("papers")
    content = pdf(["The quay is new. " * 5] * 12 + [as_file(written(NOTICE).resize((480, 240)))])
    add_sources(collection, journalist, files=[File("a.pdf", content), File("b.txt", b"A later paper.")])
    work(2)
    assert (len(search("quay", [collection])), search("swimming", [collection])) == (2, [])
    assert update_vectors(collection)
    work()
    [[sentence, *_]] = search("swimming", [collection])
    assert (sentence.text, sentence.line) == (POOL, 61)
    dense = open_shelf(collection).dense
    assert (dense.late.last_key(), Image.objects.waiting().count()) == (1, 0)


def test_an_image_that_cannot_be_read_says_so_and_holds_up_no_other(ingest, capsys):
    cut = as_file(photograph(), "JPEG")[:9000]
    page = b'<article><p>The quay is new.</p><img src="data:image/jpeg;base64,%s"></article>'
    with pytest.raises(SystemExit):
        ingest({"a.html": page % base64.b64encode(cut)})
    assert "a.html: an image could not be read: the image is damaged or cut short" in capsys.readouterr().err
    assert not Image.objects.waiting()


def test_pages_and_text_imports_bring_in_no_vision_library():
    code = (
        "import sys, django; django.setup(); import factdesk.urls, factdesk.corpus.management.commands.ingest;"
        "import factdesk.corpus.readers.pdf.reader, factdesk.corpus.readers.image;"
        "print(sorted({'cv2', 'rapidocr', 'onnxruntime', 'torch', 'imagehash'} & set(sys.modules)))"
    )
    run = subprocess.run(
        ["env", "DJANGO_SETTINGS_MODULE=factdesk.settings", sys.executable, "-c", code], capture_output=True, text=True
    )
    assert run.stdout == "[]\n", run.stderr

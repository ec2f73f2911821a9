import pytest
from django.core.files.uploadedfile import SimpleUploadedFile as File

from factdesk.checks.claims import submit_claim
from factdesk.checks.models import Claim
from factdesk.checks.purging import purge_document
from factdesk.checks.sourcing import attach
from factdesk.corpus.models import Analysis, Copy, Image, Intake
from tests.checks.test_retire_document import everything_stored
from tests.files import pdf, png
from tests.pictures import NOTICE, POOL, as_file, bounds, from_a_phone, photograph, written

CLAIM = "The swimming pool in Orla is shut."


def test_a_photographed_notice_settles_a_claim_is_cited_with_its_region_and_can_be_purged(
    check, journalist, browse, api, work, django_capture_on_commit_callbacks
):
    claim = check(CLAIM)
    assert claim.latest_run.label == "NOT ENOUGH INFO"
    attach(claim, journalist, files=[File("IMG_7.jpg", from_a_phone(written(NOTICE)))])
    work()
    result = api(journalist).get(f"/api/claims/{claim.pk}/").data
    [deciding] = [item for item in result["evidence"] if item["deciding"]]
    assert (result["suggestion"]["label"], deciding["quote"]) == ("SUPPORTS", POOL)
    # That line is 622 pixels wide and 28 high, at (40, 200) in an upright image of 800 by 400.
    assert bounds(deciding["region"]) == pytest.approx((0.05, 0.5, 0.83, 0.58), abs=0.025)
    [exhibit] = api(journalist).get(f"/api/claims/{claim.pk}/images/").data["results"]
    assert (exhibit["reason"], exhibit["link"]) == ("quoted", f"/images/{deciding['image']}/?line=1#cited")
    assert exhibit["link"] in [citation["link"] for citation in result["summary"]["citations"]]
    assert browse(journalist).get(exhibit["link"]).text.count('<path id="cited"') == 1

    with django_capture_on_commit_callbacks(execute=True):
        purge_document(Image.objects.get().version.document)
    assert [row for row in everything_stored() if "xanthe" in row.lower() or "until may" in row.lower()] == []
    assert (Analysis.objects.count(), list(claim.attachments.files_folder.iterdir())) == (0, [])


def test_a_claims_document_is_checked_before_its_images_are_read_and_again_after(check, journalist, work):
    claim = check(CLAIM)
    attach(claim, journalist, files=[File("a.pdf", pdf(["A notice.", as_file(written(NOTICE).resize((480, 240)))]))])
    work()
    assert [run.label for run in claim.runs.all()] == ["SUPPORTS", "", "NOT ENOUGH INFO"]
    assert Intake.objects.get().outcome == "1 added"


def test_objects_find_an_image_and_decide_nothing(ingest, check, journalist, browse):
    ingest({"IMG_2.png": as_file(photograph())})
    claim = check("The picture shows a palace.")
    assert (claim.latest_run.label, claim.evidence.filter(sentence__image__isnull=False).count()) == (
        "NOT ENOUGH INFO",
        0,
    )
    assert "Found by what it shows</strong>: palace" in browse(journalist).get(claim.get_absolute_url()).text


def test_another_towns_notice_in_the_archive_is_not_evidence(ingest, check):
    ingest({"IMG_3.png": as_file(written([(40, 40, "The Tarnwick swimming pool is open as usual.")]))})
    assert not check(CLAIM).evidence.filter(sentence__image__isnull=False)
    assert check("The swimming pool in Tarnwick is shut.").latest_run.label == "REFUTES"


def test_a_screenshot_is_the_claim_and_neither_it_nor_its_copy_is_evidence(ingest, journalist, browse, work):
    papers = ingest(
        {"copy.png": as_file(written(NOTICE)), "a.txt": "The Orla swimming pool is open, and has never closed."}
    )
    client = browse(journalist)
    client.post(
        "/claims/", {"screenshot": File("post.jpg", as_file(written(NOTICE), "JPEG")), "collections": papers.pk}
    )
    assert "with no wording yet" in client.get(Claim.objects.get().get_absolute_url()).text
    work()
    claim = Claim.objects.get()
    assert (claim.text, claim.latest_run.label, claim.latest_run.conflicting) == (POOL, "REFUTES", False)
    assert [item.title for item in claim.latest_run.summary.cited()] == ["a"]
    assert "Seen before" in client.get(claim.get_absolute_url()).text
    assert NOTICE[0][2] in client.get(f"/claims/{claim.pk}/edit/?statement=1").text
    client.post(f"/claims/{claim.pk}/delete/")
    assert (Analysis.objects.count(), Copy.objects.count()) == (1, 0)


def test_a_screenshot_that_is_damaged_or_wordless_says_so(papers, journalist, api, work):
    def send(content):
        return api(journalist).post("/api/claims/", {"screenshot": File("a.png", content)}, format="multipart")

    assert "The screenshot cannot be used: the image is damaged" in send(png()[:100]).text
    assert not Claim.objects.exists()
    assert send(png()).data["collections"] == ["papers"]
    work()
    claim = Claim.objects.get()
    assert "No statement was found in the screenshot" in claim.latest_run.error
    assert api(journalist).post(f"/api/claims/{claim.pk}/verdicts/", {"label": "REFUTES"}).status_code == 400


def test_a_claim_with_only_its_own_screenshot_to_search_has_no_verdict(journalist, work):
    submit_claim(journalist, CLAIM, [], screenshot=File("a.png", png()))
    work()
    assert "only images to search" in Claim.objects.get().latest_run.error

"""Images that hold a claim's words, and do not bear it out."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile as File

from factdesk.checks.exhibits import exhibits
from factdesk.checks.models import Decision
from factdesk.checks.sourcing import attach
from factdesk.corpus.models import Copy
from ml.vision.repeats import repeated
from tests.pictures import NOTICE, POOL, as_file, photograph, stamped, tabled, written


def screenshot():
    return File("post.jpg", as_file(written(NOTICE), "JPEG"))


def test_a_stamped_post_is_no_support_and_a_cards_fact_is(ingest, check):
    myth, fact = "The Tane bridge was sold to a bank.", "The Tane library opens on Sundays."
    card = written([(40, 30, "MYTH", 40), (40, 90, myth), (40, 200, "FACT", 40), (40, 260, fact)])
    ingest({"a.png": as_file(stamped(written(NOTICE), "FALSE", (600, 310), 15)), "b.png": as_file(card)})
    labels = [check(text).latest_run.label for text in (POOL, myth, fact)]
    assert "SUPPORTS" not in labels[:2]
    assert labels[2] == "SUPPORTS"


@pytest.mark.parametrize(
    ("foot", "meant"), [("Figures in thousands", "12,000 people"), ("per 100,000 people", "12 per 100,000 people")]
)
def test_a_figure_is_read_in_its_footnotes_units(ingest, check, foot, meant):
    rows = [["Town", "People"], ["Orla", "12"], ["Selford", "47"]]
    ingest({"a.png": as_file(tabled(rows, "Homeless people in 2025", [foot]))})
    assert check("12 people were homeless in Orla in 2025.").latest_run.label != "SUPPORTS"
    assert check(f"{meant} were homeless in Orla in 2025.").latest_run.label == "SUPPORTS"


def test_a_screenshot_is_not_proved_by_its_words_in_another_template(ingest, check):
    lines = [(20, 30, "BREAKING: The Orla swimming", 24), (20, 60, "pool is closed until May.", 24)]
    ingest({"repost.png": as_file(written(lines, (420, 500)).point(lambda value: 255 - value))})
    claim = check("", screenshot=screenshot())
    assert (Copy.objects.count(), claim.text, claim.latest_run.label) == (0, POOL, "NOT ENOUGH INFO")


def test_what_a_copy_adds_is_evidence(ingest, check):
    strip = "The Orla swimming pool has never closed."
    ingest({"copy.png": as_file(written([*NOTICE, (40, 340, strip)]))})
    claim = check("", screenshot=screenshot())
    rejected = {item.quote for item in claim.evidence.filter(decision=Decision.REJECTED)}
    assert (Copy.objects.count(), rejected) == (2, {text for *_, text in NOTICE})
    assert claim.latest_run.label == "REFUTES"


def test_a_stamped_screenshot_gives_its_bare_wording_and_a_stamped_copy_is_shown(ingest, check):
    debunked = as_file(stamped(written(NOTICE), "FALSE", (400, 320)))
    ingest({"copy.png": debunked})
    claim = check("", screenshot=File("a.png", debunked))
    assert (claim.text, claim.latest_run.label != "SUPPORTS") == (POOL, True)
    assert f"FALSE: {POOL}" in [item.quote for item in claim.evidence.shown()]


@pytest.mark.parametrize(
    ("sentence", "is_repeat"),
    [
        ("THE 0RLA SWIMMINGPOOL IS CLOSED UNTIL MAY", True),
        ("Orla swimming pool is closed", True),
        ("Mina Holt: The Orla swimming pool is closed until May, share this", True),
        ("The Orla swimming pool is open until May.", False),
        ("The Orla swimming pool is closed until June.", False),
        ("The council denies the Orla swimming pool is closed until May.", False),
    ],
)
def test_a_repeat_may_be_misread_or_framed_but_says_nothing_else(sentence, is_repeat):
    assert bool(repeated([sentence], [POOL], is_copy=False)) == is_repeat


def test_a_claims_own_files_are_not_seen_before_in_one_another(check, journalist, work, browse):
    claim = check("The picture shows a palace.")
    files = [File("a.png", as_file(photograph())), File("b.jpg", as_file(photograph().resize((320, 214)), "JPEG"))]
    attach(claim, journalist, files=files)
    work()
    shown = exhibits(claim, journalist).shown
    assert (Copy.objects.count(), [exhibit.sightings for exhibit in shown]) == (2, [[], []])
    assert "No copy found" in browse(journalist).get(shown[1].link).text

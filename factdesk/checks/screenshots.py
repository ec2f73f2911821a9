"""A screenshot that is the claim. It gives the claim its wording, and is never evidence for it."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.checks.models import Claim, Decision, Evidence, Run
from factdesk.checks.quoting import quote
from factdesk.common.text import tidy
from factdesk.corpus.images.finding import by_words
from factdesk.corpus.images.reading import read_images
from factdesk.corpus.indexing import update_index
from factdesk.corpus.models import Image
from factdesk.corpus.models.image import ImageQuerySet
from factdesk.corpus.readers.drafts import Draft, Source, Unreadable, fingerprint
from factdesk.corpus.readers.image import read_image
from factdesk.corpus.storing import store

# Of a screenshot's statements, the most prominent are looked for in the archive.
MOST_SOUGHT = 12


def add_screenshot(claim: Claim, by: User | None, file: "File[bytes]") -> None:
    """A bad file is refused at once. Its words are read by the claim's first run."""
    name = tidy(file.name or "") or "Screenshot"
    try:
        [draft] = read_image(Source(file.open("rb"), name, name, fingerprint(["screenshot"])))
    except Unreadable as error:
        raise ValidationError(f"The screenshot cannot be used: {error}.") from None
    store(claim.attachments, [as_claim(draft)], by)


def as_claim(draft: Draft) -> Draft:
    return replace(draft, pictures=[picture._replace(is_claim=True) for picture in draft.pictures])


def screenshots_of(claim: Claim) -> ImageQuerySet:
    return Image.objects.current_in([claim.attachments]).filter(is_claim=True)


def read_screenshot(run: Run) -> None:
    """For a worker. A run with no wording takes the screenshot's most prominent statement, and so does its claim."""
    screenshots = screenshots_of(run.claim)
    if screenshots.exists():
        read_images(screenshots)
        update_index(run.claim.attachments)
        set_aside_copies(run.claim)
    if run.claim_text:
        return
    first = screenshots.for_listing().first()
    if first and first.error:
        raise ValidationError(f"The screenshot could not be read: {first.error}. Edit the claim, and type it.")
    if not (first and first.analysis.statements):
        raise ValidationError(
            "No statement was found in the screenshot. Edit the claim, and type what it is said to show."
        )
    run.claim_text = first.analysis.statements[0]
    with transaction.atomic():
        Claim.objects.filter(pk=run.claim_id, text="").update(text=run.claim_text)
        Run.objects.filter(pk=run.pk).update(claim_text=run.claim_text)
    run.claim.refresh_from_db(fields=["text"])


def chosen_statement(claim: Claim, number: str) -> str:
    """By its number, so that a confidential claim's words stay out of addresses and logs."""
    read = screenshots_of(claim).values_list("analysis__statements", flat=True).first() or []
    return {str(n): text for n, text in enumerate(read)}.get(number, "")


@transaction.atomic
def set_aside_copies(claim: Claim) -> None:
    """An image that says the same proves nothing. What it repeats is rejected unless a person adds it."""
    # Imported late: it brings in OpenCV, which a web process never needs.
    from ml.vision.repeats import repeated

    claim.locked()
    archive = Image.objects.current_in(claim.searched_in()).filter(is_claim=False, analysis__isnull=False).for_listing()
    for screenshot in screenshots_of(claim).filter(analysis__isnull=False).for_listing():
        statements = screenshot.analysis.statements
        copies = set(archive.filter(analysis__copies__other__image=screenshot))
        sought = {claim.text, *statements[:MOST_SOUGHT]}
        for image in copies | {image for text in sought for image, *_ in by_words(text, archive, is_claim=True)}:
            said = list(image.sentences)
            same = repeated([sentence.text for sentence in said], statements, is_copy=image in copies)
            quotes = [quote(claim, sentence).pk for sentence in said if sentence.text in same]
            Evidence.objects.filter(pk__in=quotes, decided_by=None).update(decision=Decision.REJECTED)

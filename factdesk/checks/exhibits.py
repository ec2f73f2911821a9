"""The images that bear on a claim. They are worked out for each reader, and nothing about them is stored with it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from factdesk.accounts.models import User
from factdesk.checks.models import Claim, Decision, Evidence, Finding
from factdesk.corpus.images.finding import Route, find_images
from factdesk.corpus.images.sightings import Sighting, sightings
from factdesk.corpus.models import Image
from factdesk.jobs.state import State
from ml.vision.texts import Outline

MOST_FOUND, MOST_ATTACHED = 4, 60
REASONS = {"claim": "The claim", "quoted": "Quoted as evidence", "attached": "Attached", **dict(Route.choices)}


@dataclass
class Exhibit:
    """`reason` is a key of `REASONS`. `quotes` are its sentences among the evidence, the deciding ones first."""

    image: Image
    reason: str
    quotes: list[Evidence] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)

    @property
    def why(self) -> str:
        return REASONS[self.reason]

    @property
    def quote_ids(self) -> list[int]:
        return [quote.pk for quote in self.quotes]

    @property
    def link(self) -> str:
        sentence = self.quotes[0].sentence if self.quotes else None
        return (sentence or self.image).get_absolute_url()

    @property
    def region(self) -> list[Outline]:
        """Of its best quote."""
        sentence = self.quotes[0].sentence if self.quotes else None
        return (sentence and sentence.region) or []


class Exhibits(NamedTuple):
    shown: list[Exhibit]
    by_clip: State


def exhibits(claim: Claim, person: User) -> Exhibits:
    visible = Image.objects.visible_to(person)
    own = visible.current_in([claim.attachments])
    quotes = image_quotes(claim)
    quoted = visible.in_bulk(quotes)
    among = visible.current_in(claim.searched_in())
    among = among.filter(version__published__lt=claim.cut_off) if claim.cut_off else among
    # A copy of one of its own images is shown under that image.
    among = among.exclude(pk__in=quoted).exclude(analysis__copies__other__image__in=own).filter(is_claim=False)
    found, by_clip = find_images(claim.text, among, is_claim=True)
    ordered = [
        *((image, "claim") for image in own.filter(is_claim=True)),
        *((quoted[pk], "quoted") for pk in quotes if pk in quoted),
        *((image, "attached") for image in own.filter(is_whole=True)[:MOST_ATTACHED]),
        *list(found.items())[:MOST_FOUND],
        # Last, because a page that was fetched brings its decorations along.
        *((image, "attached") for image in own[:MOST_ATTACHED]),
    ]
    reasons: dict[Image, str] = {}
    for image, reason in ordered:
        reasons.setdefault(image, reason)
    seen = sightings(reasons, person)
    shown = [Exhibit(image, why, quotes.get(image.pk, []), seen.get(image.pk, [])) for image, why in reasons.items()]
    return Exhibits(shown, by_clip)


def image_quotes(claim: Claim) -> dict[int, list[Evidence]]:
    """By image id: what is in the list of evidence or in the summary, and has not been rejected."""
    deciding = Finding.objects.filter(run=claim.latest_run_id, evidence=OuterRef("pk"), deciding=True)
    cited = Q(pk__in=claim.evidence.shown()) | Q(pk__in=claim.evidence.filter(summaries__run=claim.latest_run_id))
    rows = claim.evidence.filter(cited).exclude(decision=Decision.REJECTED).filter(sentence__image__isnull=False)
    quotes: dict[int, list[Evidence]] = {}
    for item in rows.select_related("sentence").order_by(Exists(deciding).desc(), "rank", "pk"):
        assert item.sentence
        assert item.sentence.image_id
        quotes.setdefault(item.sentence.image_id, []).append(item)
    return quotes

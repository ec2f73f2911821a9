"""Seen before: an image's copies, among those that one person may see."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from factdesk.accounts.models import User
from factdesk.corpus.models import Copy, Image


class Sighting(NamedTuple):
    """`differences` describe this copy, beside the image that was asked about."""

    image: Image
    is_earlier: bool
    differences: list[str]


def sightings(images: Collection[Image], person: User) -> dict[int, list[Sighting]]:
    """By image id, oldest first. A copy that the person may not see leaves no trace, not even in a count."""
    visible = Image.objects.visible_to(person)
    copies = Copy.objects.filter(of__image__in=images, other__image__in=visible)
    pairs = list(copies.values("of__image", "other__image", "shows_more", "shows_less", "mirrored", "other_text"))
    others = visible.in_bulk([pair["other__image"] for pair in pairs])
    own, found = {image.pk: image for image in images}, defaultdict(list)
    for pair in pairs:
        image, other = own[pair["of__image"]], others.get(pair["other__image"])
        if other and not of_one_claim(image, other):
            notes = {
                "the same file": (image.sha256, image.frame) == (other.sha256, other.frame),
                "shows more": pair["shows_more"],
                "cropped": pair["shows_less"],
                "mirrored": pair["mirrored"],
                "different text on it": pair["other_text"],
            }
            differences = [note for note, applies in notes.items() if applies]
            found[image.pk].append(Sighting(other, age(other) < age(image), differences))
    return {pk: once_each_caption(sorted(seen, key=lambda sighting: age(sighting.image))) for pk, seen in found.items()}


def of_one_claim(image: Image, other: Image) -> bool:
    """Files that were brought for the same claim say nothing of one another's past."""
    collection = image.version.document.collection
    return collection.for_one_claim and collection.pk == other.version.document.collection_id


def age(image: Image) -> tuple[int, int]:
    return image.known_since.toordinal(), image.pk


def once_each_caption(seen: list[Sighting]) -> list[Sighting]:
    """A document's later version counts only if it says something else of the image."""
    first: dict[tuple[int, str], Sighting] = {}
    for sighting in seen:
        first.setdefault((sighting.image.version.document_id, sighting.image.caption), sighting)
    return list(first.values())

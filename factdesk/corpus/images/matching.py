"""Finding a new image's copies in the whole archive. Who may see each is decided when they are shown."""

from functools import cache

from factdesk.common.model_specs import picture_models
from factdesk.corpus.images.vectors import unpacked
from factdesk.corpus.models import Analysis, Copy, Image
from ml.vision.archive import Archive
from ml.vision.copies import WHOLE, Likeness, copies_among
from ml.vision.prints import Print


@cache
def held_archive(made_by: str) -> Archive:
    return Archive()


def current_archive() -> Archive:
    """Kept in memory between images. The caller holds the archive's lock, so ids commit in order."""
    rows, archive = Analysis.objects.filter(made_by=picture_models()), held_archive(picture_models())
    last = archive.keys[-1] if archive.keys else 0
    if rows.filter(pk__lte=last).count() != len(archive.keys):
        held_archive.cache_clear()
        return current_archive()
    new = rows.filter(pk__gt=last).order_by("pk").values_list("pk", "phash", "vector", "wording")
    for pk, phash, vector, wording in new.iterator():
        archive.add(pk, phash, unpacked(vector), unpacked(wording))
    return archive


def copies_of(image: Image, new: Print) -> dict[int, Likeness]:
    """By the id of each one's analysis."""
    rows = Analysis.objects.filter(pk__in=current_archive().candidates(new))
    others = rows.exclude(image__version__document=image.version.document_id)
    prints = ((row.pk, Print(bytes(row.preview), row.phash, unpacked(row.vector), row.lines)) for row in others)
    return dict(copies_among(new, prints))


def record_copies(new: Analysis, copies: dict[int, Likeness]) -> None:
    """Any that has been purged meanwhile is left out."""
    rows = []
    for old in Analysis.objects.filter(pk__in=copies).select_for_update(no_key=True).only("pk"):
        (of_new, of_old), mirrored, other_text = copies[old.pk]
        for of, other, own, others in [(new, old, of_new, of_old), (old, new, of_old, of_new)]:
            framing = {"shows_more": others < WHOLE, "shows_less": own < WHOLE}
            rows.append(Copy(of=of, other=other, mirrored=mirrored, other_text=other_text, **framing))
    Copy.objects.bulk_create(rows)

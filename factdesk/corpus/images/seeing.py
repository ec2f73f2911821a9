"""Looking at one image and storing what was seen. For workers and commands."""

from django.db import transaction
from django.db.models import Max

from factdesk.common.locks import advisory_lock
from factdesk.common.model_specs import clip_spec, labeller_spec, picture_models, viewer_spec
from factdesk.common.text import tidy
from factdesk.corpus.documents import touch
from factdesk.corpus.images.describing import index_words
from factdesk.corpus.images.matching import copies_of, record_copies
from factdesk.corpus.images.vectors import packed
from factdesk.corpus.indexing import index_additions
from factdesk.corpus.keeping import kept_path
from factdesk.corpus.models import Analysis, Document, Image, Sentence
from factdesk.corpus.readers.drafts import MAX_TITLE, Style
from factdesk.corpus.readers.image_text import Said, said_in, statements_in
from factdesk.corpus.storing import locked
from ml.runtime.picture_model import load_picture_model
from ml.vision.exif import Exif, read_exif
from ml.vision.looking import Eyes, Sight
from ml.vision.pixels import ImageError, opened, upright
from ml.vision.prints import wording_vector


def eyes() -> Eyes:
    optional = (load_picture_model(spec) if spec else None for spec in (labeller_spec(), clip_spec()))
    return Eyes(load_picture_model(viewer_spec()), *optional)


def look(image: Image, through: Eyes) -> tuple[Sight, Exif]:
    try:
        data = kept_path(image.version.document.collection, image.sha256).read_bytes()
    except FileNotFoundError:
        raise ImageError("its file is missing from the data folder") from None
    with opened(data, image.frame) as file:
        exif, pixels = read_exif(file), upright(file)
    return through.look_at(pixels), exif


def analyse(image: Image, through: Eyes) -> None:
    sight, exif = look(image, through)
    document = image.version.document
    # One at a time across the desk, or two copies that arrive together would miss each other.
    with advisory_lock("image archive"):
        copies = copies_of(image, sight.print)
        with transaction.atomic():
            collection = locked(document.collection)
            # It may have been deleted or purged meanwhile.
            if not Image.objects.filter(pk=image.pk).waiting().exists():
                return
            Analysis.objects.filter(image=image).delete()
            record_copies(save_analysis(image, sight, exif), copies)
            index_words(image.pk)
            said = [] if image.is_claim or image.sentences.exists() else said_in(sight.layout, image.caption)
            if not said:
                return
            first = append_sentences(image, said)
            Document.objects.filter(pk=document.pk).update(needs_indexing=True)
            touch(collection)
    index_additions(collection, image.version_id, first)


def save_analysis(image: Image, sight: Sight, exif: Exif) -> Analysis:
    return Analysis.objects.create(
        image=image,
        made_by=picture_models(),
        width=sight.size[0],
        height=sight.size[1],
        lines=[(tidy(text), outline) for text, outline in sight.print.lines],
        statements=statements_in(sight.layout) if image.is_claim else [],
        labels=sight.labels,
        taken_on=exif.taken and exif.taken.date(),
        taken_at=exif.taken and exif.taken.time(),
        camera=tidy(exif.camera)[:MAX_TITLE],
        latitude=exif.latitude,
        longitude=exif.longitude,
        preview=sight.print.preview,
        phash=sight.print.phash,
        vector=packed(sight.print.vector),
        wording=packed(wording_vector(sight.print.lines)),
        clip=None if sight.clip is None else packed(sight.clip),
    )


def append_sentences(image: Image, said: list[Said]) -> int:
    """After the document's own, so that no line number changes. Gives the first one's number."""
    first = image.version.sentences.aggregate(last=Max("line", default=-1))["last"] + 1
    place = ", ".join(filter(None, [image.place, "read from an image"]))
    Sentence.objects.bulk_create(
        Sentence(
            version=image.version,
            line=line,
            text=text,
            place=place,
            style=Style.OPENS_PARAGRAPH,
            image=image,
            region=region,
        )
        for line, (text, region) in enumerate(said, first)
    )
    return first

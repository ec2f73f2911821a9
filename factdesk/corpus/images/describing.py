"""The words that an image is found by."""

from functools import reduce
from operator import add

from django.contrib.postgres.search import SearchVector
from django.db import transaction
from django.db.models import Value

from factdesk.common.text import tidy
from factdesk.corpus.models import Analysis, Image

LANGUAGE = "english"


def words_of(image: Image) -> dict[str, str]:
    """The most telling first. Nothing from EXIF is here: a search must not give away where a source stood."""
    analysis = image.analysis
    return {
        "caption": f"{image.caption} {image.version.title if image.is_whole else ''}",
        "objects": ", ".join(names for names, _ in analysis.labels),
        "text": " ".join(text for text, _ in analysis.lines),
        "nearby": image.nearby,
    }


def index_words(pk: int) -> None:
    for image in Image.objects.filter(pk=pk, analysis__isnull=False).for_listing():
        weighted = zip(words_of(image).values(), "ABCD", strict=True)
        vectors = (SearchVector(Value(words), config=LANGUAGE, weight=weight) for words, weight in weighted)
        Analysis.objects.filter(image=pk).update(words=reduce(add, vectors))


@transaction.atomic
def caption_image(image: Image, caption: str) -> None:
    image.caption = tidy(caption)
    Image.objects.filter(pk=image.pk).update(caption=image.caption)
    index_words(image.pk)

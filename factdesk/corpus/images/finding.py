"""Images by their caption, objects, text and surroundings, and by CLIP where it is set up. It loads no model."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from django.conf import settings
from django.contrib.postgres.search import SearchQuery, SearchRank
from django.db import models

from factdesk.common.model_specs import picture_models
from factdesk.corpus.images.describing import LANGUAGE, words_of
from factdesk.corpus.images.phrases import ask_for_vector
from factdesk.corpus.images.vectors import unpacked
from factdesk.corpus.models import Image
from factdesk.corpus.models.image import ImageQuerySet
from factdesk.jobs.state import State
from ml.retrieval.terms import WORD, terms

MOST_FOUND, MOST_WORDS = 200, 60
# A claim is a whole sentence, and most images share some word with it. These shares of its words must be there.
NEEDED = {"caption": 0.3, "text": 0.6, "nearby": 0.6}


class Route(models.TextChoices):
    CAPTION = "caption", "Found by its caption"
    TEXT = "text", "Found by its text"
    CLIP = "clip", "Found by its look"
    OBJECTS = "objects", "Found by what it shows"
    NEARBY = "nearby", "Found by the text beside it"


class Found(NamedTuple):
    """`by_clip` is the state of the search by look, which a worker has a part in."""

    images: dict[Image, Route]
    by_clip: State


def find_images(text: str, among: ImageQuerySet, *, is_claim: bool = False) -> Found:
    """Best first."""
    read = among.filter(analysis__isnull=False).for_listing()
    state, vector = ask_for_vector(text) if text.strip() and settings.CLIP and read.exists() else (State.DONE, None)
    found = [*by_words(text, read, is_claim), *(by_look(vector, read) if vector is not None else [])]
    images: dict[Image, Route] = {}
    for image, route, _ in sorted(found, key=lambda item: (-item[2], list(Route).index(item[1]))):
        images.setdefault(image, route)
    return Found(images, state)


def by_words(text: str, images: ImageQuerySet, is_claim: bool) -> Iterator[tuple[Image, Route, float]]:
    """Each with the share of the words that it has."""
    wanted = terms(text)
    if not wanted:
        return
    query = reduce(or_, (SearchQuery(word, config=LANGUAGE) for word in WORD.findall(text)[:MOST_WORDS]))
    matching = images.filter(analysis__words=query)
    for image in matching.order_by(SearchRank(models.F("analysis__words"), query).desc(), "-pk")[:MOST_FOUND]:
        for route, words in words_of(image).items():
            shared = wanted & (head_nouns(words) if is_claim and route == Route.OBJECTS else terms(words))
            needed = max(2, NEEDED[route] * len(wanted)) if is_claim and route in NEEDED else 1
            if len(shared) >= needed:
                yield image, Route(route), len(shared) / len(wanted)


def head_nouns(names: str) -> frozenset[str]:
    """A steel arch bridge is a bridge, and has nothing to do with the price of steel."""
    return terms(" ".join(name.split()[-1] for name in names.split(",") if name.strip()))


def by_look(vector: np.ndarray, images: ImageQuerySet) -> Iterator[tuple[Image, Route, float]]:
    """They rank below an image that has every word, and above one that has only a few."""
    rows = images.filter(analysis__made_by=picture_models()).values_list("pk", "analysis__clip")
    cosines = {pk: float(unpacked(clip) @ vector) for pk, clip in rows.iterator() if clip}
    close = [pk for pk, cosine in cosines.items() if cosine >= settings.CLIP_THRESHOLD]
    for image in images.filter(pk__in=sorted(close, key=lambda pk: -cosines[pk])[:MOST_FOUND]):
        yield image, Route.CLIP, (1 + cosines[image.pk]) / 2

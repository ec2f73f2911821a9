"""Getting images read, after their documents' text can be searched. Importing this loads no model."""

import logging
import time
from collections.abc import Callable

from django.db.models import F

from factdesk.common.locks import advisory_lock
from factdesk.corpus.models import Collection, Image
from factdesk.corpus.models.image import ImageQuerySet
from factdesk.corpus.readers.drafts import Problem
from factdesk.jobs.define import DATABASE_AWAY, MAX_ATTEMPTS
from ml.vision.pixels import ImageError

logger = logging.getLogger(__name__)


def read_images(
    images: ImageQuerySet, seconds: float = float("inf"), on_progress: Callable[[int], object] = lambda _: None
) -> bool:
    """Whether none is left waiting, after working for about that long at most."""
    deadline = time.monotonic() + seconds
    while pk := images.waiting().values_list("pk", flat=True).first():
        if time.monotonic() > deadline:
            return False
        with advisory_lock(f"image {pk}"):
            read_one(pk)
        on_progress(1)
    return True


def read_one(pk: int) -> None:
    """A fault in the image is recorded on it. A model that cannot be had is the caller's to report."""
    # Imported late: it brings in OpenCV and ONNX Runtime, which a web process and a text-only import never need.
    from factdesk.corpus.images import seeing

    row = Image.objects.filter(pk=pk)
    image = row.waiting().select_related("version__document__collection").first()
    if not image:
        return
    eyes = seeing.eyes()
    try:
        # Counted first, so that an image that kills its worker does not go on killing each new one.
        if image.attempts >= MAX_ATTEMPTS:
            raise ImageError(f"reading it was interrupted {MAX_ATTEMPTS} times")
        row.update(attempts=F("attempts") + 1)
        seeing.analyse(image, eyes)
        row.update(attempts=0)
    except Collection.DoesNotExist:
        return
    except ImageError as error:
        row.update(error=str(error))
    except DATABASE_AWAY:
        raise
    except Exception as error:
        logger.exception("Image %s could not be read", pk)
        row.update(error=f"something went wrong ({type(error).__name__}); the server's log has the details")


def image_problems(images: ImageQuerySet) -> list[Problem]:
    failed = images.exclude(error="").values_list("version__document__name", "place", "error")
    return [
        Problem(name, f"an image{place and f' on {place}'} could not be read: {why}") for name, place, why in failed
    ]

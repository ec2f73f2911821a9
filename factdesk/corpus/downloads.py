"""Kept files as responses, for pages and the API alike."""

from typing import IO

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpResponse

from factdesk.accounts.models import User
from factdesk.corpus.images.places import gives_a_place, may_locate
from factdesk.corpus.keeping import kept_path
from factdesk.corpus.models import Analysis, Image, Version
from ml.vision.pixels import PREVIEW_PIXELS, ImageError, decode, encode, within

SHOWN_PIXELS = 8_000_000


def opened(version: Version, sha256: str) -> IO[bytes]:
    path = kept_path(version.document.collection, sha256)
    if not path.is_file():
        raise Http404
    return path.open("rb")


def original_response(version: Version, person: User) -> FileResponse:
    """Always a download: shown in place, someone else's HTML would run as one of FactDesk's pages."""
    if not may_locate(version, person) and gives_a_place(version):
        raise PermissionDenied(
            "This file says where a photograph was taken, which can identify a source. "
            "Only whoever added it, or an admin, may download it."
        )
    file, name = opened(version, version.original_sha256), version.original_name
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")


def image_response(image: Image, pixels: int = SHOWN_PIXELS) -> HttpResponse:
    """Drawn again from its pixels. The file itself may say where and with what it was taken."""
    try:
        with opened(image.version, image.sha256) as file:
            return HttpResponse(encode(within(decode(file.read(), image.frame), pixels)), "image/jpeg")
    except ImageError:
        raise Http404 from None


def thumbnail_response(image: Image) -> HttpResponse:
    preview = Analysis.objects.filter(image=image).values_list("preview", flat=True).first()
    return HttpResponse(preview, "image/jpeg") if preview else image_response(image, PREVIEW_PIXELS)

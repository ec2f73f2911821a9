"""Kept files as responses, for pages and the API alike."""

from typing import IO

from django.http import FileResponse, Http404

from factdesk.corpus.keeping import kept_path
from factdesk.corpus.models import Image, Version


def opened(version: Version, sha256: str) -> IO[bytes]:
    path = kept_path(version.document.collection, sha256)
    if not path.is_file():
        raise Http404
    return path.open("rb")


def original_response(version: Version) -> FileResponse:
    """Always a download: shown in place, someone else's HTML would run as one of FactDesk's pages."""
    file, name = opened(version, version.original_sha256), version.original_name
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")


def image_response(image: Image) -> FileResponse:
    return FileResponse(opened(image.version, image.sha256), filename=image.name)

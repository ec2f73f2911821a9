"""Who may learn where a photograph was taken. It can be where a source lives."""

from contextlib import suppress

from factdesk.accounts.models import User
from factdesk.corpus.keeping import kept_path
from factdesk.corpus.models import Version
from ml.vision.exif import read_exif
from ml.vision.pixels import ImageError, opened

# Editing programs copy the place into XMP, which is plain text.
XMP_PLACE = b"GPSLatitude"


def may_locate(version: Version, person: User) -> bool:
    return person.is_admin or version.added_by_id == person.pk


def gives_a_place(version: Version) -> bool:
    """Of its original. The files are asked, because an unread or deleted image has no analysis."""
    # A page that was fetched holds only its images' addresses.
    images = version.images.filter(sha256=version.original_sha256) if version.url else version.images.all()
    for sha256, frame in set(images.values_list("sha256", "frame")):
        with suppress(FileNotFoundError, ImageError):
            data = kept_path(version.document.collection, sha256).read_bytes()
            with opened(data, frame) as image:
                if XMP_PLACE in data or read_exif(image).latitude is not None:
                    return True
    return False

"""What DOCX and XLSX share: each is a zip file, unless it is encrypted."""

import io
import zipfile

from factdesk.corpus.readers.drafts import MB, Source, Unreadable
from factdesk.corpus.readers.unpacking import refuse_bomb

MAX_OFFICE = 100 * MB
MAX_UNPACKED = 500 * MB
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def open_office_file(source: Source) -> io.BytesIO:
    data = source.read(MAX_OFFICE)
    if data.startswith(OLE_SIGNATURE):
        raise Unreadable("it is encrypted, or in the old Office format; save it again without a password")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    refuse_bomb(unpacked, len(data))
    if unpacked > MAX_UNPACKED:
        raise Unreadable(f"it unpacks to more than the limit of {MAX_UNPACKED // MB} MB")
    return io.BytesIO(data)

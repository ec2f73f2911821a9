from collections.abc import Iterator

from charset_normalizer import from_bytes

from factdesk.corpus.readers.drafts import MB, Draft, Source, Unreadable
from factdesk.corpus.readers.sentences import number_sentences, paragraphs

MAX_TEXT = 50 * MB
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Formats that are often given the wrong extension, and would otherwise pass for text.
DISGUISES = {b"%PDF-": "a PDF", b"PK\3\4": "a zip or Office file", b"{\\rtf": "an RTF file"}


def read_undisguised(source: Source) -> bytes:
    data = source.read(MAX_TEXT)
    for signature, kind in DISGUISES.items():
        if data.startswith(signature):
            raise Unreadable(f"it is really {kind}, under the wrong extension")
    return data


def read_string(source: Source) -> str:
    decoded = from_bytes(read_undisguised(source), cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in str(decoded):
        raise Unreadable("it is not text in UTF-8, UTF-16 or Windows-1252")
    # Markup is recognised by its ordinary spaces and line ends, whatever program saved it.
    return "\n".join(str(decoded).replace("\xa0", " ").replace("\ufeff", "").splitlines())


def read_text(source: Source) -> Iterator[Draft]:
    yield source.draft("", number_sentences(paragraphs(read_string(source))))

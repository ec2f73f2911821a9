from collections.abc import Iterator

from charset_normalizer import from_bytes

from factdesk.corpus.readers.drafts import Draft, Source, Unreadable
from factdesk.corpus.readers.sentences import number_sentences, paragraphs

MAX_TEXT_BYTES = 50 * 2**20
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(source: Source, limit: int) -> bytes:
    data = source.stream.read(limit + 1)
    if len(data) > limit:
        raise Unreadable(f"it is larger than the limit of {limit // 2**20} MB for this kind of file")
    return data


def read_string(source: Source) -> str:
    decoded = from_bytes(read_bytes(source, MAX_TEXT_BYTES), cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in str(decoded):
        raise Unreadable("it is not text in UTF-8, UTF-16 or Windows-1252")
    # Markup is recognised by its ordinary spaces and line ends, whatever program saved it.
    return "\n".join(str(decoded).replace("\xa0", " ").splitlines())


def read_text(source: Source) -> Iterator[Draft]:
    yield source.draft("", number_sentences(paragraphs(read_string(source))))

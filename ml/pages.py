"""Source text as the models see it: pages, cut into passages, made of sentences."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

# About what the embedding model reads before it truncates.
PASSAGE_WORDS = 180
# A passage's key is its page's id followed by this many bits for its position in the page.
POSITION_BITS = 24

# Pairs of a link's text and the title that it leads to.
Links = Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Sentence:
    page: int
    name: str
    title: str
    line: int
    text: str
    links: Links = field(default=(), compare=False)

    def with_title(self) -> str:
        """The title tells a model who "he" or "it" is."""
        stop = "" if self.title.endswith("?") else "."
        return f"{self.title}{stop} {self.text}" if self.title else self.text


@dataclass(frozen=True, slots=True)
class Passage:
    key: int
    sentences: tuple[Sentence, ...]
    headings: str = ""

    @property
    def page(self) -> int:
        return page_of(self.key)

    @property
    def title(self) -> str:
        return self.sentences[0].title

    @property
    def opens_page(self) -> bool:
        return self.key == first_key(self.page)

    @property
    def text(self) -> str:
        return " ".join([self.sentences[0].with_title(), *(s.text for s in self.sentences[1:])])


@dataclass(frozen=True, slots=True)
class Page:
    """One version of a document. `name` is how files cite it; `redirects` are its other titles.

    `headings` are the numbers of lines that help to find a passage, but state nothing and are never evidence.
    """

    id: int
    name: str
    title: str
    lines: Sequence[tuple[int, str]]
    redirects: Sequence[str] = ()
    published: date | None = None
    headings: Collection[int] = ()
    links: Mapping[int, Links] = field(default_factory=dict)

    def passages(self) -> Iterator[Passage]:
        key, words, held, headings = first_key(self.id), 0, list[Sentence](), list[str]()
        for line, text in self.lines:
            length = text.count(" ") + 1
            if held and words + length > PASSAGE_WORDS:
                yield Passage(key, tuple(held), " ".join(headings))
                # The last heading still governs what follows.
                key, words, held, headings = key + 1, 0, [], headings[-1:]
            if line in self.headings and len(self.headings) < len(self.lines):
                headings.append(text)
            else:
                held.append(Sentence(self.id, self.name, self.title, line, text, self.links.get(line, ())))
                words += length
        if held:
            yield Passage(key, tuple(held), " ".join(headings))


def first_key(page: int) -> int:
    return page << POSITION_BITS


def page_of(key: int) -> int:
    return key >> POSITION_BITS

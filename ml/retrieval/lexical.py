"""A collection's passages in tantivy: BM25, titles, and the text itself."""

import copy
import json
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Self

from tantivy import Document, FieldType, Index, IndexWriter, Occur, Order, Query, Schema, SchemaBuilder

from ml.pages import Page, Passage, Sentence, first_key, page_of
from ml.retrieval.terms import ANALYZER, title_key, unqualified

# Part of the folder's name. Raise it when the schema, the terms or the passages change.
FORMAT = 2
TITLE_BOOST = 0.5
# In BM25 points. A bare name usually means the page without a qualifier: Lima, not Lima (film).
MAIN_PAGE_BONUS = 10
WRITER_MEMORY = 64_000_000


def build_schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_integer_field("key", indexed=True, fast=True)
    builder.add_integer_field("day", indexed=True, fast=True)
    builder.add_text_field("document", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("names", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("full_names", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("title", tokenizer_name="english", index_option="freq")
    builder.add_text_field("body", tokenizer_name="english", index_option="freq")
    builder.add_bytes_field("stored", stored=True)
    return builder.build()


SCHEMA = build_schema()


def term(field: str, value: str | int) -> Query:
    return Query.term_query(SCHEMA, field, value, "freq")


def any_term(terms: Iterable[str]) -> Query:
    # Built term by term, because tantivy's parser would read a claim's punctuation as syntax.
    return Query.boolean_query(
        [
            (Occur.Should, query)
            for word in sorted(terms)
            for query in (term("body", word), Query.boost_query(term("title", word), TITLE_BOOST))
        ]
    )


class LexicalWriter:
    def __init__(self, writer: IndexWriter, last_page: int) -> None:
        self.writer = writer
        self.last_page = last_page

    def remove(self, name: str) -> None:
        self.writer.delete_documents_by_term("document", name)

    def replace(self, page: Page) -> None:
        """Any earlier version of the same document goes."""
        self.remove(page.name)
        self.last_page = max(self.last_page, page.id)
        titles = [page.title, *page.redirects]
        names, full_names = [title_key(unqualified(t)) for t in titles], [title_key(t) for t in titles]
        for passage in page.passages():
            stored = [passage.key, page.name, page.title, [(s.line, s.text, s.links) for s in passage.sentences]]
            fields = {
                "key": passage.key,
                "day": (page.published or date.max).toordinal(),
                "document": page.name,
                "names": names,
                "full_names": full_names,
                "title": page.title,
                "body": f"{passage.text} {passage.headings}",
                "stored": json.dumps(stored, ensure_ascii=False).encode(),
            }
            self.writer.add_document(Document.from_dict(fields, SCHEMA))


class LexicalIndex:
    """Any number of processes may read. The caller sees to it that only one writes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.only: Query | None = None
        self.stamp: tuple[int, int] | None = None
        self.searcher = Index(SCHEMA).searcher()

    def open(self) -> Index:
        index = Index(SCHEMA, str(self.folder))
        index.register_tokenizer("english", ANALYZER)
        index.config_reader("manual")
        return index

    def refreshed(self) -> Self:
        """Follows the latest commit, even of a folder that was deleted and built again."""
        try:
            meta = (self.folder / "meta.json").stat()
        except FileNotFoundError:
            self.searcher, self.stamp = Index(SCHEMA).searcher(), None
            return self
        if self.stamp != (stamp := (meta.st_ino, meta.st_mtime_ns)):
            self.searcher, self.stamp = self.open().searcher(), stamp
        return self

    @contextmanager
    def writing(self) -> Iterator[LexicalWriter]:
        """All that is written appears at once, or not at all."""
        self.folder.mkdir(parents=True, exist_ok=True)
        # One thread keeps passages in order, so that ties rank the same in every rebuild.
        writer = self.open().writer(WRITER_MEMORY, num_threads=1)
        try:
            batch = LexicalWriter(writer, self.last_page())
            yield batch
            writer.commit()
        finally:
            writer.wait_merging_threads()
        # After the commit: a crash in between only has some pages written again.
        (self.folder / "draft").write_text(str(batch.last_page))
        (self.folder / "draft").rename(self.folder / "last-page")
        self.refreshed()

    def before(self, day: date) -> Self:
        """The same index, finding only pages that are known to be older than that day."""
        view = copy.copy(self)
        view.only = Query.range_query(SCHEMA, "day", FieldType.Integer, 0, day.toordinal() - 1)
        return view

    def __len__(self) -> int:
        return self.searcher.num_docs

    def last_page(self) -> int:
        """The highest page id ever written, which is where indexing carries on from."""
        try:
            return int((self.folder / "last-page").read_text() or 0) if self.stamp else 0
        except FileNotFoundError:
            return 0

    def rarity(self, word: str) -> float:
        return math.log((len(self) + 1) / (self.searcher.doc_freq("body", word) + 0.5))

    def has_title(self, key: str) -> bool:
        return self.searcher.doc_freq("names", key) > 0

    def search(self, terms: Iterable[str], limit: int) -> list[Passage]:
        return self.fetch(any_term(terms), limit)

    def titled(self, key: str, terms: Iterable[str], limit: int) -> list[Passage]:
        """The passages that best match the terms, among pages with this title or redirect."""
        clauses = [
            (Occur.Must, Query.const_score_query(term("names", key), 0)),
            (Occur.Should, Query.const_score_query(term("full_names", key), MAIN_PAGE_BONUS)),
            (Occur.Should, any_term(terms)),
        ]
        return self.fetch(Query.boolean_query(clauses), limit)

    def titled_almost(self, key: str, terms: Iterable[str]) -> Passage | None:
        """The best passage among pages whose title or redirect is one slip of the finger from this."""
        return self.best_among(Query.fuzzy_term_query(SCHEMA, "names", key), terms)

    def titled_partly(self, name: Iterable[str], terms: Iterable[str]) -> Passage | None:
        """The best passage among pages whose title has every term of the name."""
        return self.best_among(Query.boolean_query([(Occur.Must, term("title", word)) for word in name]), terms)

    def best_among(self, pages: Query, terms: Iterable[str]) -> Passage | None:
        clauses = [(Occur.Must, Query.const_score_query(pages, 0)), (Occur.Should, any_term(terms))]
        return next(iter(self.fetch(Query.boolean_query(clauses), 1)), None)

    def get(self, key: int) -> Passage | None:
        return next(iter(self.fetch(term("key", key), 1)), None)

    def opening(self, page: int) -> Passage | None:
        return self.get(first_key(page))

    def after(self, key: int, limit: int) -> list[Passage]:
        return self.fetch(keys_above(key), limit, order_by="key")

    def count_after(self, key: int) -> int:
        return self.searcher.search(keys_above(key), 1).count  # type: ignore[attr-defined]

    def fetch(self, query: Query, limit: int, order_by: str | None = None) -> list[Passage]:
        searcher = self.searcher
        if self.only:
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, Query.const_score_query(self.only, 0))])
        hits = searcher.search(query, limit, count=False, order_by_field=order_by, order=Order.Asc).hits
        return [read_passage(searcher.doc(address)) for _, address in hits]


def keys_above(key: int) -> Query:
    return Query.range_query(SCHEMA, "key", FieldType.Integer, key + 1, 2**63 - 1)


def read_passage(document: Document) -> Passage:
    key, name, title, lines = json.loads(document["stored"][0])
    return Passage(key, tuple(Sentence(page_of(key), name, title, *line) for line in lines))

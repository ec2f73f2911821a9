import io
import uuid

import pytest

from factdesk.corpus.readers.drafts import Draft, Problem, Source
from factdesk.corpus.readers.files import read_file


@pytest.fixture(scope="session")
def read():
    """A file's drafts, and its problems as text."""

    def run(name, content):
        data = content if isinstance(content, bytes) else content.encode()
        items = list(read_file(Source(io.BytesIO(data), name, name, uuid.UUID(int=0))))
        return [i for i in items if isinstance(i, Draft)], [str(i) for i in items if isinstance(i, Problem)]

    return run


@pytest.fixture(scope="session")
def sentences(read):
    def run(name, content):
        drafts, problems = read(name, content)
        assert problems == []
        return [line.text for draft in drafts for line in draft.lines]

    return run


@pytest.fixture(scope="session")
def placed(read):
    def run(name, content):
        drafts, problems = read(name, content)
        assert problems == []
        return [(line.text, line.place) for draft in drafts for line in draft.lines]

    return run

"""The citation check: a sentence that a model wrote stays only if what it cites entails it."""

from collections.abc import Sequence
from itertools import combinations

from sentencex import segment

from ml.checker import Checker, Question
from ml.figures.reading import stated
from ml.labels import Label
from ml.pages import Sentence
from ml.retrieval.copies import copy_key, once_each
from ml.retrieval.terms import terms
from ml.summarization.summary import Line
from ml.verification.names import proper_names
from ml.verification.verifier import ACCEPTED, chance, premise

# Of the sentences that share the most words with it, so many are tried alone and in pairs.
TRIED = 3


def grounded(checker: Checker, text: str, sources: Sequence[Sentence]) -> list[Line]:
    written = once_each(filter(None, map(str.strip, segment("en", text))), lambda line: copy_key("", line))
    return [line for sentence in written if (line := cite(checker, sentence, sources))]


def cite(checker: Checker, written: str, sources: Sequence[Sentence]) -> Line | None:
    if copied := next((source for source in sources if source.text == written), None):
        return Line(written, (copied,))
    closest = sorted(sources, key=lambda source: -len(terms(source.with_title()) & terms(written)))[:TRIED]
    # A verifier can overlook one name or figure in a sentence that is otherwise right.
    particulars = terms(" ".join([*proper_names(written), *(figure.text for figure in stated(written))]))
    groups = [(a,) for a in closest] + [(a, b) for a, b in combinations(closest, 2) if a.page == b.page]
    groups = [group for group in groups if particulars <= terms(premise(group))]
    rows = checker.panel.verifiers[-1].read([(group, written) for group in groups])
    entailing = next((group for group, row in zip(groups, rows, strict=True) if chance(row) > ACCEPTED), None)
    # The full check knows an allegation from a fact, and one person from another.
    if entailing and checker.check([Question(written, chosen=entailing)])[0].label == Label.SUPPORTS:
        return Line(written, entailing, is_written=True)
    return None

"""Further sentences, for claims that take two pages to settle.

"Melancholia was directed by a Dane" needs the sentence that names the director, and then the
opening of the director's own page.
"""

from collections.abc import Sequence

from ml.pages import Sentence
from ml.retrieval.passages import Shelf, titled
from ml.retrieval.terms import terms
from ml.retrieval.titles import mentions

BRIDGES = 2
MENTIONS_PER_BRIDGE = 6


def second_hops(claim: str, evidence: Sequence[Sentence], shelves: Sequence[Shelf]) -> list[Sentence]:
    """Openings of pages that the best evidence mentions and that have words it lacks, best first."""
    indexes = [shelf.lexical for shelf in shelves]
    options = []
    for position, bridge in enumerate(evidence[:BRIDGES]):
        missing = terms(claim) - terms(bridge.with_title())
        if not (missing and indexes):
            continue
        for strength, key in mentions(bridge.text, indexes)[:MENTIONS_PER_BRIDGE]:
            passages = (passage for index in indexes for passage in titled(index, key, missing))
            quoted = {evidence[0].page, bridge.page}
            opening = next((p.sentences[0] for p in passages if p.opens_page and p.page not in quoted), None)
            if opening and (supplied := missing & terms(opening.text)):
                options.append((10 * len(supplied) / len(missing) + strength / 10 - position, opening))
    return [opening for _, opening in sorted(options, key=lambda option: -option[0])]

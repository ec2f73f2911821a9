"""Copying sentences to a claim, which then shares their collection's restriction."""

from factdesk.checks.models import Claim, Evidence
from factdesk.corpus.models import Sentence
from ml import pages


def quote(claim: Claim, sentence: Sentence) -> Evidence:
    collection = sentence.version.document.collection
    if collection.pk != claim.attachments_id:
        claim.attachments.draws_on.add(collection)
    copied = {
        "quote": sentence.text,
        "title": sentence.version.title,
        "place": sentence.place,
        "collection_name": collection.name,
        "is_fiction": collection.is_demo,
    }
    return claim.evidence.get_or_create(sentence=sentence, defaults=copied)[0]


def quote_all(claim: Claim, found: list[pages.Sentence]) -> dict[pages.Sentence, Evidence]:
    """For sentences from an index. One whose document has been deleted since is left out."""
    rows = Sentence.objects.matching(found)
    return {s: quote(claim, rows[s.page, s.line]) for s in found if (s.page, s.line) in rows}

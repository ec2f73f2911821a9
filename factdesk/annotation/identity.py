"""What makes two claims the same, and what keeps them in one split."""

from uuid import UUID

from factdesk.corpus.readers.drafts import fingerprint
from ml.retrieval.terms import title_key, unqualified

# Fifteen digits: exact in JavaScript and in a spreadsheet, and too many for two claims to share by chance.
LEAST_ID = 10**14


def made_up_id(*of: object) -> str:
    """For a claim that came with none. Ids in a row would tell a claim's mutation type."""
    return str(LEAST_ID + fingerprint(of).int % (9 * LEAST_ID))


def wording_of(text: str) -> UUID:
    return fingerprint(title_key(text))


def family_of(title: str) -> UUID:
    """Namesakes stay together, since a claim seldom says which "Savages" it means."""
    return fingerprint(title_key(unqualified(title)).removeprefix("the "))

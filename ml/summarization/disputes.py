"""Whether another source contradicts the best sentence, whatever the verifiers made of either beside the claim."""

from ml.labels import Label
from ml.pages import Sentence
from ml.retrieval.copies import likeness
from ml.retrieval.terms import terms
from ml.retrieval.titles import subject
from ml.summarization.pool import Pool
from ml.summarization.summary import Case
from ml.verification.brief import separate_sources
from ml.verification.verifier import Verifier, chance

# Verifiers call any two unrelated sentences a contradiction, so the two must have this share of words in common.
SAME_MATTER = 0.3
TRIED = 3


def is_same_matter(a: Sentence, b: Sentence, claim: str) -> bool:
    """That both name the claim's subject is not enough."""
    ours, theirs = (terms(sentence.text) - subject(claim) for sentence in (a, b))
    return len(ours & theirs) >= max(2, SAME_MATTER * (len(ours) + len(theirs)) / 2)


def disputing(verifier: Verifier, case: Case, pool: Pool, best: Sentence) -> Sentence | None:
    others = [s for s, option in pool.options.items() if separate_sources(s, best) and not option.is_scrap]
    alike = sorted(
        (s for s in others if is_same_matter(s, best, case.claim)),
        key=lambda s: (case.stance(s) == case.stance(best), -likeness(s, best)),
    )[:TRIED]
    rows = verifier.read([pair for s in alike for pair in (([best], s.text), ([s], best.text))])
    odds = [chance(row, Label.REFUTES) for row in rows]
    return next((s for s, *both in zip(alike, odds[::2], odds[1::2], strict=True) if max(both) > 0.5), None)

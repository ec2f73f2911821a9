"""Mask, fill, verify: the smallest edit of a false claim that its evidence supports (Thorne, chapter 6)."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from joblib import cpu_count

from ml.checker import Checker, Question
from ml.correction.candidates import Candidate, candidate, figure_edits, is_sound, swaps, two_errors
from ml.correction.edits import Kind
from ml.correction.filling import fill
from ml.correction.grammar import NAME, keeps_frame, main_verb
from ml.correction.masks import content, missing_words, sensitive_words
from ml.correction.polarity import polarity_edits
from ml.correction.ranking import Signs, denies, signs
from ml.figures.figure import DATE
from ml.figures.reading import stated
from ml.labels import Label
from ml.pages import Sentence
from ml.retrieval.antecedents import leans_back
from ml.retrieval.copies import once_each
from ml.retrieval.terms import terms
from ml.runtime.model import Model
from ml.verification.highlights import Span
from ml.verification.verdict import Finding, Verdict
from ml.verification.verifier import chance, premise

EVIDENCE_WORDS = 110
# Of each round's candidates, so many are read by the first verifier, a few at a time.
SCREENED, WAVE = 12, 3
# The first verifier often falls short of "supported" where the full check gets there.
PLAUSIBLE = 0.2
FULL_CHECKS = 5
MASKS = 10
# An edit is dropped if its log odds are this far below those of a bare "not".
WORSE_THAN_DENIAL = 0.5


class Correction(NamedTuple):
    text: str
    evidence: list[Sentence]


def is_false(probabilities: Mapping[Label, float]) -> bool:
    """A claim is corrected only if it is more likely contradicted than not."""
    return probabilities.get(Label.REFUTES, 0) > 0.5


def grounds(findings: Sequence[Finding]) -> list[Sentence]:
    """The deciding sentences, and as many of the others as there is room for."""
    kept, words = [], 0
    for finding in sorted(findings, key=lambda finding: not finding.deciding):
        words += len(finding.sentence.text.split())
        if finding.deciding or words <= EVIDENCE_WORDS:
            kept.append(finding.sentence)
    return kept


def as_understood(claim: str, evidence: Sequence[Sentence]) -> list[Sentence]:
    """If "It opened in 1992" contradicts the claim, "it" was taken for the claim's subject. So it must be here."""
    subject, first = claim[: main_verb(claim)[0]].strip(), evidence[0]
    names_nobody = leans_back(first.text) and not content(subject) <= terms(premise(evidence))
    has_antecedent = any(other.page == first.page and other.line < first.line for other in evidence)
    if names_nobody and NAME.fullmatch(subject) and not has_antecedent:
        return [replace(first, title=subject), *evidence[1:]]
    return list(evidence)


@dataclass(frozen=True)
class Corrector:
    checker: Checker
    filler: Model
    weights: Signs

    def correct_all(self, verdicts: Sequence[Verdict]) -> list[Correction | None]:
        def best(verdict: Verdict) -> Correction | None:
            found = self.correct(verdict.claim, grounds(verdict.findings)) if is_false(verdict.probabilities) else []
            return next(iter(found), None)

        # One claim's steps are too small to keep every core busy.
        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(best, verdicts))

    def correct(self, claim: str, evidence: Sequence[Sentence], most: int = 1) -> list[Correction]:
        """Best first. Each has passed the check that any claim gets, on this evidence."""
        if not all(map(self.checker.is_english, (claim, premise(evidence)))):
            return []
        found: list[Correction] = []
        read = dict(zip(as_understood(claim, evidence), evidence, strict=True))
        checks = FULL_CHECKS
        for ranked in self.rounds(claim, [*read]):
            for option in islice(self.screened(ranked, [*read]), checks):
                checks -= 1
                verdict = self.verify(option.text, [*read])
                if verdict.label == Label.SUPPORTS:
                    found.append(Correction(option.text, [read[f.sentence] for f in verdict.findings if f.deciding]))
                if len(found) == most:
                    break
            # Alternatives are not worth a further round.
            if found or not checks:
                break
        return found

    def verify(self, text: str, evidence: Sequence[Sentence]) -> Verdict:
        return self.checker.check([Question(text, chosen=evidence)])[0]

    def screened(self, ranked: Sequence[Candidate], evidence: Sequence[Sentence]) -> Iterator[Candidate]:
        for start in range(0, min(len(ranked), SCREENED), WAVE):
            wave = ranked[start : start + WAVE]
            rows = self.checker.panel.verifiers[0].read([(evidence, option.text) for option in wave])
            read = [(option, chance(row)) for option, row in zip(wave, rows, strict=True) if chance(row) > PLAUSIBLE]
            yield from (option for option, _ in sorted(read, key=lambda pair: -pair[0].score - math.log(pair[1])))

    def rounds(self, claim: str, evidence: Sequence[Sentence]) -> Iterator[list[Candidate]]:
        """One edit before two. The second masker is much slower, so it waits its turn."""
        text = premise(evidence)
        masks = missing_words(claim, text)
        ranked = self.rank(claim, text, self.options(claim, evidence, masks))

        def worthy(options: Iterable[Candidate]) -> list[Candidate]:
            return [option for option in options if option.score > self.weights.deny - WORSE_THAN_DENIAL]

        # A bare "not" says least, so it comes last unless the evidence says as much itself.
        last = [option for option in ranked if option.edits[0].kind == Kind.DENY and not denies(text, claim)]
        # An amount is mended before the year or the place is bent to fit it, and a swap changes no word at all.
        first = [option for option in ranked if option.edits[0].kind in (Kind.AMOUNT, Kind.SWAP)][:WAVE]
        yield first
        yield worthy(option for option in ranked if option not in last + first)
        yield self.rank(claim, text, two_errors(claim, worthy(ranked)))
        more = [mask for mask in sensitive_words(claim, evidence, self.checker.panel.verifiers[0]) if mask not in masks]
        tried = {option.text for option in ranked}
        untried = [option for option in self.options(claim, evidence, more) if option.text not in tried]
        yield worthy(self.rank(claim, text, untried))
        yield last

    def options(self, claim: str, evidence: Sequence[Sentence], masks: Sequence[Span]) -> list[Candidate]:
        # The filler would bring the source's way of writing a date along with it.
        dates = [figure for figure in stated(claim) if figure.kind == DATE]
        in_date = [(a, b) for a, b in masks for date in dates if a < date.end and date.start < b and " " in claim[a:b]]
        blanks = [mask for mask in masks if keeps_frame(claim, mask) and mask not in in_date][:MASKS]
        fills = [(edit,) for edit in fill(self.filler, claim, blanks, premise(evidence))]
        return [
            candidate(claim, edits)
            for edits in (*polarity_edits(claim), *figure_edits(claim, evidence), *swaps(claim), *fills)
        ]

    def rank(self, claim: str, evidence: str, options: Iterable[Candidate]) -> list[Candidate]:
        sound = [option for option in options if is_sound(claim, option, evidence)]
        rows = signs(claim, evidence, sound, self.checker.embedder)
        scored = [o._replace(signs=row, score=np.dot(self.weights, row)) for o, row in zip(sound, rows, strict=True)]
        return once_each(sorted(scored, key=lambda option: -option.score), lambda option: option.text)

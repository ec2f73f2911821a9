"""One verdict for a compound claim, from its own reading and those of its parts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from ml.labels import LABELS, Label
from ml.retrieval.copies import once_each
from ml.verification.verdict import Finding, Verdict


def join(whole: Verdict, parts: Sequence[Verdict]) -> Verdict:
    """One false part makes it false. It is supported only if every part is."""
    if not parts:
        return whole
    supported = min(part.probabilities[Label.SUPPORTS] for part in parts)
    refuted = max(part.probabilities[Label.REFUTES] for part in parts)
    shares = dict(zip(LABELS, (supported, refuted, 1 - supported - refuted), strict=True))
    labels = {part.label for part in parts}
    label = next(each for each in (Label.REFUTES, Label.NOT_ENOUGH_INFO, Label.SUPPORTS) if each in labels)
    allowed = {label}
    # Where the parts and the whole are at odds, the split may have changed the meaning.
    if {label, whole.label} == {Label.SUPPORTS, Label.REFUTES}:
        allowed = {label := Label.NOT_ENOUGH_INFO}
    elif whole.label == Label.REFUTES:
        allowed.add(Label.REFUTES)
    mean = {each: (max(shares[each], 0) + whole.probabilities[each]) / 2 for each in LABELS}
    joined = replace(whole, probabilities=mean, parts=parts, reasons=(), ruled=False)
    if joined.label not in allowed:
        joined = joined.overruled(label)
    conflicting = joined.label == Label.NOT_ENOUGH_INFO and any(v.conflicting for v in (whole, *parts))
    return replace(joined, conflicting=conflicting, findings=findings(joined.label, whole, parts, conflicting))


def findings(label: Label, whole: Verdict, parts: Sequence[Verdict], conflicting: bool) -> list[Finding]:
    """The deciding sentences of the parts that settle it come first. A stance is towards the part, where it has one."""
    settling = [v for v in (*parts, whole) if (v.conflicting if conflicting else v.label == label)]
    deciding = [[finding for finding in verdict.findings if finding.deciding] for verdict in settling]
    first = filter(None, chain(*zip_longest(*deciding)))
    cited = {reason.sentence for part in parts for reason in part.reasons}
    for_parts = [f for part in parts for f in part.findings if f.sentence in cited]
    for_parts += [f for part in parts for f in [f for f in part.findings if f.deciding][: 1 + part.conflicting]]
    rest = (replace(finding, deciding=False) for finding in chain(for_parts, whole.findings))
    return once_each(chain(first, rest), lambda finding: finding.sentence)

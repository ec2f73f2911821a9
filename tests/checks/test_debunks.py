"""Sources that repeat a claim to knock it down, and the one source that differs from many."""

import pytest

from factdesk.checks.evidence import shown_evidence
from ml.pages import Sentence
from ml.retrieval.denials import denial

DAM = "Orla Dam is unsafe."


@pytest.mark.parametrize(
    "source",
    [
        f"A post has been widely shared. {DAM} That is what the post says, and it is false. It has been removed.",
        f"Five hoaxes that we debunked this year:\n\n1. {DAM}\n\n2. The mayor owns a yacht.",
        f"{DAM} The mayor owns a yacht. Buses will be free. Tolls will double. None of these is true.",
        f"FALSE: {DAM}",
    ],
)
def test_a_debunked_statement_supports_nothing(ingest, check, source):
    ingest({"post.txt": source})
    claim = check(DAM)
    assert claim.latest_run.label != "SUPPORTS"
    assert "SUPPORTS" not in [item.stance for item in shown_evidence(claim)]


def test_it_is_not_set_aside_where_another_source_asserts_it(ingest, check):
    ingest({"post.txt": f"{DAM} This is false.", "report.txt": "Engineers have found Orla Dam to be unsafe."})
    assert "denied" not in [reason["cause"] for reason in check(DAM).latest_run.reasons]


@pytest.mark.parametrize(
    "after", ["It is false that it leaks.", "That is not true of Tane Dam.", "It has a false wall.", "Myth: it leaks."]
)
def test_a_denial_of_something_else_is_none(after):
    assert denial([Sentence(1, "", "", line, text) for line, text in enumerate([DAM, after])], 0) is None


def test_many_sources_that_agree_do_not_hide_the_one_that_does_not(ingest, check):
    agreeing = [
        "Crime in Selford fell in 2025.",
        "Crime in Selford fell in 2025, the council said.",
        "Selford saw crime fall in 2025.",
        "In 2025 crime in Selford dropped.",
        "Crime in Selford was down in 2025.",
        "Crime fell in Selford in 2025 by 3 percent.",
    ]
    files = {f"{name}.txt": text for name, text in zip("abcdef", agreeing, strict=True)}
    ingest(files | {"uni.txt": "Recorded offences rose by 12 percent across Selford during 2025."})
    claim = check("Crime in Selford fell in 2025.")
    assert claim.latest_run.conflicting
    assert "rose by 12 percent" in str(claim.latest_run.summary.paragraphs)

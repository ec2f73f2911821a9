"""What a model writes is kept only if its citation entails it."""

import pytest

from factdesk.checks import engine
from ml.labels import Label
from ml.pages import Sentence
from ml.summarization.grounding import grounded
from ml.summarization.perceiver.examples import Example
from tests.summarizers import tiny_summarizer

TEXTS = [
    "The River Orla rises in the Tane hills.",
    "The River Orla is 84 kilometres long.",
    "A leaflet alleges that the mayor poisoned the River Orla.",
]
SOURCES = [Sentence(1, "orla", "", line, text) for line, text in enumerate(TEXTS)]


@pytest.mark.parametrize(
    ("written", "cited"),
    [
        ("The River Orla is a river with a length of 84 kilometres.", [[1]]),
        ("The River Orla, which rises in the Tane hills, is 84 kilometres long.", [[0, 1]]),
        ("The River Orla is 48 kilometres long.", []),
        ("The River Orla rises in the Tane hills of Wales.", []),
        ("The River Orla is the finest river for salmon.", []),
        ("The mayor poisoned the River Orla.", []),
        (f"{TEXTS[1]} {TEXTS[1]} It is frozen.", [[1]]),
    ],
)
def test_a_written_sentence_is_cited_or_dropped(written, cited):
    assert [sorted(s.line for s in line.cites) for line in grounded(engine.checker(), written, SOURCES)] == cited


def test_a_checkpoint_can_be_selected_and_is_held_to_the_same_check(
    settings, tmp_path, check, api, journalist, request
):
    written = "Ines Farrow plays the cello. Ines Farrow lives in Peru."
    example = Example("Ines Farrow is a cellist.", ("Ines Farrow is a Canadian cellist.",), (), written, Label.SUPPORTS)
    settings.SUMMARIZER = str(tiny_summarizer(tmp_path, [example]))
    engine.summarizer.cache_clear()
    request.addfinalizer(engine.summarizer.cache_clear)
    assert engine.summarizer().writer.write(example.claim, example.documents) == written

    def summary(claim):
        return api(journalist).get(f"/api/claims/{check(claim).pk}/").json()["summary"]

    kept = summary(example.claim)
    assert kept["text"] == "In favour, from “Ines Farrow”: Ines Farrow plays the cello.[1]"
    assert (kept["citations"][0]["quote"], kept["writer"][:16]) == (example.documents[0], "MetaSumPerceiver")
    quoted = summary("The River Orla is 84 kilometres long.")
    assert ("84 kilometres" in quoted["text"], "Farrow" in quoted["text"], quoted["writer"]) == (True, False, "")

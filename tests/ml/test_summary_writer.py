"""A trained summariser, loaded from its folder."""

import shutil

import pytest
import torch
from PIL import Image
from transformers import AutoTokenizer

from ml.runtime.spec import ModelError
from ml.summarization.perceiver.examples import Example
from ml.summarization.perceiver.writer import Writer
from tests.summarizers import EXAMPLES, PIER, tiny_summarizer


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny_summarizer(tmp_path_factory.mktemp("tiny"))


def test_it_writes_what_it_learnt_and_is_known_by_its_weights(folder, tmp_path):
    writer = Writer(folder)
    assert writer.write(EXAMPLES[0].claim, EXAMPLES[0].documents) == PIER
    assert writer.write(EXAMPLES[0].claim, ["", " \n"]) == ""
    assert Writer(shutil.copytree(folder, tmp_path / "summarizer")).version == writer.version
    assert Writer(tiny_summarizer(tmp_path / "other", steps=1)).version != writer.version


def test_it_learns_a_fact_that_only_the_picture_holds(tmp_path):
    colours = {"red": (220, 20, 20), "blue": (20, 20, 220)}
    examples = []
    for name, colour in colours.items():
        Image.new("RGB", (40, 40), colour).save(tmp_path / f"{name}.png")
        examples.append(Example("The flag is red.", ("A flag.",), (tmp_path / f"{name}.png",), f"It is {name}."))
    writer = Writer(tiny_summarizer(tmp_path, examples))
    for name in colours:
        unseen = Image.new("RGBA", (90, 90), tuple(value + 10 for value in colours[name]))
        assert writer.write("The flag is red.", ["A flag."], [unseen] * 11) == f"It is {name}."
    odd = [Image.new("I;16", (1, 1)), Image.new("CMYK", (5000, 2)), Image.new("LA", (3, 70))]
    # As if it had been trained on nothing but shades of blue.
    blues = writer.vision([Image.new("RGB", (9, 9), (20, 20, shade)) for shade in (200, 240)])
    writer.model.bridge.images.standardise(torch.stack(blues))
    assert len(writer.familiar([Image.new("RGB", (9, 9), colours["blue"]), *odd])) == 1
    assert writer.write("The flag is red.", [], odd) == ""


def test_a_letter_that_t5_cannot_write_loses_only_its_accent(folder):
    writer = Writer(folder)
    assert writer.spelt("Raúl Skarsgård") == "Raúl Skarsgård"
    writer.model.tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    assert writer.spelt("Raúl Skarsgård's café") == "Raul Skarsgard's café"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "is not a folder"),
        (lambda copy: (copy / "summarizer.json").unlink(), "has no summarizer.json"),
        (lambda copy: (copy / "summarizer.json").write_text('{"format": 0}'), "another version"),
        (lambda copy: shutil.rmtree(copy / "text"), "its text is missing"),
        (lambda copy: (copy / "perceiver.safetensors").write_text("cut"), "Could not load .* as a summariser"),
        (lambda copy: (copy / "text/model.safetensors").write_text("cut"), "Could not load .*text"),
    ],
)
def test_a_folder_that_is_no_summariser_is_refused(folder, tmp_path, damage, message):
    damage(shutil.copytree(folder, tmp_path / "copy"))
    with pytest.raises(ModelError, match=message):
        Writer(tmp_path / "copy")

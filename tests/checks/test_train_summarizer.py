"""Real training of a tiny BART and DINOv2, rewarded by the real verifier."""

import json

import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from factdesk.checks.training_data import for_summarizer
from ml.labels import Label
from ml.runtime.spec import ModelError
from ml.summarization.perceiver import steps, storage
from ml.summarization.perceiver.examples import Example
from ml.summarization.perceiver.writer import Writer
from tests.summarizers import EXAMPLES, PIER, tiny_image_model, tiny_summarizer, tiny_text_model

ROW = {"claim": "Orla has no pier.", "documents": list(EXAMPLES[0].documents), "summary": PIER, "label": "REFUTES"}
NO_PPO = ["--perceiver-steps", 0, "--end-to-end-steps", 0]


@pytest.fixture
def write(tmp_path):
    def rows(*rows):
        (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return tmp_path / "rows.jsonl"

    return rows


@pytest.fixture
def train(tmp_path, write):
    for colour in ("red", "blue"):
        Image.new("RGB", (40, 40), colour).save(tmp_path / f"{colour}.png")
    write(ROW, ROW | {"images": ["red.png"]}, ROW | {"images": ["blue.png", "red.png"]})
    models = ["--model", tiny_text_model(tmp_path / "bart"), "--image-model", tiny_image_model(tmp_path / "dino")]
    supervised = ["--epochs", 20, "--batch", 2, "--learning-rate", 0.005, "--checkpoint-every", 2]
    ppo = ["--perceiver-steps", 3, "--end-to-end-steps", 3, "--ppo-batch", 2, "--samples", 2]

    def run(name, *options):
        output = ["--output", tmp_path / name]
        call_command("train_summarizer", tmp_path / "rows.jsonl", *output, *models, *supervised, *ppo, *options)
        return tmp_path / name

    return run


def moved(before, after):
    """The parts in which any weight differs."""
    parts = ["shared", "encoder.layers", "decoder.layers", "images", "projection", "perceiver", "critic"]
    old, new = dict(before.named_parameters()), dict(after.named_parameters())
    return {part for name in old if not old[name].equal(new[name]) for part in parts if f".{part}." in f".{name}"}


def test_each_stage_moves_its_own_weights_and_an_interrupted_run_ends_the_same(train, monkeypatch, tmp_path, capsys):
    whole = train("whole")
    assert "ppo-end-to-end: 3 steps, ending at reward" in capsys.readouterr().out
    first, second, third = (
        storage.load(whole / "stages" / n) for n in ("supervised", "ppo-perceiver", "ppo-end-to-end")
    )
    bridge = {"images", "projection", "perceiver", "critic"}
    assert moved(storage.open_text(str(tmp_path / "bart"))[0], first.text) == {"decoder.layers"}
    assert moved(first, second) == bridge
    assert moved(second, third) == bridge | {"encoder.layers", "decoder.layers"}
    # Both stages are measured against the supervised model, which is where only the first starts.
    divergences = [json.loads(path.read_text())[0]["kl"] for path in sorted(whole.glob("stages/ppo-*/history.json"))]
    assert divergences[0] != divergences[1] == 0

    descend, calls = steps.descend, []

    def interrupted(optimizer):
        descend(optimizer)
        calls.append(1)
        # In the fourth supervised step, and part of the way through each PPO stage's third.
        if len(calls) in (4, 32 + 10, 46 + 10):
            raise KeyboardInterrupt

    monkeypatch.setattr(steps, "descend", interrupted)
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            train("resumed")
    with pytest.raises(ModelError, match="has not finished"):
        Writer(tmp_path / "resumed")
    with pytest.raises(ModelError, match="other data or settings"):
        train("resumed", "--kl-penalty", 0.1)
    (tmp_path / "resumed/checkpoints/ppo-end-to-end.pt.partial").write_text("cut short")
    resumed = train("resumed")
    assert len(calls) == 60
    assert moved(third, storage.load(resumed)) == set()
    assert Writer(resumed).version.endswith(Writer(whole).version[-10:])
    with pytest.raises(ModelError, match="not empty"):
        train("resumed")


def test_ppo_teaches_it_to_prefer_the_sentence_that_settles_the_claim(train, write, tmp_path):
    settles = EXAMPLES[0]._replace(claim="There is a pier at Orla.")
    idle = settles._replace(summary="Orla has a park.")
    start = tiny_summarizer(tmp_path, [settles, idle, idle])
    assert Writer(start).write(idle.claim, idle.documents) == idle.summary
    with pytest.raises(ModelError, match="trained on no images"):
        train("other", "--model", start)
    write({"claim": settles.claim, "documents": settles.documents, "label": "SUPPORTS"})
    ppo = ["--perceiver-steps", 2, "--end-to-end-steps", 6, "--samples", 6, "--ppo-learning-rate", 0.0003]
    trained = train("trained", "--model", start, "--epochs", 0, *ppo)
    assert Writer(trained).write(idle.claim, idle.documents) == PIER


def test_it_stops_when_its_time_is_up_and_notices_a_changed_picture(train, tmp_path, capsys):
    train("model", *NO_PPO, "--minutes", 0)
    assert "Stopped at a checkpoint" in capsys.readouterr().out
    assert (tmp_path / "model/checkpoints/supervised.pt").exists()
    Image.new("RGB", (40, 40), "green").save(tmp_path / "red.png")
    with pytest.raises(ModelError, match="other data or settings"):
        train("model", *NO_PPO)


def test_rows_are_read_with_titles_pictures_and_fevers_tokens(write, tmp_path):
    titled = {"claim": "A  b.", "documents": [{"title": "T", "text": "One."}, ""], "images": "a.png", "summary": "S."}
    pair = {"claim": "Orla is old.", "label": "supports", "evidence_text": ["Orla -LRB- 1066 -RRB- is old ."]}
    assert for_summarizer(write(titled, pair), 0) == [
        Example("A b.", ("T\nOne.",), (tmp_path / "a.png",), "S.", None),
        Example("Orla is old.", ("Orla (1066) is old.",), (), "Orla (1066) is old.", Label.SUPPORTS),
    ]


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"claim": " "}, [], 'row 1: it needs a "claim"'),
        ({"label": "TRUE"}, [], "must be one of SUPPORTS"),
        ({"documents": [7]}, [], '"documents" must be texts'),
        ({"documents": []}, [], "no text and no image"),
        ({"summary": None, "label": None}, [], 'needs a "summary"'),
        ({"summary": None}, [], "--epochs 0"),
        ({"label": None}, [], "--perceiver-steps 0"),
        ({"images": ["gone.png"]}, [], "gone.png: No such file"),
        ({"images": ["rows.jsonl"]}, [], "Could not read the image .*rows.jsonl"),
        ({}, ["--epochs", 0, *NO_PPO], "nothing to do"),
        ({}, ["--samples", 1], "at least 2 samples"),
        ({}, ["--ppo-learning-rate", "nan"], "between 0 and 1"),
        ({}, ["--kl-penalty", -1], "0 or more"),
    ],
)
def test_bad_data_and_settings_are_refused_before_anything_is_written(train, write, changes, options, message):
    source = write(ROW | changes)
    with pytest.raises((CommandError, ModelError), match=message):
        train("model", *options)
    assert not (source.parent / "model").exists()


def test_backbones_of_the_wrong_kind_are_refused(train, tmp_path):
    with pytest.raises(ModelError, match="as a sequence-to-sequence model"):
        train("model", "--model", tmp_path / "dino")
    with pytest.raises(ModelError, match="as an image model"):
        train("model", "--image-model", tmp_path / "bart")

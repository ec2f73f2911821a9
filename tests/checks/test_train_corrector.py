"""Real training of the real T5, for a few steps."""

import json

import pytest
from django.core.management import CommandError, call_command
from safetensors.torch import load_file
from transformers import Trainer

from factdesk.checks.correcting import decide_correction
from factdesk.checks.training_data import from_desk
from ml.correction.filling import fill
from ml.runtime.model import Model
from ml.runtime.spec import ModelError, ModelSpec


@pytest.fixture
def train(db, tmp_path):
    rows = [
        {"claim": f"Town {n} has a pier.", "label": label, "evidence_text": [f"Town {n} -LRB- east -RRB- has a pier ."]}
        for n in range(8)
        for label in ("SUPPORTS", "REFUTES")
    ]
    (tmp_path / "claims.jsonl").write_text("\n".join(map(json.dumps, rows)))

    def run(name, *options):
        small = ["--batch", 2, "--checkpoint-every", 2]
        call_command("train_corrector", tmp_path / "claims.jsonl", "--output", tmp_path / name, *small, *options)
        return tmp_path / name

    return run


def test_an_interrupted_run_carries_on_to_the_same_model_which_can_fill(train, monkeypatch, tmp_path, capsys):
    whole = train("whole")
    assert "Training on 8 examples" in capsys.readouterr().out
    step, steps = Trainer.training_step, []

    def interrupted(trainer, *arguments):
        steps.append(trainer.state.global_step)
        if len(steps) == 4:
            raise KeyboardInterrupt
        return step(trainer, *arguments)

    monkeypatch.setattr(Trainer, "training_step", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train("resumed")
    with pytest.raises(ModelError, match="other data or settings"):
        train("resumed", "--seed", 1)
    resumed = train("resumed")
    assert steps == [0, 1, 2, 3, 2, 3]
    weights = [load_file(folder / "model.safetensors") for folder in (whole, resumed)]
    assert all(weights[0][name].allclose(weights[1][name], atol=1e-6) for name in weights[0])
    with pytest.raises(ModelError, match="not empty"):
        train("resumed")

    filler = Model(ModelSpec(str(resumed), "filler", tmp_path / "store"))
    assert fill(filler, "Orla is in Peru.", [(11, 15)], "Orla is a town in Wales.")[0].text == "Wales"


def test_the_desks_standing_corrections_are_used_but_never_confidential_ones(check, journalist):
    for text, details in [("Mexican", {}), ("Peruvian", {"restricted": True}), ("Cuban", {})]:
        claim = check(f"Ines Farrow is a {text} cellist.", **details)
        decide_correction(claim, journalist, "accepted")
    decide_correction(claim, journalist, "rejected")
    [(source, target)] = from_desk()
    assert source.endswith("Ines Farrow is a <extra_id_0> cellist.")
    assert target == "<extra_id_0> Canadian<extra_id_1>"


@pytest.mark.parametrize(
    ("content", "message"), [("", "nothing to learn from"), ('{"claim": "A b."}', "row 1: it needs")]
)
def test_useless_data_is_refused_before_anything_is_written(train, tmp_path, content, message):
    (tmp_path / "claims.jsonl").write_text(content)
    with pytest.raises(CommandError, match=message):
        train("model")
    assert not (tmp_path / "model").exists()

"""Real models: each converted form against the library that publishes it."""

import numpy as np
import pytest
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from factdesk.common.model_specs import embedder_spec, ranker_spec, verifier_specs
from ml.runtime.encoder import Encoder, streamline
from ml.runtime.int8 import Quantised
from ml.runtime.model import Model, load_model
from ml.runtime.networks import load_network
from ml.runtime.spec import ModelError, ModelSpec
from ml.runtime.torch_engine import TorchEngine
from ml.verification.verifier import label_columns

PAIRS = [
    ("The ferry sails at noon on weekdays.", "The ferry sails in the middle of the day."),
    ("The ferry sails at noon on weekdays, and is laid up for the whole of January.", "There is no ferry."),
    ("Copper is a metal.", "Lena likes jazz."),
]


@pytest.fixture(scope="module")
def local_ranker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my ranker")
    load_network(ranker_spec().source, "classifier").save(folder)
    return str(folder)


def reference(source):
    model = CrossEncoder(source, device="cpu", model_kwargs={"dtype": torch.float32})
    return model.predict(PAIRS, activation_fn=torch.nn.Identity()).reshape(len(PAIRS), -1)


@pytest.mark.parametrize("spec", [ranker_spec(), *verifier_specs()], ids=["ranker", "verifier", "second verifier"])
def test_the_tuned_classifiers_agree_with_the_originals(spec):
    model = load_model(spec)
    assert model.manifest.engine in {"onnx-int8", "torch-cuda-fp16"}
    assert model(PAIRS) == pytest.approx(reference(spec.source), abs=0.6)


def test_the_tuned_embedder_agrees_with_the_original():
    texts = [text for text, _ in PAIRS]
    expected = SentenceTransformer(embedder_spec().source, device="cpu").encode(texts, normalize_embeddings=True)
    assert (load_model(embedder_spec())(texts) * expected).sum(axis=1).min() > 0.98


@pytest.mark.parametrize("spec", [verifier_specs()[0], ranker_spec(), embedder_spec()], ids=["DeBERTa", "BERT", "mean"])
def test_the_rewritten_encoder_is_the_same_function_at_any_length(spec):
    network = load_network(spec.source, spec.kind)
    generator = torch.Generator().manual_seed(0)
    inputs = [torch.randint(5, 20_000, (1, length), generator=generator) for length in (3, 130, 512)]
    with torch.no_grad():
        expected = [network(ids, ids * 0) for ids in inputs]
        streamline(network, first_only=spec.kind == "classifier")
        assert any(isinstance(module, Encoder) for module in network.modules())
        for ids, logits in zip(inputs, expected, strict=True):
            assert network(ids, ids * 0).numpy() == pytest.approx(logits.numpy(), abs=1e-3)


def test_the_batched_engine_pads_and_restores_the_order(local_ranker):
    engine, model = TorchEngine(load_network(local_ranker, "classifier"), "cpu"), load_model(ranker_spec())
    outputs = engine([model.encode(pair) for pair in PAIRS * 40])
    assert outputs == pytest.approx(np.tile(reference(local_ranker), (40, 1)), abs=1e-3)


def test_a_model_that_int8_spoils_falls_back_to_full_precision(local_ranker, tmp_path, monkeypatch):
    monkeypatch.setattr("ml.runtime.prepare.has_gpu", lambda: False)
    monkeypatch.setattr(Quantised, "forward", lambda self, states: -states @ self.weight.float())
    model = Model(ModelSpec(local_ranker, "classifier", tmp_path))
    assert model.manifest.engine == "onnx-fp32"
    assert model(PAIRS) == pytest.approx(reference(local_ranker), abs=1e-3)


def test_a_model_that_cannot_be_exported_runs_in_torch(local_ranker, tmp_path, monkeypatch):
    monkeypatch.setattr("ml.runtime.prepare.has_gpu", lambda: False)
    monkeypatch.delattr(torch.onnx, "export")
    model = Model(ModelSpec(local_ranker, "classifier", tmp_path))
    assert model.manifest.engine == "torch-fp32"
    assert model(PAIRS) == pytest.approx(reference(local_ranker), abs=1e-3)


def test_a_model_with_no_trained_head_is_refused(tmp_path):
    with pytest.raises(ModelError, match="no trained classification layer"):
        Model(ModelSpec(embedder_spec().source, "classifier", tmp_path))


def test_label_order_is_read_from_the_checkpoint():
    assert label_columns(["entailment", "neutral", "contradiction"]) == [0, 2, 1]
    assert label_columns(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]) == [2, 0, 1]
    assert label_columns(["NOT ENOUGH INFO", "REFUTES", "SUPPORTS"]) == [2, 1, 0]
    with pytest.raises(ModelError, match="not NEGATIVE, POSITIVE"):
        label_columns(["NEGATIVE", "POSITIVE"])

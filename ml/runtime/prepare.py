"""Fetch a model once, convert it to the quickest form that still agrees with it, and keep that."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from filelock import FileLock
from huggingface_hub import try_to_load_from_cache
from tokenizers import Encoding, Tokenizer

from ml.runtime.export import export
from ml.runtime.model import TOKENIZER, open_engine
from ml.runtime.networks import Network, load_network
from ml.runtime.picture_networks import PictureNetwork, write_graphs
from ml.runtime.probes import PROBES
from ml.runtime.spec import PICTURE_KINDS, Engine, Manifest, ModelError, ModelSpec, has_gpu
from ml.runtime.torch_engine import TorchEngine

logger = logging.getLogger(__name__)

# The default models come out below 0.1; one that int8 has destroyed comes out near 1.
MAX_ERROR = 0.25


def prepare(spec: ModelSpec) -> None:
    """The folder appears whole or not at all, however many processes ask at once."""
    spec.store.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{spec.folder}.lock"):
        if spec.is_prepared:
            return
        logger.info("Fetching %s", spec.source)
        try:
            network = (PictureNetwork if spec.kind in PICTURE_KINDS else load_network)(spec.source, spec.kind)
        except Exception as error:  # The hub client and the loaders share no base class.
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(f"Could not fetch the model {spec.source}: {cause}") from error
        logger.info("Tuning it for this machine (once only)")
        draft = Path(f"{spec.folder}.draft")
        if isinstance(network, PictureNetwork):
            convert_for_pictures(spec, network, draft)
        else:
            convert(spec, network, draft)
        draft.rename(spec.folder)


def convert(spec: ModelSpec, network: Network, folder: Path) -> None:
    tokenizer = Tokenizer.from_str(network.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.enable_truncation(network.max_tokens)
    probes = tokenizer.encode_batch(PROBES[spec.kind])
    expected = TorchEngine(network, "cpu")(probes)
    engines: list[Engine] = ["onnx-int8", "onnx-fp32", "torch-fp32"]
    for engine in ["torch-cuda-fp16", *engines] if has_gpu() else engines:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            write(network, engine, probes, folder)
            error = relative_error(open_engine(folder, spec.kind, engine)(probes), expected)
        except Exception as failure:  # An unusual architecture can fail anywhere in the exporter.
            logger.warning("%s does not run as %s: %s", spec.source, engine, str(failure)[:200])
            continue
        if error <= MAX_ERROR:
            tokenizer.save(str(folder / TOKENIZER))
            Manifest(spec.identity, revision(spec), engine, network.labels, network.max_tokens, error).save(folder)
            return
        logger.warning("%s as %s strays from the original (error %.2f)", spec.source, engine, error)
    raise ModelError(f"Could not prepare the model {spec.source}: see the lines above.")


def convert_for_pictures(spec: ModelSpec, network: PictureNetwork, folder: Path) -> None:
    """These run on the CPU even where there is a GPU: OCR takes longer than they do."""
    engines: list[Engine] = ["onnx-int8", "onnx-fp32"]
    for engine in engines:
        try:
            error = max(relative_error(*answers) for answers in write_graphs(network, engine, folder))
        except Exception as failure:  # As above.
            logger.warning("%s does not run as %s: %s", spec.source, engine, str(failure)[:200])
            continue
        if error <= MAX_ERROR:
            Manifest(spec.identity, revision(spec), engine, network.labels, network.max_tokens, error).save(folder)
            return
    raise ModelError(f"Could not prepare the model {spec.source}: no converted form agrees with the original.")


def write(network: Network, engine: Engine, probes: Sequence[Encoding], folder: Path) -> None:
    if engine.startswith("onnx"):
        export(network, probes[0], folder, int8=engine == "onnx-int8")
    else:
        network.save(folder)


def revision(spec: ModelSpec) -> str:
    """The hub commit that was fetched, which names the folder that it is cached in."""
    cached = None if Path(spec.source).is_dir() else try_to_load_from_cache(spec.source, "config.json")
    return Path(cached).parent.name if isinstance(cached, str) else ""


def relative_error(outputs: np.ndarray, expected: np.ndarray) -> float:
    """0 for a perfect copy, and 1 for a model that gives the average answer to everything."""
    return float(np.linalg.norm(outputs - expected) / np.linalg.norm(expected - expected.mean(axis=0)))

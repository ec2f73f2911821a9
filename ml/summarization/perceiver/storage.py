"""A summariser's folder. It holds its backbones, so it loads with no network."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging

from ml.runtime.spec import ModelError
from ml.summarization.perceiver.model import Shape, Summarizer
from ml.summarization.perceiver.vision import Vision

FORMAT = 1
MANIFEST, BRIDGE, TEXT, VISION = "summarizer.json", "perceiver.safetensors", "text", "vision"
CHECKPOINTS = "checkpoints"


@contextmanager
def loading(source: str, kind: str) -> Iterator[None]:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # A damaged or unsuitable model can fail in any way.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelError(f"Could not load {source} as {kind}: {reason}") from error


def open_text(source: str) -> tuple[Any, Any]:
    with loading(source, "a sequence-to-sequence model"):
        return AutoModelForSeq2SeqLM.from_pretrained(source, dtype=torch.float32), AutoTokenizer.from_pretrained(source)


def open_vision(source: str) -> Vision:
    with loading(source, "an image model"):
        return Vision(source)


def save(model: Summarizer, vision: Vision | None, folder: Path) -> None:
    model.text.save_pretrained(folder / TEXT)
    model.tokenizer.save_pretrained(folder / TEXT)
    if vision:
        vision.save(folder / VISION)
    save_file(model.bridge.state_dict(), folder / BRIDGE)
    manifest = {"format": FORMAT, "shape": asdict(model.shape), "images": vision.shape if vision else None}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2))


def load(folder: Path) -> Summarizer:
    if not (folder / MANIFEST).is_file():
        if (folder / CHECKPOINTS).is_dir():
            raise ModelError(f"The training in {folder} has not finished. Run the same command again to carry on.")
        problem = f"has no {MANIFEST}" if folder.is_dir() else "is not a folder"
        raise ModelError(f"{folder} {problem}. A summariser is a folder that train_summarizer has written.")
    with loading(str(folder), "a summariser"):
        manifest = json.loads((folder / MANIFEST).read_text())
        if manifest["format"] != FORMAT:
            raise ValueError("another version of FactDesk trained it")
        for part in (BRIDGE, TEXT, *([VISION] if manifest["images"] else [])):
            # A folder that is missing would be taken for a name on the hub.
            if not (folder / part).exists():
                raise ValueError(f"its {part} is missing")
        model = Summarizer(*open_text(str(folder / TEXT)), Shape(**manifest["shape"]), manifest["images"])
        model.bridge.load_state_dict(load_file(folder / BRIDGE))
    return model


def load_vision(folder: Path) -> Vision | None:
    """A summariser that was trained on no images has none."""
    return open_vision(str(folder / VISION)) if (folder / VISION).is_dir() else None


def fingerprint(folder: Path) -> str:
    """Every stage of training changes the Perceiver, so its weights stand for the whole."""
    return hashlib.sha256((folder / BRIDGE).read_bytes()).hexdigest()[:10]

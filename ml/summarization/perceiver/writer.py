"""A trained summariser, ready to write."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock

import torch
from PIL import Image

from ml.summarization.perceiver import storage
from ml.summarization.perceiver.decoding import as_text, generate


class Writer:
    """What it writes is unchecked, and can be wrong. One that was trained on no images ignores them."""

    def __init__(self, folder: Path) -> None:
        self.model = storage.load(folder)
        self.vision = storage.load_vision(folder)
        self.version = f"MetaSumPerceiver {folder.resolve().name}@{storage.fingerprint(folder)}"
        # A fast tokenizer cannot change its truncation while another thread is using it.
        self.lock = Lock()

    def write(self, claim: str, documents: Sequence[str], images: Sequence[Image.Image] = ()) -> str:
        with self.lock, torch.no_grad():
            inputs = self.model.prepare(claim, documents, self.vision(images) if self.vision else ())
            # With nothing to read, it could only repeat the claim.
            if not (inputs.chunks or inputs.pictures):
                return ""
            return as_text(self.model, generate(self.model, self.model([inputs])))[0]

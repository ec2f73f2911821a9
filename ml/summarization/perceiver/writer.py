"""A trained summariser, ready to write."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock

import torch
from PIL import Image

from ml.retrieval.terms import words
from ml.summarization.perceiver import storage
from ml.summarization.perceiver.decoding import as_text, generate

# A picture unlike any that it was trained on turns the whole summary to nonsense. Trained on charts, it puts
# other charts at up to 1.3, and photographs and screenshots at 1.9 or more.
STRANGEST = 1.6


class Writer:
    """What it writes is unchecked, and can be wrong. It ignores images of a kind that it was not trained on."""

    def __init__(self, folder: Path) -> None:
        self.model = storage.load(folder)
        self.vision = storage.load_vision(folder)
        self.version = f"MetaSumPerceiver {folder.resolve().name}@{storage.fingerprint(folder)}"
        # A fast tokenizer cannot change its truncation while another thread is using it.
        self.lock = Lock()

    def write(self, claim: str, documents: Sequence[str], images: Sequence[Image.Image] = ()) -> str:
        with self.lock, torch.no_grad():
            inputs = self.model.prepare(self.spelt(claim), [*map(self.spelt, documents)], self.familiar(images))
            # With nothing to read, it could only repeat the claim.
            if not (inputs.chunks or inputs.pictures):
                return ""
            return as_text(self.model, generate(self.model, self.model([inputs])))[0]

    def familiar(self, images: Sequence[Image.Image]) -> list[torch.Tensor]:
        attention = self.model.bridge.images
        if not (self.vision and attention):
            return []
        return [picture for picture in self.vision(images) if attention.strangeness(picture) <= STRANGEST]

    def spelt(self, text: str) -> str:
        """T5 has no token for many accented letters. "Raul" is a better try at "Raúl" than "Ral"."""
        tokenizer, letters = self.model.tokenizer, {c for c in set(text) if c.isalpha() and not c.isascii()}
        unknown = [c for c in letters if tokenizer.unk_token_id in tokenizer(c).input_ids]
        return text.translate({ord(letter): "".join(words(letter)) for letter in unknown})

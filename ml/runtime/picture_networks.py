"""Networks that look at pictures, and their conversion to ONNX."""

import copy
import json
import shutil
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from sklearn.datasets import load_sample_images
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoModelForImageClassification, AutoTokenizer
from transformers.image_processing_base import ImageProcessingMixin
from transformers.utils import logging

from ml.runtime.int8 import shrink
from ml.runtime.model import TOKENIZER
from ml.runtime.picture_model import FRAMING, PICTURE_GRAPH, TEXT_GRAPH, Framing, open_graph
from ml.runtime.probes import PROBES
from ml.runtime.spec import Engine, Kind

# What vision transformers are trained on, unless their configuration says otherwise.
USUAL_SIDE = 224


class PictureNetwork(nn.Module):
    """Pixels in; logits from a labeller, and a vector of unit length from the others."""

    def __init__(self, source: str, kind: Kind) -> None:
        super().__init__()
        logging.set_verbosity_error()
        loader = AutoModelForImageClassification if kind == "labeller" else AutoModel
        self.model, report = loader.from_pretrained(
            source, dtype=torch.float32, attn_implementation="eager", output_loading_info=True
        )
        if kind == "labeller" and report["missing_keys"]:
            raise ValueError("it has no trained classification layer")
        if kind == "clip" and not hasattr(self.model, "get_text_features"):
            raise ValueError("it does not embed both text and images")
        config = self.model.config
        self.kind = kind
        self.labels = [config.id2label[i] for i in range(config.num_labels)] if kind == "labeller" else []
        self.max_tokens = config.text_config.max_position_embeddings if kind == "clip" else 0
        self.tokenizer: Any = AutoTokenizer.from_pretrained(source) if kind == "clip" else None
        self.framing = framing_of(source)
        self.eval()

    def forward(self, given: Tensor) -> Tensor:
        """A CLIP-style model also takes token ids."""
        if self.kind == "labeller":
            return self.model(pixel_values=given).logits
        if self.kind == "viewer":
            vector = self.model(pixel_values=given).last_hidden_state[:, 0]
        elif given.is_floating_point():
            vector = self.model.get_image_features(pixel_values=given).pooler_output
        else:
            vector = self.model.get_text_features(input_ids=given).pooler_output
        return nn.functional.normalize(vector, dim=-1)


def framing_of(source: str) -> Framing:
    """From the settings alone: Transformers' own image processors need torchvision."""
    settings, _ = ImageProcessingMixin.get_image_processor_dict(source)
    size = settings.get("crop_size") or settings.get("size") or USUAL_SIDE
    side = size if isinstance(size, int) else min(size.values())
    return Framing(side, settings.get("image_mean", [0.5] * 3), settings.get("image_std", [0.5] * 3))


def probe_pictures() -> list[Image.Image]:
    photographs = [Image.fromarray(pixels) for pixels in load_sample_images().images]
    parts = [(0, 0, 640, 427), (0, 100, 330, 427), (300, 0, 640, 300)]
    return [photograph.crop(part) for photograph in photographs for part in parts]


@torch.no_grad()
def write_graphs(original: PictureNetwork, engine: Engine, folder: Path) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each graph, its answers to some probes and the original's."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / FRAMING).write_text(json.dumps(original.framing._asdict()))
    probes = {PICTURE_GRAPH: [original.framing.pixels(picture) for picture in probe_pictures()]}
    if original.tokenizer:
        tokenizer = Tokenizer.from_str(original.tokenizer.backend_tokenizer.to_str())
        tokenizer.enable_truncation(original.max_tokens)
        # SigLIP is trained on text padded to its full length, and CLIP ignores what follows the end.
        tokenizer.enable_padding(length=original.max_tokens, pad_id=original.tokenizer.pad_token_id)
        tokenizer.save(str(folder / TOKENIZER))
        probes[TEXT_GRAPH] = [np.array([text.ids]) for text in tokenizer.encode_batch(PROBES["embedder"][::4])]
    # Layers are swapped in a copy, which shares the weights.
    network = copy.deepcopy(original, {id(weight): weight for weight in original.parameters()})
    if engine == "onnx-int8":
        shrink(network, 0)
    answers = []
    for name, inputs in probes.items():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            options: dict[str, Any] = {"opset_version": 20, "custom_opsets": {"com.microsoft": 1}, "dynamo": False}
            torch.onnx.export(network, (torch.from_numpy(inputs[0]),), folder / name, **options)
        graph = open_graph(folder / name)
        expected = original(torch.from_numpy(np.concatenate(inputs))).numpy()
        answers.append((np.stack([graph(one) for one in inputs]), expected))
    return answers

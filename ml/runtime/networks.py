"""The kinds of PyTorch network, behind one signature: token ids in, a row of floats out."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from ml.runtime.filler import Filler
from ml.runtime.spec import MAX_TOKENS, Kind


class Classifier(nn.Module):
    def __init__(self, source: str) -> None:
        super().__init__()
        # Some checkpoints are stored as fp16, which is several times slower on a CPU.
        self.model, report = AutoModelForSequenceClassification.from_pretrained(
            source, dtype=torch.float32, attn_implementation="eager", output_loading_info=True
        )
        if report["missing_keys"]:
            raise ValueError("it has no trained classification layer")
        self.tokenizer: Any = AutoTokenizer.from_pretrained(source)
        self.config: Any = self.model.config
        self.labels = [self.config.id2label[i] for i in range(self.config.num_labels)]
        self.max_tokens = min(self.tokenizer.model_max_length, MAX_TOKENS)

    def forward(self, ids: Tensor, types: Tensor, mask: Tensor | None = None) -> Tensor:
        segments = {"token_type_ids": types} if getattr(self.config, "type_vocab_size", 0) > 1 else {}
        return self.model(input_ids=ids, attention_mask=mask, **segments).logits

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


class Embedder(nn.Module):
    def __init__(self, source: str) -> None:
        from sentence_transformers import SentenceTransformer

        super().__init__()
        options = {"dtype": torch.float32, "attn_implementation": "eager"}
        self.model: Any = SentenceTransformer(source, device="cpu", model_kwargs=options)
        self.tokenizer: Any = self.model.tokenizer
        self.labels: list[str] = []
        self.max_tokens = min(self.model.max_seq_length, MAX_TOKENS)

    def forward(self, ids: Tensor, types: Tensor, mask: Tensor | None = None) -> Tensor:
        inputs = {"input_ids": ids, "attention_mask": torch.ones_like(ids) if mask is None else mask}
        return nn.functional.normalize(self.model(inputs)["sentence_embedding"], dim=-1)

    def save(self, folder: Path) -> None:
        self.model.save(str(folder), create_model_card=False)


Network = Classifier | Embedder | Filler
NETWORKS: dict[Kind, type[Network]] = {"classifier": Classifier, "embedder": Embedder, "filler": Filler}


def load_network(source: str, kind: Kind) -> Network:
    logging.set_verbosity_error()
    return NETWORKS[kind](source).eval()

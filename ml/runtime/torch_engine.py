"""The GPU path, in padded half-precision batches; on a CPU, the reference and the last resort."""

from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Encoding
from torch.nn.utils.rnn import pad_sequence

from ml.runtime.networks import Network

BATCH_TOKENS = {"cuda": 16_384, "cpu": 1_024}


class TorchEngine:
    def __init__(self, network: Network, device: str) -> None:
        self.network = network.to(device, torch.float16 if device == "cuda" else torch.float32)
        self.device = device

    def __call__(self, encodings: Sequence[Encoding]) -> np.ndarray:
        # Like lengths go together, to pad as little as possible.
        order = np.argsort([-len(encoding) for encoding in encodings], kind="stable")
        outputs, start = [], 0
        while start < len(order):
            size = max(1, BATCH_TOKENS[self.device] // len(encodings[order[start]]))
            outputs.append(self.run([encodings[i] for i in order[start : start + size]]))
            start += size
        return np.concatenate(outputs)[np.argsort(order)]

    @torch.inference_mode()
    def run(self, batch: Sequence[Encoding]) -> np.ndarray:
        def padded(rows: list[list[int]], filler: int = 0) -> torch.Tensor:
            tensors = [torch.tensor(row) for row in rows]
            return pad_sequence(tensors, batch_first=True, padding_value=filler).to(self.device)

        ids = padded([e.ids for e in batch], self.network.tokenizer.pad_token_id)
        types, mask = padded([e.type_ids for e in batch]), padded([e.attention_mask for e in batch])
        return self.network(ids, types, mask).float().cpu().numpy()

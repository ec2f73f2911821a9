"""The network: from a claim, documents and images to the few states that the decoder reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ml.summarization.perceiver.hardware import device, mixed_precision
from ml.summarization.perceiver.inputs import Inputs, prepare
from ml.summarization.perceiver.layers import Bridge

ENCODER_TOKENS = {"cuda": 16_384, "cpu": 1_024}
# Of a batch of chunks, the most that may be padding. A GPU would rather pad than be called again.
PADDING = {"cuda": 1.0, "cpu": 0.3}


@dataclass(frozen=True)
class Shape:
    """`latents` are those that start from the documents; `longest` is a summary's limit, in tokens."""

    latents: int = 128
    depth: int = 2
    longest: int = 160


class Padded(NamedTuple):
    values: Tensor
    mask: Tensor

    @classmethod
    def of(cls, rows: Sequence[Tensor]) -> Self:
        values = pad_sequence(list(rows), batch_first=True).to(device())
        lengths = torch.tensor([len(row) for row in rows], device=device())
        return cls(values, torch.arange(values.shape[1], device=device()) < lengths[:, None])

    def repeated(self, times: int) -> "Padded":
        return Padded(*(part.repeat_interleave(times, dim=0) for part in self))


class Summarizer(nn.Module):
    """`text` is a pretrained encoder and decoder. There is no dropout: PPO compares one pass with another."""

    def __init__(self, text: Any, tokenizer: Any, shape: Shape, image_shape: tuple[int, int] | None) -> None:
        super().__init__()
        self.text, self.tokenizer, self.shape = text, tokenizer, shape
        self.bridge = Bridge(text.config.hidden_size, shape.depth, image_shape)
        self.to(device()).eval()

    def prepare(self, claim: str, documents: Sequence[str], pictures: Sequence[Tensor] = ()) -> Inputs:
        return prepare(self.tokenizer, claim, documents, pictures, self.shape.latents)

    def forward(self, batch: Sequence[Inputs]) -> Padded:
        bridge, joined, latents = self.bridge, [], []
        with mixed_precision():
            states = iter(self.encode([tokens for inputs in batch for tokens in (inputs.claim, *inputs.chunks)]))
            for inputs in batch:
                claim = next(states)
                documents = torch.cat([claim[:0], *(next(states)[inputs.lead : -1] for _ in inputs.chunks)])
                if bridge.images and inputs.pictures:
                    claim = bridge.images(claim, torch.stack(list(inputs.pictures)).to(claim))
                # Equation 3.2.
                projected = bridge.projection(claim).float()
                joined.append(torch.cat([projected, documents]))
                latents.append(bridge.perceiver.start(projected, [documents[s.start : s.stop] for s in inputs.seeds]))
            start = Padded.of(latents)
            return Padded(bridge.perceiver(*start, *Padded.of(joined)) * bridge.scale, start.mask)

    def encode(self, sequences: Sequence[list[int]]) -> list[Tensor]:
        """Like lengths go together, and never so many that memory would depend on the number of documents."""
        groups: list[list[int]] = []
        for at in sorted(range(len(sequences)), key=lambda at: -len(sequences[at])):
            width = len(sequences[groups[-1][0]]) if groups else 0
            if not groups or (
                width * (len(groups[-1]) + 1) > ENCODER_TOKENS[device()]
                or len(sequences[at]) < width * (1 - PADDING[device()])
            ):
                groups.append([])
            groups[-1].append(at)
        found: dict[int, Tensor] = {}
        for group in groups:
            ids, mask = Padded.of([torch.tensor(sequences[at]) for at in group])
            states = self.text.get_encoder()(input_ids=ids, attention_mask=mask)[0].float() / self.bridge.scale
            found |= {at: row[: len(sequences[at])] for at, row in zip(group, states, strict=True)}
        return [found[at] for at in range(len(sequences))]

    @torch.no_grad()
    def measure_scale(self, claims: Sequence[str]) -> None:
        """Backbones' states differ tenfold in size, and one learning rate should suit them all."""
        self.bridge.scale *= torch.cat(self.encode([self.prepare(claim, ()).claim for claim in claims])).std()

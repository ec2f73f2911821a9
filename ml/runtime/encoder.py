"""The encoders of BERT and DeBERTa-v3, rewritten for export: one unpadded sequence, and no work that goes unused."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers.models.bert.modeling_bert import BertModel
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Model

from ml.runtime.int8 import EvenLinear
from ml.runtime.positions import Distances, Positions, Window, has_plain_positions, split

# A few neurons of a feed-forward layer have weights and outputs thousands of times the usual size.
LOUD_NEURONS = 32


def streamline(network: nn.Module, *, first_only: bool) -> None:
    """Other architectures stay as they are. `first_only` is for a classifier, which reads no other token's state."""
    for model in list(network.modules()):
        if isinstance(model, BertModel) or (isinstance(model, DebertaV2Model) and has_plain_positions(model.encoder)):
            with torch.no_grad():
                model.encoder = Encoder(model, first_only=first_only)


class Encoder(nn.Module):
    def __init__(self, model: Any, *, first_only: bool) -> None:
        super().__init__()
        original, is_relative = model.encoder, isinstance(model, DebertaV2Model)
        self.distances = Distances(original, model.config) if is_relative else None
        table = original.get_rel_embedding() if is_relative else None
        *inner, last = original.layer
        self.layers = nn.ModuleList([*(Layer(layer, table) for layer in inner), Layer(last, table, first_only)])

    def forward(self, embedded: Tensor, *_: Any, **__: Any) -> "Encoded":
        hidden = embedded[0]
        window = self.distances(hidden) if self.distances else None
        for layer in self.layers:
            hidden = layer(hidden, window)
        return Encoded(hidden[None])


class Encoded:
    """Stands in for the output object that the surrounding Transformers model unpacks."""

    hidden_states = attentions = cache = None

    def __init__(self, hidden: Tensor) -> None:
        self.last_hidden_state = hidden

    def __getitem__(self, _: int) -> list[Tensor]:
        return [self.last_hidden_state]


class Layer(nn.Module):
    def __init__(self, original: Any, table: Tensor | None, first_only: bool = False) -> None:
        super().__init__()
        own, output = original.attention.self, original.attention.output
        query, key, value = (getattr(own, name + "_proj" * (table is not None)) for name in ("query", "key", "value"))
        self.heads, self.first_only = own.num_attention_heads, first_only
        self.positions = None if table is None else Positions(query(table), key(table), self.heads)
        self.scale = ((3 if self.positions else 1) * own.attention_head_size) ** -0.5
        parts = (query, key, value)
        self.project = linear(nn.Linear, torch.cat([p.weight for p in parts]), torch.cat([p.bias for p in parts]))
        self.merge = linear(EvenLinear, output.dense.weight, output.dense.bias)
        self.feed_forward = FeedForward(original)
        self.norms = nn.ModuleList([output.LayerNorm, original.output.LayerNorm])

    def forward(self, hidden: Tensor, window: Window | None) -> Tensor:
        query, key, value = split(self.project(hidden), 3 * self.heads).split(self.heads)
        if self.first_only:
            hidden, query, window = hidden[:1], query[:, :1], window and window.of_first()
        scores = query @ key.transpose(1, 2) * self.scale
        if self.positions:
            scores = scores + self.positions(query, key, window, self.scale)
        attended = self.norms[0](self.merge((scores.softmax(-1) @ value).transpose(0, 1).flatten(1)) + hidden)
        return self.norms[1](self.feed_forward(attended) + attended)


class FeedForward(nn.Module):
    """Loud neurons are computed apart, in full precision: on one int8 scale with them, the rest round to nothing."""

    loud_up: Tensor
    loud_bias: Tensor
    loud_down: Tensor

    def __init__(self, layer: Any) -> None:
        super().__init__()
        up, down = layer.intermediate.dense, layer.output.dense
        sizes = down.weight.abs()
        order = (sizes / sizes.mean(1, keepdim=True)).amax(0).argsort(descending=True)
        loud, quiet = order[:LOUD_NEURONS], order[LOUD_NEURONS:]
        self.activate = layer.intermediate.intermediate_act_fn
        self.up = linear(nn.Linear, up.weight[quiet], up.bias[quiet])
        self.down = linear(EvenLinear, down.weight[:, quiet], down.bias)
        self.register_buffer("loud_up", up.weight[loud].T.contiguous())
        self.register_buffer("loud_bias", up.bias[loud])
        self.register_buffer("loud_down", down.weight[:, loud].T.contiguous())

    def forward(self, states: Tensor) -> Tensor:
        loud = self.activate(states @ self.loud_up + self.loud_bias) @ self.loud_down
        return self.down(self.activate(self.up(states))) + loud


def linear(kind: type[nn.Linear], weight: Tensor, bias: Tensor) -> nn.Linear:
    made = kind(weight.shape[1], weight.shape[0], device="meta")
    made.weight, made.bias = nn.Parameter(weight), nn.Parameter(bias)
    return made

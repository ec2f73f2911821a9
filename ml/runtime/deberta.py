"""DeBERTa's attention, rewritten for export: one unpadded sequence, position tables ready-made.

Transformers projects all 512 relative-position vectors in every layer of every call, and scores
each token against all of them. The projections do not depend on the input, and a short sequence
uses few of them.
"""

from typing import Any

import torch
from torch import Tensor, nn
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Encoder


def streamline(model: nn.Module) -> None:
    """Swap in the quicker encoder where the model is laid out like DeBERTa-v3."""
    deberta: Any = getattr(model, "deberta", None)
    if deberta is None or not isinstance(deberta.encoder, DebertaV2Encoder):
        return
    attention = deberta.encoder.layer[0].attention.self
    if (
        deberta.encoder.conv is None
        and attention.relative_attention
        and attention.share_att_key
        and set(attention.pos_att_type) == {"c2p", "p2c"}
    ):
        deberta.encoder = Encoder(deberta.encoder, deberta.config.max_position_embeddings)


class Encoder(nn.Module):
    rows: Tensor

    def __init__(self, original: Any, max_tokens: int) -> None:
        super().__init__()
        self.heads: int = original.layer[0].attention.self.num_attention_heads
        with torch.no_grad():
            positions = original.get_rel_embedding()
            buckets = original.get_rel_pos(torch.empty(1, max_tokens, 1))[0]
            self.layers = nn.ModuleList(Layer(layer, positions) for layer in original.layer)
        # rows[i, j] is the row of the position tables for token i looking at token j.
        self.register_buffer("rows", (buckets + len(positions) // 2).clamp(0, len(positions) - 1))

    def forward(self, embedded: Tensor, *_: Any, **__: Any) -> "Encoded":
        hidden = embedded[0]
        rows = self.rows[: hidden.shape[0], : hidden.shape[0]]
        used = slice(rows[0, -1], rows[-1, 0] + 1)
        rows = (rows - rows[0, -1]).expand(self.heads, -1, -1)
        for layer in self.layers[:-1]:
            hidden = layer(hidden, hidden, used, rows, rows.transpose(1, 2))
        # The classifier reads only the first token, so the last layer computes no other.
        first = rows[:, :1]
        return Encoded(self.layers[-1](hidden[:1], hidden, used, first, first.transpose(1, 2))[None])


class Encoded:
    """Stands in for the output object that the surrounding Transformers model unpacks."""

    hidden_states = attentions = None

    def __init__(self, hidden: Tensor) -> None:
        self.hidden = hidden

    def __getitem__(self, _: int) -> list[Tensor]:
        return [self.hidden]


class Layer(nn.Module):
    position_keys: Tensor
    position_queries: Tensor

    def __init__(self, original: Any, positions: Tensor) -> None:
        super().__init__()
        self.original = original
        attention = original.attention.self
        self.heads = attention.num_attention_heads
        self.scale = (3 * attention.attention_head_size) ** -0.5
        self.register_buffer("position_keys", self.split(attention.key_proj(positions)).contiguous())
        self.register_buffer("position_queries", self.split(attention.query_proj(positions)).contiguous())

    def split(self, states: Tensor) -> Tensor:
        return states.reshape(-1, self.heads, states.shape[-1] // self.heads).transpose(0, 1)

    def forward(self, asking: Tensor, hidden: Tensor, used: slice, rows: Tensor, columns: Tensor) -> Tensor:
        attention = self.original.attention
        query = self.split(attention.self.query_proj(asking))
        key = self.split(attention.self.key_proj(hidden))
        value = self.split(attention.self.value_proj(hidden))
        scores = (
            query @ key.transpose(1, 2)
            + (query @ self.position_keys[:, used].transpose(1, 2)).gather(2, rows)
            + (key @ self.position_queries[:, used].transpose(1, 2)).gather(2, columns).transpose(1, 2)
        )
        context = ((scores * self.scale).softmax(-1) @ value).transpose(0, 1).flatten(1)
        attended = attention.output(context, asking)
        return self.original.output(self.original.intermediate(attended), attended)

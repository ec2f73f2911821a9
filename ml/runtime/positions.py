"""DeBERTa's relative positions, with their tables ready-made.

Transformers projects all 512 position vectors in every layer of every call, and scores each token against all of
them. The projections do not depend on the input, and a short sequence uses few of them.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


def has_plain_positions(encoder: Any) -> bool:
    """As DeBERTa-v3 has them."""
    attention = encoder.layer[0].attention.self
    is_shared = attention.relative_attention and attention.share_att_key
    return encoder.conv is None and is_shared and set(attention.pos_att_type) == {"c2p", "p2c"}


def split(states: Tensor, heads: int) -> Tensor:
    return states.reshape(-1, heads, int(states.shape[-1]) // heads).transpose(0, 1)


class Window(NamedTuple):
    """The part of the tables that one sequence uses. `rows[h, i, j]` is the row for token i looking at token j."""

    used: slice
    rows: Tensor
    columns: Tensor

    def of_first(self) -> "Window":
        return Window(self.used, self.rows[:, :1], self.columns[:, :, :1])


class Distances(nn.Module):
    rows: Tensor

    def __init__(self, encoder: Any, config: Any) -> None:
        super().__init__()
        self.heads: int = config.num_attention_heads
        size = encoder.rel_embeddings.num_embeddings
        buckets = encoder.get_rel_pos(torch.empty(1, config.max_position_embeddings, 1))[0]
        self.register_buffer("rows", (buckets + size // 2).clamp(0, size - 1))

    def forward(self, hidden: Tensor) -> Window:
        rows = self.rows[: hidden.shape[0], : hidden.shape[0]]
        shifted = (rows - rows[0, -1]).expand(self.heads, -1, -1)
        return Window(slice(rows[0, -1], rows[-1, 0] + 1), shifted, shifted.transpose(1, 2))


class Positions(nn.Module):
    """One layer's scores of content against position, and of position against content."""

    queries: Tensor
    keys: Tensor

    def __init__(self, queries: Tensor, keys: Tensor, heads: int) -> None:
        super().__init__()
        self.register_buffer("queries", split(queries, heads).transpose(1, 2).contiguous())
        self.register_buffer("keys", split(keys, heads).transpose(1, 2).contiguous())

    def forward(self, query: Tensor, key: Tensor, window: Window, scale: float) -> Tensor:
        outward = (query @ self.keys[:, :, window.used] * scale).gather(2, window.rows)
        inward = (key @ self.queries[:, :, window.used] * scale).gather(2, window.columns)
        return outward + inward.transpose(1, 2)

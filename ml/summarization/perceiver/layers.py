"""The new layers, between the pretrained encoders and the pretrained decoder.

Each starts as the identity. Before any training the decoder is therefore given the encoder's own states,
which it can already read, and a few minutes of training are enough to be of use.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

HEADS = 4
# Sentences ranked lower than this share one embedding.
RANKS = 8
# Latents that start from no token, free to gather from all of them.
FREE_LATENTS = 8


def zeroed(layer: nn.Linear) -> nn.Linear:
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


class Attention(nn.Module):
    def __init__(self, width: int, source_width: int) -> None:
        super().__init__()
        inner = width // (2 * HEADS) * HEADS
        self.norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, inner)
        self.key, self.value = nn.Linear(source_width, inner), nn.Linear(source_width, inner)
        self.output = zeroed(nn.Linear(inner, width))

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
        """What to add to `states`. `mask` is true for the keys that are not padding."""
        parts = self.query(self.norm(states)), self.key(keys), self.value(values)
        query, key, value = (part.unflatten(-1, (HEADS, -1)).transpose(1, 2) for part in parts)
        mixed = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        return self.output(mixed.transpose(1, 2).flatten(2))


class ImageAttention(nn.Module):
    """Equation 3.1: the claim's tokens ask, and the tokens of all the images answer."""

    centre: Tensor
    spread: Tensor

    def __init__(self, width: int, tokens: int, image_width: int) -> None:
        super().__init__()
        self.attention = Attention(width, image_width)
        self.places = nn.Parameter(torch.randn(tokens, image_width))
        self.register_buffer("centre", torch.zeros(tokens, image_width))
        self.register_buffer("spread", torch.ones(()))

    def standardise(self, pictures: Tensor) -> None:
        """Pictures of one kind share most of their features, which would drown the little that differs."""
        self.centre.copy_(pictures.mean(0))
        self.spread.fill_(float((pictures - pictures.mean(0)).std()) or 1)

    def strangeness(self, picture: Tensor) -> float:
        """How far it lies from the pictures that were trained on, which themselves lie at about 1."""
        return float((picture.to(self.centre) - self.centre).square().mean().sqrt() / self.spread)

    def forward(self, claim: Tensor, pictures: Tensor) -> Tensor:
        values = (pictures - self.centre) / self.spread
        keys, values = (values + self.places).flatten(0, 1)[None], values.flatten(0, 1)[None]
        return claim + self.attention(claim[None], keys, values, keys.new_ones(keys.shape[:2], dtype=torch.bool))[0]


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.read, self.mix = Attention(width, width), Attention(width, width)
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.GELU(), zeroed(nn.Linear(width, width))
        )

    def forward(self, latents: Tensor, used: Tensor, inputs: Tensor, given: Tensor) -> Tensor:
        latents = latents + self.read(latents, inputs, inputs, given)
        latents = latents + self.mix(latents, latents, latents, used)
        return latents + self.feed(latents)


class Perceiver(nn.Module):
    """A bounded array of latents reads inputs of any length, at a cost in proportion to that length."""

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.free = nn.Parameter(0.1 * torch.randn(FREE_LATENTS, width))
        self.ranks = nn.Parameter(torch.zeros(RANKS + 1, width))
        self.blocks = nn.ModuleList(Block(width) for _ in range(depth))

    def start(self, claim: Tensor, sentences: list[Tensor]) -> Tensor:
        seeded = [states + self.ranks[min(rank, RANKS)] for rank, states in enumerate([claim, *sentences])]
        return torch.cat([self.free, *seeded])

    def forward(self, latents: Tensor, used: Tensor, inputs: Tensor, given: Tensor) -> Tensor:
        for block in self.blocks:
            latents = block(latents, used, inputs, given)
        return latents


class Bridge(nn.Module):
    """Everything that is not pretrained. It works on the encoder's states divided by `scale`, their usual size."""

    scale: Tensor

    def __init__(self, width: int, depth: int, image_shape: tuple[int, int] | None) -> None:
        super().__init__()
        self.images = ImageAttention(width, *image_shape) if image_shape else None
        self.projection = zeroed(nn.Linear(width, width))
        nn.init.eye_(self.projection.weight)
        self.perceiver = Perceiver(width, depth)
        # PPO's estimate of the reward still to come, from the decoder's state.
        self.critic = nn.Sequential(nn.LayerNorm(width, elementwise_affine=False), zeroed(nn.Linear(width, 1)))
        self.register_buffer("scale", torch.ones(()))

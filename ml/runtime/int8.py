"""Smaller stand-ins for a network's large layers, which export as ONNX Runtime's int8 operators.

Quantising before export, not after, keeps a large model's fp32 graph out of memory.
"""

from typing import Any

import torch
from torch import Tensor, nn

# Half of int8's range: full-range products overflow on processors without VNNI.
LIMIT = 64


class EvenLinear(nn.Linear):
    """Marks a layer whose input is of much the same size at every token."""


def shrink(network: nn.Module, outputs: int) -> None:
    """The few-column output layer costs nothing, so it keeps its precision."""
    for parent in list(network.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear) and child.out_features > outputs:
                setattr(parent, name, Quantised(child))
            elif type(child) is nn.Embedding and name == "word_embeddings":
                setattr(parent, name, HalfEmbedding(child))


class HalfEmbedding(nn.Module):
    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        self.weight = nn.Parameter(embedding.weight.half())

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.weight).float()


class Quantised(nn.Module):
    weight: Tensor
    steps: Tensor

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach().T
        self.register_buffer("steps", weight.abs().amax(0).clamp(min=1e-12) / LIMIT)
        self.register_buffer("weight", (weight / self.steps).round().to(torch.int8).contiguous())
        self.bias = linear.bias
        self.is_even = isinstance(linear, EvenLinear)

    def forward(self, states: Tensor) -> Tensor:
        if self.is_even:
            product = Product.apply(states, self.weight, self.steps)
        else:
            # ONNX Runtime picks one int8 scale for a whole input. A few tokens have activations a hundred times
            # larger than the rest, which would round every other token to nothing.
            scale = states.abs().amax(-1, keepdim=True) + 1e-9
            product = Product.apply(states / scale, self.weight, self.steps) * scale
        return product if self.bias is None else product + self.bias


class Product(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, states: Tensor, weight: Tensor, steps: Tensor) -> Tensor:
        return states @ (weight * steps)

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, steps: Any) -> Any:
        product = graph.op("com.microsoft::DynamicQuantizeMatMul", states, weight, steps)
        # The exporter cannot infer the shape of an operator that is not ONNX's own.
        return product.setType(states.type().with_sizes([None] * (states.type().dim() - 1) + steps.type().sizes()))

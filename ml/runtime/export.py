"""Writing a network as an ONNX graph for one unpadded sequence, in fp32 or int8."""

import copy
import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Encoding
from torch import Tensor, nn

from ml.runtime.deberta import streamline
from ml.runtime.networks import Network
from ml.runtime.onnx_engine import GRAPH


class RowScaled(nn.Module):
    """A linear layer that brings each token to the same scale first.

    ONNX Runtime picks one int8 scale for a whole input. A few tokens have activations a hundred
    times larger than the rest, which would round every other token to nothing.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight = nn.Parameter(linear.weight.T.contiguous())
        self.bias = linear.bias

    def forward(self, states: Tensor) -> Tensor:
        scale = states.abs().amax(-1, keepdim=True) + 1e-9
        product = ((states / scale) @ self.weight) * scale
        return product if self.bias is None else product + self.bias


def export(original: Network, example: Encoding, folder: Path, *, int8: bool) -> None:
    network = copy.deepcopy(original)
    streamline(network.model)
    if int8:
        for parent in list(network.modules()):
            for name, child in parent.named_children():
                # The few-column output layer costs nothing, so it keeps its precision.
                if isinstance(child, nn.Linear) and child.out_features > len(network.labels):
                    setattr(parent, name, RowScaled(child))
    with TemporaryDirectory(dir=folder) as scratch, warnings.catch_warnings():
        # The tracer warns of every branch on a shape; the comparison that follows export is the real test.
        warnings.simplefilter("ignore")
        traced = str(Path(scratch, GRAPH))
        torch.onnx.export(
            network,
            (torch.tensor([example.ids]), torch.tensor([example.type_ids])),
            traced,
            input_names=["ids", "types"],
            dynamic_axes={"ids": {1: "tokens"}, "types": {1: "tokens"}},
            opset_version=20,
            dynamo=False,
        )
        # Weights in a file of their own are memory-mapped, so workers share the vocabulary table.
        if int8:
            quantise(traced, folder / GRAPH)
        else:
            onnx.save(onnx.load(traced), folder / GRAPH, save_as_external_data=True, location="weights")


def quantise(source: str, target: Path) -> None:
    # The quantiser writes advice about pre-processing to the root logger.
    logging.disable(logging.WARNING)
    try:
        quantize_dynamic(
            source,
            target,
            op_types_to_quantize=["MatMul"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            # Full-range products overflow on processors without VNNI.
            reduce_range=True,
            use_external_data_format=True,
        )
    finally:
        logging.disable(logging.NOTSET)

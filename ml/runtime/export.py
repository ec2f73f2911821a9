"""Writing a network as an ONNX graph for one unpadded sequence, in fp32 or int8."""

import copy
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from tokenizers import Encoding

from ml.runtime.encoder import streamline
from ml.runtime.int8 import shrink
from ml.runtime.networks import Network
from ml.runtime.onnx_engine import GRAPH


def export(original: Network, example: Encoding, folder: Path, *, int8: bool) -> None:
    # Layers are swapped in a copy, which shares the weights.
    network = copy.deepcopy(original, {id(weight): weight for weight in original.parameters()})
    streamline(network, first_only=bool(network.labels))
    if int8:
        shrink(network, len(network.labels))
    with TemporaryDirectory(dir=folder) as scratch, warnings.catch_warnings(), torch.no_grad():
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
            custom_opsets={"com.microsoft": 1},
            dynamo=False,
        )
        del network
        # Weights in a file of their own are memory-mapped, so workers share the vocabulary table.
        onnx.save(onnx.load(traced), folder / GRAPH, save_as_external_data=True, location="weights")

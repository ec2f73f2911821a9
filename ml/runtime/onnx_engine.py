"""The CPU path: one sequence a call, as many calls at once as there are cores.

Nothing is padded, and a result never depends on what else was in the batch, so a claim gets the
same verdict alone in the browser as among thousands in a file.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from joblib import cpu_count
from tokenizers import Encoding

GRAPH = "model.onnx"

onnxruntime.disable_telemetry_events()


def open_session(graph: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # Patterns are kept per input shape, and every length is a new shape.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class OnnxEngine:
    def __init__(self, folder: Path) -> None:
        self.session = open_session(folder / GRAPH)
        self.inputs = [item.name for item in self.session.get_inputs()]
        # joblib's count respects a container's CPU quota.
        self.pool = ThreadPoolExecutor(cpu_count())

    def __call__(self, encodings: Sequence[Encoding]) -> np.ndarray:
        # Longest first, so that no core is left finishing a long one alone.
        order = sorted(range(len(encodings)), key=lambda i: -len(encodings[i]))
        running = {i: self.pool.submit(self.run, encodings[i]) for i in order}
        return np.concatenate([running[i].result() for i in range(len(encodings))])

    def run(self, encoding: Encoding) -> np.ndarray:
        values = {"ids": encoding.ids, "types": encoding.type_ids}
        return self.session.run(None, {name: np.array([values[name]], np.int64) for name in self.inputs})[0]

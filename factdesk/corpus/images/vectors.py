"""Vectors as the database holds them."""

import numpy as np


def packed(vector: np.ndarray) -> bytes:
    return vector.astype("<f2").tobytes()


def unpacked(data: bytes | memoryview) -> np.ndarray:
    return np.frombuffer(data, "<f2").astype(np.float32)

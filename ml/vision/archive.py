"""The few images, of all that the desk has, that a new one is worth comparing with."""

import numpy as np

from ml.vision.prints import Print, wording_vector

BY_LOOK, BY_WORDING, BY_HASH = 12, 10, 4
# Below these cosines, and beyond this many bits, copies are too rare to pay for the comparison.
LEAST_LOOK, LEAST_WORDING, MOST_BITS = 0.3, 0.15, 12


class Archive:
    """Exact search, in about 4 kB an image."""

    def __init__(self) -> None:
        self.keys: list[int] = []
        self.hashes = np.zeros(0, np.int64)
        self.vectors = self.wordings = np.zeros((0, 0), np.float32)

    def add(self, key: int, phash: int, vector: np.ndarray, wording: np.ndarray) -> None:
        at = len(self.keys)
        if at == len(self.hashes):
            room = 2 * at + 64
            self.hashes = np.resize(self.hashes, room)
            self.vectors = np.resize(self.vectors, (room, len(vector)))
            self.wordings = np.resize(self.wordings, (room, len(wording)))
        self.hashes[at], self.vectors[at], self.wordings[at] = phash, vector, wording
        self.keys.append(key)

    def candidates(self, new: Print) -> list[int]:
        """Of equals, the earliest."""
        count = len(self.keys)
        if not count:
            return []
        bits = np.bitwise_count((self.hashes[:count] ^ new.phash).view(np.uint64)).astype(int)
        routes = [
            (-bits, -MOST_BITS, BY_HASH),
            (self.vectors[:count] @ new.vector, LEAST_LOOK, BY_LOOK),
            (self.wordings[:count] @ wording_vector(new.lines), LEAST_WORDING, BY_WORDING),
        ]
        found = (
            self.keys[at]
            for scores, least, most in routes
            for at in np.argsort(-scores, kind="stable")[:most]
            if scores[at] >= least
        )
        return list(dict.fromkeys(found))

"""Laying one image over another, and seeing how much of them then agrees."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ml.vision.prints import Print

# Lowe's ratio test, and the matching keypoints that a placement needs.
DISTINCT, FEWEST_POINTS = 0.8, 6
MOST_STRETCH, MOST_ZOOM = 1.6, 6
# Hashes this close are worth trying edge to edge, which needs no keypoints.
CLOSE_BITS = 12
# In pixels. Near the edge, one image is blurred into whatever lies beyond the other.
CELL, EDGE, BLUR = 16, 9, 1.2
REPEAT = cv2.BORDER_REPLICATE
# A cell's spread of greys below which it is blank, and the correlation above which two cells show the same thing.
FLAT, ALIKE = 3.0, 0.7


class Overlay(NamedTuple):
    """`shares` are how much of each image lies on the other. `cells` have detail, and `agreement` of them match."""

    shares: tuple[float, float]
    cells: int
    agreement: float


def placements(a: Print, b: Print) -> Iterator[np.ndarray]:
    """Affine maps from the pixels of one preview to the other's."""
    (points, looks), (others, other_looks) = a.keypoints, b.keypoints
    if min(len(points), len(others)) >= FEWEST_POINTS:
        pairs = cv2.BFMatcher().knnMatch(looks, other_looks, k=2)
        # One for each target, or many points would collapse onto one.
        clear = {best.trainIdx: best.queryIdx for best, next_ in pairs if best.distance < DISTINCT * next_.distance}
        if len(clear) >= FEWEST_POINTS:
            for estimate in (cv2.estimateAffinePartial2D, cv2.estimateAffine2D):
                matrix, inliers = estimate(points[list(clear.values())], others[list(clear)])
                if matrix is not None and inliers.sum() >= FEWEST_POINTS and is_plausible(matrix):
                    yield matrix
    if ((a.phash ^ b.phash) % 2**64).bit_count() <= CLOSE_BITS:
        down, across = np.divide(b.grey.shape, a.grey.shape)
        yield np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2]])


def is_plausible(matrix: np.ndarray) -> bool:
    """A reflection is not: the caller tries the mirror image itself, so as to say that it is one."""
    if np.linalg.det(matrix[:, :2]) <= 0:
        return False
    most, least = np.linalg.svd(matrix[:, :2], compute_uv=False)
    return bool(least > 1 / MOST_ZOOM and most < min(MOST_ZOOM, MOST_STRETCH * least))


def overlay(a: Print, b: Print, matrix: np.ndarray, ignored: Sequence[np.ndarray]) -> Overlay:
    """`ignored` are polygons in the pixels of `b`. They are compared at the coarser one's scale."""
    zoom = float(np.sqrt(abs(np.linalg.det(matrix[:, :2]))))
    shrink = min(1, 1 / zoom)
    size = max(1, round(b.grey.shape[1] * shrink)), max(1, round(b.grey.shape[0] * shrink))
    maps = [matrix * shrink, np.eye(2, 3) * shrink]
    first, second = (
        cv2.warpAffine(cv2.GaussianBlur(grey.astype(np.float32), (0, 0), BLUR / scale), each, size, borderMode=REPEAT)
        for grey, each, scale in zip((a.grey, b.grey), maps, (zoom * shrink, shrink), strict=True)
    )
    shared = cv2.warpAffine(np.ones_like(a.grey), maps[0], size, flags=cv2.INTER_NEAREST)
    shares = float(shared.sum() / (zoom * shrink) ** 2 / a.grey.size), float(shared.mean())
    for polygon in ignored:
        cv2.fillConvexPoly(shared, (polygon * shrink).astype(np.int32), (0,))
    whole = in_cells(cv2.erode(shared, np.ones((EDGE, EDGE), np.uint8))).all(axis=1)
    x, y = (cells - cells.mean(axis=1, keepdims=True) for cells in (in_cells(first)[whole], in_cells(second)[whole]))
    spread_x, spread_y = x.std(axis=1), y.std(axis=1)
    detailed = np.maximum(spread_x, spread_y) > FLAT
    alike = (x * y).mean(axis=1) > ALIKE * spread_x * spread_y
    return Overlay(shares, int(detailed.sum()), float(alike[detailed].mean()) if detailed.any() else 0)


def in_cells(pixels: np.ndarray) -> np.ndarray:
    pixels = pixels[EDGE // 2 : -EDGE // 2, EDGE // 2 : -EDGE // 2]
    rows, columns = pixels.shape[0] // CELL, pixels.shape[1] // CELL
    grid = pixels[: rows * CELL, : columns * CELL].reshape(rows, CELL, columns, CELL)
    return grid.swapaxes(1, 2).reshape(-1, CELL * CELL)

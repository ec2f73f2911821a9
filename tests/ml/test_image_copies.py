import numpy as np
import pytest
from PIL import Image

from ml.vision.copies import copies_among
from ml.vision.pixels import preview_of
from ml.vision.prints import Print, perceptual_hash
from tests.pictures import photograph


def print_of(image):
    return Print(preview_of(image), perceptual_hash(image), np.zeros(1), ())


def test_a_mirrored_half_of_a_photograph_is_a_copy_of_it_alone():
    half = photograph().crop((0, 0, 320, 427)).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    archive = {name: print_of(photograph(name)) for name in ("china", "flower")}
    [(name, likeness)] = copies_among(print_of(half), archive.items())
    assert (name, likeness.mirrored) == ("china", True)
    assert likeness.shares == pytest.approx((1, 0.5), abs=0.02)


@pytest.mark.parametrize("size", [(120, 90), (16, 16), (3000, 16)])
def test_blank_images_are_copies_of_nothing(size):
    blank = print_of(Image.new("RGB", size, "teal"))
    assert list(copies_among(blank, [("blank", blank), ("china", print_of(photograph()))])) == []

import base64
import io
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ml.vision.exif import Exif, read_exif
from ml.vision.pixels import decode, opened
from tests.files import article, pdf, png, word
from tests.pictures import as_file, from_a_phone, photograph

SMALL = photograph().resize((96, 64))
GOOD = {f"a.{kind.lower()}": from_a_phone(SMALL, kind) for kind in ["JPEG", "PNG", "WEBP", "TIFF"]}
REFUSED = {
    "empty": (b"", "it is empty"),
    "cut short": (as_file(photograph(), "JPEG")[:9000], "damaged or cut short"),
    "text": (b"Not a picture at all.", "not really a JPEG, PNG"),
    "from an iPhone": (b"\0\0\0\x18ftypheic" + bytes(100), "really in the HEIC format"),
    "too many pixels": (as_file(Image.new("1", (9000, 6000))), "9,000 by 6,000 pixels, and the limit is 50 million"),
    "a bomb": (as_file(Image.new("1", (14000, 14000))), "far more than the limit"),
    "too many bytes": (png() + bytes(50 * 2**20), "limit of 50 MB"),
    "a speck": (png(size=(1, 1)), "only 1 by 1 pixels"),
}


@pytest.mark.parametrize("name", GOOD)
def test_each_format_comes_upright_with_its_date_place_and_camera(read, name):
    [draft], _ = read(name, GOOD[name])
    # Pillow writes only ASCII into a TIFF.
    caption = "Caf?? at dusk" if name == "a.tiff" else "Café at dusk"
    assert [(picture.caption, picture.is_whole) for picture in draft.pictures] == [(caption, True)]
    assert np.abs(np.asarray(decode(GOOD[name]), int) - np.asarray(SMALL)).mean() < 12
    with opened(GOOD[name]) as image:
        assert read_exif(image) == Exif(datetime(2019, 7, 14, 18, 5, 9), "Xanthe One", -33.86, -70.65, caption)


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(read, case):
    content, cause = REFUSED[case]
    drafts, [problem] = read("a.jpg", content)
    assert drafts == []
    assert cause in problem


@pytest.mark.filterwarnings("ignore:::PIL.TiffImagePlugin")
@given(st.sampled_from(sorted(GOOD)), st.floats(0, 0.1), st.binary(max_size=4), st.integers(0, 4))
def test_damage_is_a_problem_and_never_a_crash(read, name, share, inserted, removed):
    at = int(share * len(GOOD[name]))
    drafts, problems = read(name, GOOD[name][:at] + inserted + GOOD[name][at + removed :])
    assert len(drafts) + len(problems) == 1


def test_a_tiff_gives_every_page_and_an_animation_its_first_frame(read):
    pages = {"save_all": True, "append_images": [Image.new("RGB", (96, 64), "red")]}
    [fax], _ = read("fax.tif", as_file(SMALL, "TIFF", **pages))
    assert [picture.place for picture in fax.pictures] == ["page 1", "page 2"]
    assert decode(fax.pictures[1].blob.content, fax.pictures[1].frame).getpixel((5, 5)) == (255, 0, 0)
    [clip], _ = read("clip.gif", as_file(SMALL, "GIF", **pages))
    assert [picture.place for picture in clip.pictures] == ["first frame"]


def test_transparent_and_sixteen_bit_images_stay_legible():
    for ink, paper in [(0, 255), (255, 0)]:
        lettering = Image.new("RGBA", (20, 20), (ink, ink, ink, 0))
        lettering.putpixel((0, 0), (ink, ink, ink, 255))
        flat = decode(as_file(lettering))
        assert (flat.getpixel((0, 0))[0], flat.getpixel((9, 9))[0]) == (ink, paper)
    greys = decode(as_file(Image.fromarray(np.array([[0, 20_000, 60_000]], np.uint16))))
    assert np.asarray(greys)[0, :, 0].tolist() == [0, 85, 255]


def test_an_image_in_a_document_keeps_the_text_beside_it(read):
    def fill(document):
        document.add_paragraph("Before.")
        document.add_picture(io.BytesIO(png()))
        document.add_paragraph("The quay", style="Caption")
        document.add_paragraph("After.")

    figure = f'<figure><img src="data:image/png;base64,{base64.b64encode(png()).decode()}" alt="The quay"></figure>'
    files = {
        "a.docx": word(fill),
        "a.pdf": pdf(["Before.", png(), "The quay", "After."]),
        "a.html": article("Quay", "Before.", figure=f"{figure}<p>After.</p>"),
    }
    for name, content in files.items():
        [draft], _ = read(name, content)
        assert [(picture.caption, picture.nearby) for picture in draft.pictures] == [("The quay", "Before. After.")]


def test_a_document_of_nothing_but_screenshots_is_not_empty(read):
    [draft], _ = read("a.docx", word(lambda document: document.add_picture(io.BytesIO(png()))))
    assert (draft.lines, len(draft.pictures)) == ([], 1)

import pytest
from PIL import ImageDraw

from factdesk.corpus.readers.image_text import said_in
from ml.vision.layout import lay_out
from ml.vision.ocr import read_texts
from tests.pictures import bounds, written


def said(image, caption=""):
    return dict(said_in(lay_out(read_texts(image), image), caption))


def test_wrapped_lines_are_joined_columns_stay_apart_and_each_sentence_has_its_own_outline():
    left = [(20, 40, "The ferry is back in"), (20, 74, "service. Fares are the"), (20, 108, "same as last year.")]
    right = [(460, 40, "The old bridge will be"), (460, 74, "closed to all traffic"), (460, 108, "until the spring.")]
    found = said(written(left + right))
    assert list(found) == [
        "The ferry is back in service.",
        "Fares are the same as last year.",
        "The old bridge will be closed to all traffic until the spring.",
    ]
    # "service." is 112 pixels wide in this font.
    _, second_line = found["The ferry is back in service."]
    assert bounds([second_line]) == pytest.approx((20 / 800, 74 / 400, 136 / 800, 106 / 400), abs=0.02)


def test_a_table_keeps_each_figure_under_its_header_past_an_empty_cell():
    rows = [["Ferry", "Cars", "Lorries"], ["Heron", "", "310"], ["Kestrel", "9,100", "45"]]
    cells = [(30 + 250 * c, 110 + 55 * r, text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    assert list(said(written([(30, 20, "Crossings in 2025", 36), *cells]))) == [
        "Crossings in 2025: Ferry: Heron; Lorries: 310.",
        "Crossings in 2025: Ferry: Kestrel; Cars: 9,100; Lorries: 45.",
    ]


def test_a_chart_pairs_figures_with_labels_and_the_legend_and_leaves_out_its_scale():
    image = written([(20, 340 - 100 * n, str(100 * n), 18) for n in range(4)], (800, 420))
    draw, labels = ImageDraw.Draw(image), []
    for left, value, colour in [(120, 110, "navy"), (200, 260, "orange"), (400, 220, "navy"), (480, 75, "orange")]:
        draw.rectangle((left, 350 - value, left + 78, 350), colour)
        labels.append((left + 20, 325 - value, str(value), 18))
    for top, name, colour in [(40, "Cars", "navy"), (80, "Vans", "orange")]:
        draw.rectangle((660, top, 700, top + 20), colour)
        labels.append((710, top, name, 18))
    image = written([*labels, (165, 365, "Heron", 20), (445, 365, "Kestrel", 20)], on=image)
    assert sorted(said(image, "Vehicles carried.")) == [
        "Vehicles carried, Heron, Cars: 110.",
        "Vehicles carried, Heron, Vans: 260.",
        "Vehicles carried, Kestrel, Cars: 220.",
        "Vehicles carried, Kestrel, Vans: 75.",
    ]


def test_a_tilted_sign_is_one_sentence():
    sign = written([(210, 90, "ORLA BEACH", 56), (230, 200, "No dogs allowed", 34)]).rotate(7, fillcolor="white")
    assert list(said(sign)) == ["ORLA BEACH: No dogs allowed."]


def test_a_long_screenshot_is_read_to_its_end_and_no_line_twice():
    lines = [(10, top, f"This is message number {n}.", 16) for n, top in enumerate([20, 1692, 3300], 1)]
    assert list(said(written(lines, (400, 3380)))) == [text for _, _, text, _ in lines]

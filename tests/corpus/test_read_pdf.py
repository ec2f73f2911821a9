from tests.files import pdf, png, scanned

PAGES = [
    [
        "The harbour board spent £2.4 million on new infra-",
        "structure, the ﬁrst such work since the ﬂoods. A well-",
        "known contractor did the dredging, which was led by Dr.",
        "Mina Holt and went on through the whole of the wet",
    ],
    ["winter. The quay reopened in May to well-known ships."],
    ["Fees will not rise."],
]


def test_pages_are_kept_and_the_layout_is_cleaned_away(placed):
    assert placed("Report.PDF", pdf(*PAGES, header="Harbour Board annual report 2025")) == [
        ("The harbour board spent £2.4 million on new infrastructure, the first such work since the floods.", "page 1"),
        (
            "A well-known contractor did the dredging, which was led by Dr. Mina Holt and went on through the whole "
            "of the wet winter.",
            "page 1",
        ),
        ("The quay reopened in May to well-known ships.", "page 2"),
        ("Fees will not rise.", "page 3"),
    ]


def test_a_line_that_repeats_in_the_body_is_not_a_header(sentences):
    pages = [[f"Motion {n} was carried.", "No member abstained."] for n in (1, 2, 3)]
    assert sentences("a.pdf", pdf(*pages, header="Minutes")) == [line for page in pages for line in page]


def test_scanned_pages_are_read_and_say_so(read):
    pages = ["The ferry carried 9,100 cars in 2025."], ["The depot closed in March."]
    [draft], _ = read("scan.pdf", scanned(pdf(*pages, header="Harbour Board")))
    assert [(line.text, line.place) for line in draft.lines] == [
        ("The ferry carried 9,100 cars in 2025.", "page 1, read by OCR"),
        ("The depot closed in March.", "page 2, read by OCR"),
    ]
    assert draft.pictures == []


def test_images_are_kept_once_with_their_captions(read):
    page = ["Words.", png(), "Figure 1. The new quay.", "", png("red", (10, 10))]
    [draft], _ = read("a.pdf", pdf(["Cover."], page, page))
    assert [(picture.caption, picture.place) for picture in draft.pictures] == [("Figure 1. The new quay.", "page 2")]

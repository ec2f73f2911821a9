import csv
import io
import json
import zipfile
from collections import Counter

import openpyxl
import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from factdesk.annotation.exporting.splits import SPLITS, Member, split
from factdesk.annotation.planning import sample_sentences
from factdesk.checks.purging import purge_document
from factdesk.checks.training_data import from_file
from factdesk.corpus.models import Sentence
from tests.samples import wiki_page

WEIL, ZOE, FILM, NEI = "Tomas Weil", "Zoë Amari", "Salt Harvest (film)", "NOT ENOUGH INFO"
SMALL = st.integers(0, 30).map(str)


@given(st.lists(st.tuples(st.sampled_from("abc"), SMALL, SMALL), max_size=60), st.booleans())
def test_no_page_or_wording_is_in_two_splits_and_balanced_ones_are_even(rows, is_balanced):
    claims = [Member(n, *row) for n, row in enumerate(rows)]
    placed = split(claims, 20, 20, SPLITS if is_balanced else ())
    kept = [claim for claim in claims if claim.claim in placed]
    for field in ("family", "wording"):
        assert len({(getattr(c, field), placed[c.claim]) for c in kept}) == len({getattr(c, field) for c in kept})
    cells = Counter((placed[claim.claim], claim.label) for claim in kept)
    assert (
        all(len({cells[name, label] for label, *_ in rows}) < 2 for name in SPLITS) if is_balanced else kept == claims
    )


def test_splits_come_near_their_shares():
    claims = [Member(n, "a", str(n // 7), str(n)) for n in range(1000)]
    assert Counter(split(claims, 10, 20).values()) == pytest.approx({"train": 700, "dev": 100, "test": 200}, abs=7)


def test_imported_claims_are_split_by_the_title_that_they_mention(load, exported):
    texts = ["{} is tall.", "In 2009, {} won a prize.", "Critics like {}."]
    names = [WEIL, ZOE, "Salt Harvest"]
    load([{"claim": text.format(name), "label": NEI} for text in texts for name in names])
    splits = [exported(f"{name}.jsonl") for name in SPLITS]
    assert sorted([name for name in names for row in rows if name in row["claim"]] for rows in splits) == [
        [name] * 3 for name in sorted(names)
    ]


def test_exported_pages_read_back_the_same_and_match_the_evidence(project, load, team, at, exported, ingest):
    load(["Salt Harvest stars a singer."])
    team("bo").answer("SUPPORTS", [at(FILM, 1), at(ZOE, 2)])
    pages = {page["id"]: page for page in exported("wiki-pages.jsonl")}
    [group] = exported()[0]["evidence"]
    assert [pages[page]["lines"].split("\n")[line] for _, _, page, line in group] == [
        "1\tIt stars Zoë Amari as a keeper of bees.\tZoë Amari\tZoë_Amari",
        "2\tShe sings.",
    ]
    copy = ingest({"copy.jsonl": "\n".join(map(json.dumps, exported("wiki-pages.jsonl", "--all-pages")))}, "copy")
    ours, theirs = (
        list(
            Sentence.objects.filter(version__document__collection=each)
            .order_by("pk")
            .values_list("version__document__name", "line", "text", "links")
        )
        for each in (project.collection, copy)
    )
    assert (ours, len(ours)) == (theirs, 7)


def test_evidence_keeps_its_version_when_the_page_changes(load, team, at, exported, ingest):
    load(["Tomas Weil lives in Oslo."])
    team("bo").answer("SUPPORTS", [at(WEIL, 1)])
    ingest({"new.jsonl": wiki_page("Tomas_Weil", "Tomas Weil is retired .", "He lives in Rome .")}, "wiki")
    [[[*_, page, line]]] = exported()[0]["evidence"]
    assert {p["id"]: p["lines"] for p in exported("wiki-pages.jsonl")}[page].split("\n")[line] == "1\tHe lives in Oslo."


def test_a_purged_page_leaves_no_word_and_no_half_group(project, load, team, at, exported):
    load(["The film stars a singer.", "The film has a star."])
    for _ in range(2):
        task = team("bo").take()
        team("bo").answer("SUPPORTS", [at(FILM, 1), at(ZOE, 2)], *[[at(FILM, 2)]] * ("has" in task["claim"]), task=task)
    sample_sentences(project, 9)
    project.slots.filter(kind="write").exclude(sentence__version__title=ZOE).delete()
    team("bo").write("The Canadian plays the cello.")
    purge_document(project.collection.documents.get(name="Zoë_Amari"))
    [row] = exported()
    assert (row["claim"], [[item[3] for item in group] for group in row["evidence"]]) == ("The film has a star.", [[2]])
    assert (project.claims.count(), "Amari" in str(exported("answers.jsonl"))) == (2, False)
    assert b"1 evidence purged" in exported("README.md")


def test_correction_pairs_join_a_mutation_to_its_original_and_train_the_corrector(
    project, team, at, exported, tmp_path
):
    sample_sentences(project, 1)
    team("bo").write("Weil lives in Oslo.", similar="Weil lives in Rome.", dissimilar="Weil owns a boat.")
    for _ in range(3):
        task = team("cy").take()
        label = {"Oslo.": "SUPPORTS", "Rome.": "REFUTES"}.get(task["claim"][-5:], NEI)
        team("cy").answer(label, *[[at(WEIL, 1)]] * (label != NEI), task=task)
    [pair] = exported("corrections.jsonl")
    assert [pair[name] for name in ("claim", "original", "mutation", "evidence_text")] == [
        *("Weil lives in Rome.", "Weil lives in Oslo.", "similar"),
        ["Tomas Weil. He lives in Oslo."],
    ]
    assert list(from_file(tmp_path / "out", seed=1))


def test_text_in_a_spreadsheet_stays_text_and_can_be_imported_again(project, load, team, exported, tmp_path, capsys):
    texts = ["=HYPERLINK(A1) is a film.", "-5 is cold.", "@Weil acts.", "#N/A"]
    load([{"id": 10**14 + n, "claim": text, "label": NEI} for n, text in enumerate(texts)])
    _, *rows = openpyxl.load_workbook(io.BytesIO(exported("claims.xlsx"))).active.iter_rows()
    assert [(row[0].value, row[3].value, row[3].data_type) for row in rows] == [
        (str(10**14 + n), text, "s") for n, text in enumerate(texts)
    ]
    rows = csv.DictReader(io.StringIO(exported("claims.csv").decode("utf-8-sig")))
    assert [row["claim"] for row in rows] == [*(f"'{text}" for text in texts[:3]), "#N/A"]
    for name in ("claims.csv", "claims.xlsx"):
        (tmp_path / name).write_bytes(exported(name))
        call_command("import_claims", tmp_path / name, "--project", project.name)
        assert capsys.readouterr().out.endswith("Films: 4 already there.\n")


def test_the_counts_come_first_and_the_zip_is_streamed_naming_nobody(project, load, team, admin, api, browse):
    load(["Weil is tall.", "Weil is short.", "Weil is old."])
    team("quentin").answer(NEI)
    team("quentin").answer("typo")
    counts = api(admin).get(f"/api/projects/{project.pk}/export/").json()
    assert (counts["claims"], counts["answers"], counts["left_out"]) == (1, 2, {"Awaiting a label": 1, "Skipped": 1})
    page = f"/projects/{project.pk}/export/"
    assert "together too" in browse(admin).get(f"{page}?dev=60&test=60").text
    response = browse(admin).get(f"{page}?file=dataset.zip")
    archive = zipfile.ZipFile(io.BytesIO(response.getvalue()))
    assert (response.streaming, len(archive.namelist())) == (True, 8)
    assert b"undefined, on 0 claims" in archive.read("README.md")
    assert not any(b"quentin" in archive.read(name).lower() for name in archive.namelist())

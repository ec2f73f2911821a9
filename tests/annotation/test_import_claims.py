import gzip
import io
import json

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile as File
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from factdesk.annotation.exporting.formats import as_csv, as_json_lines
from factdesk.annotation.importing.entries import Entry
from factdesk.annotation.importing.reading import read_claims
from factdesk.annotation.models import Project
from factdesk.corpus.readers.drafts import Source

NEI = "NOT ENOUGH INFO"
ZOE = "Zoe\u0308_Amari"
GOLD = [
    {
        "id": 7,
        "verifiable": "VERIFIABLE",
        "label": "SUPPORTS",
        "claim": "Zoë Amari  sings.",
        "evidence": [[[5, 6, ZOE, 2]]] * 2,
    },
    {
        "id": 3,
        "verifiable": "NOT VERIFIABLE",
        "label": NEI,
        "claim": "Zoë Amari  sings.",
        "evidence": [[[9, None, None, None]]],
    },
    {
        "id": "007",
        "verifiable": "VERIFIABLE",
        "label": "REFUTES",
        "claim": "Weil is Czech.",
        "evidence": [[[1, 2, "Tomas_Weil", 0], [1, 2, "Dvor\u030ca\u0301k", 4]]],
    },
]
PLAIN = [{"id": 1200, "claim": "Zoë, a cellist, sings.", "label": "SUPPORTS"}, {"id": 8, "claim": "Weil acts."}]
CONTINENTAL = "Claims\r\n\r\nLabel;Claim ID;Claim\r\nSupported;1200.0;Zoë, a cellist, sings.\r\n;;\r\n;8;Weil acts."


def read(name, content):
    data = content.encode() if isinstance(content, str) else content
    items = read_claims(Source(io.BytesIO(data), name, name, None))
    return [(item.id, item.text, item.label) if isinstance(item, Entry) else str(item) for item in items]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_fever_file_comes_out_as_it_went_in_and_adds_nothing_twice(load, exported, capsys):
    load(GOLD)
    load(GOLD)
    assert exported() == GOLD
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "Films: 3 added with their labels, 1 of them cite a sentence that the collection lacks.",
        "Films: 3 already there.",
    ]


def test_claims_without_ids_may_repeat_and_are_known_again(load):
    rows = [{"claim": "Weil sings."}] * 2
    assert len(load(rows)) == len(load(rows)) == 2


def test_a_bad_row_is_named_and_costs_only_itself(project, load, capsys):
    rows = [
        {"id": 1, "claim": "Weil sings."},
        {"id": "1", "claim": "Weil dances."},
        {"id": 2, "claim": " "},
        {"id": 3, "claim": "Weil acts.", "label": "TRUE"},
        {"id": 4, "claim": "Weil acts.", "label": "REFUTES", "evidence": [[1, 2, "Tomas_Weil", 0]]},
        {"id": [5], "claim": "Weil acts."},
        {"id": 6, "claim": "Weil acts.", "label": NEI, "evidence": [[["Tomas_Weil", 0]]]},
    ]
    with pytest.raises(CommandError, match="Not everything was imported"):
        load(rows)
    errors = capsys.readouterr().err
    causes = [
        "2: the id 1 is taken",
        "3: The claim is empty",
        '4: The label "TRUE"',
        '5: "evidence"',
        "6: The id",
        "7: It has",
    ]
    assert [cause for cause in causes if f"line {cause}" not in errors] == []
    assert [claim.text for claim in project.claims.all()] == ["Weil sings."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,claim,label\n1200,"Zoë, a cellist, sings.",SUPPORTS\n8,Weil acts.,\n'),
        (
            "a.csv",
            CONTINENTAL.encode("cp1252"),
        ),
        ("a.tsv", "ID\tclaim\tlabel\n1,200\tZoë, a cellist, sings.\tsupports\n8\tWeil acts.\n".encode("utf-16")),
        (
            "a.xlsx",
            workbook(
                ["To label"],
                [],
                ["id", "Claim", "label"],
                [1200, "Zoë, a cellist,\nsings.", "SUPPORTS"],
                [8, "Weil acts."],
            ),
        ),
        (
            "a.jsonl.gz",
            gzip.compress(b"".join(as_json_lines(PLAIN))),
        ),
        ("a.json", json.dumps(PLAIN, indent=2)),
    ],
    ids=["plain", "continental", "unicode text", "workbook", "gzip", "array"],
)
def test_files_as_people_save_them(name, content):
    assert read(name, content) == [(1200, "Zoë, a cellist, sings.", "SUPPORTS"), (8, "Weil acts.", "")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n1,Weil acts.", 'no column headed "claim"'),
        ("a.csv", "id,claim\n1,Weil acts, and sings.", "row 2: it has more cells"),
        ("a.csv", "id,claim\n1.40764E+12,Weil acts.", "has rounded the id"),
        ("a.xlsx", "id,claim", "not really a .xlsx file"),
        ("a.pdf", "id,claim", "these kinds of file"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(name, content, cause):
    [problem] = read(name, content)
    assert cause in problem


@given(st.lists(st.from_regex(r"""['=+@-]{0,2}[b-z]([ ,;"|é]?[b-z])*""", fullmatch=True), min_size=1, max_size=5))
def test_any_exported_text_is_read_back(texts):
    rows = [{"id": n, "claim": text} for n, text in enumerate(texts)]
    for name, write in {"a.csv": as_csv, "a.jsonl": as_json_lines}.items():
        assert read(name, b"".join(write(rows))) == [(n, text, "") for n, text in enumerate(texts)]


def test_the_command_creates_a_project_and_keeps_it_on_its_collection(project, papers, tmp_path):
    (path := tmp_path / "a.csv").write_text("claim,page\nHe is tall.,Tomas Weil\n")
    call_command("import_claims", path, "--project", "New", "--collection", "wiki")
    assert Project.objects.called("new").claims.get().page.title == "Tomas Weil"
    with pytest.raises(CommandError, match='rests on "wiki"'):
        call_command("import_claims", path, "--project", "New", "--collection", "papers")


def test_an_upload_is_imported_by_a_worker_and_its_file_deleted(project, admin, api, browse, work, settings):
    url, before = f"/api/projects/{project.pk}/imports/", set(settings.MEDIA_ROOT.iterdir())
    file = File("gold.jsonl", "\n".join([*map(json.dumps, GOLD), "{"]).encode())
    assert api(admin).post(url, {"file": file}, format="multipart").json()["state"] == "queued"
    work()
    assert (api(admin).get(url).json()["results"][0]["state"], project.claims.count()) == ("done", 3)
    assert "line 4: not valid JSON" in browse(admin).get(f"/projects/{project.pk}/add/").text
    assert set(settings.MEDIA_ROOT.iterdir()) == before


def test_a_cell_that_says_claim_is_no_header():
    rows = read("a.csv", "id,type,claim\n1,claim,Weil acts.\nid,type,claim\n2,quote,Weil sings.")
    assert rows == [(1, "Weil acts.", ""), (2, "Weil sings.", "")]


def test_a_page_is_one_family_by_its_file_name_or_its_title(papers, tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "claim,page\nIt is long.,orla.md\nIt is wet.,River Orla\nRiver Orla is old.,"
    )
    call_command("import_claims", path, "--project", "New", "--collection", "papers")
    assert len(set(Project.objects.get().claims.values_list("family", "page"))) == 1


def test_importing_again_tells_other_evidence_and_can_queue_what_was_taken_as_labelled(load, team, capsys):
    row = {"id": 1, "claim": "Weil is Danish.", "label": "SUPPORTS", "evidence": [[["Tomas_Weil", 99]]]}
    load([row])
    assert "1 of them cite a sentence that the collection lacks" in capsys.readouterr().out
    with pytest.raises(CommandError):
        load([row | {"evidence": [[[ZOE, 99]]]}])
    load([row], "--relabel")
    assert team("bo").take()["claim"] == "Weil is Danish."

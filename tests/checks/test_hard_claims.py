"""Claims that a bare verifier gets wrong, through the real models. All of it is invented."""

import json

import pytest

from factdesk.checks import engine
from factdesk.checks.evidence import shown_evidence
from tests.samples import wiki_page

S, R, N = "SUPPORTS", "REFUTES", "NOT ENOUGH INFO"


@pytest.fixture
def judge(predict):
    def run(claim, *texts):
        documents = [{"title": "", "text": text} for text in texts]
        [row], _ = predict([{"id": 1, "claim": claim, "documents": documents}])
        return row

    return run


@pytest.mark.parametrize(
    ("claim", "source", "label", "compared"),
    [
        (
            "The fair had over 2 million visitors.",
            "The fair had 1,870,000 visitors.",
            R,
            ("over 2 million", "1,870,000"),
        ),
        (
            "The fair had over 2 million visitors.",
            "The fair had 2,310,000 visitors.",
            S,
            ("over 2 million", "2,310,000"),
        ),
        ("The new wing cost $3.5m.", "The new wing cost $350,000.", R, ("$3.5m", "$350,000")),
        ("The canal is more than 10 km long.", "The canal is 8 miles long.", S, ("more than 10 km", "8 miles")),
    ],
)
def test_figures_are_compared_and_the_comparison_is_given(judge, claim, source, label, compared):
    row = judge(claim, source)
    assert (row["predicted_label"], [(r["claimed"], r["found"]) for r in row["reasons"]]) == (label, [compared])


@pytest.mark.parametrize(("end", "label"), [(800, S), (520, R)])
def test_a_change_is_worked_out_from_its_two_ends(judge, end, label):
    row = judge("Bicycle thefts in Lowick doubled.", f"Bicycle thefts in Lowick went from 400 to {end}.")
    assert row["predicted_label"] == label
    assert row["reasons"][0]["working"]


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Carla Benn was born in Lowick.", "Judith Amari was born in Stonehaven."),
        ("Carla Benn was born in Lowick.", "Judith Amari was born in Lowick."),
        ("Carla Benn won a Grammy.", "Judith Amari won a Grammy."),
        ("Carla Benn was fined for speeding.", "Judith Amari, 52, was fined for speeding on Friday."),
        ("Carla Denton was fined for speeding.", "Carla Benton was fined for speeding."),
        ("Carla Benner was fined for speeding.", "Carla Benn was fined for speeding."),
        ("Rents in Lowick average £900.", "Rents in Stonehaven average £1,400."),
        ("The North Street clinic has closed.", "The South Street clinic has closed."),
        ("In 2019, Lowick had 41 doctors.", "In 2024, Lowick had 33 doctors."),
    ],
)
def test_another_person_place_or_year_settles_nothing(judge, claim, source):
    assert judge(claim, source)["predicted_label"] == N


@pytest.mark.parametrize(
    ("claim", "label"),
    [("by 2 percentage points", S), ("by 25%", S), ("by 2%", N), ("by 10%", R)],
)
def test_points_are_not_per_cent(judge, claim, label):
    assert judge(f"The sales tax rose {claim}.", "The sales tax rose from 8% to 10%.")["predicted_label"] == label


@pytest.mark.parametrize(("figure", "label"), [("31 burglaries", N), ("31 burglaries per 1,000 homes", S)])
def test_a_rate_is_not_a_count(judge, figure, label):
    row = judge(f"Selford had {figure} last year.", "Last year Selford had 31 burglaries per 1,000 homes.")
    assert row["predicted_label"] == label


def test_a_figure_that_its_source_has_corrected_is_not_supported(judge):
    source = "The fire in May destroyed 40 homes. Officials later revised the figure to 12."
    row = judge("The fire destroyed 40 homes.", source)
    assert row["predicted_label"] != S
    assert judge("The fire was in May 2020.", source.replace("May", "May 2020"))["predicted_label"] == S


def test_a_rival_for_the_same_place_does_refute(judge):
    assert (
        judge("Carla Benn designed the Lowick Tower.", "Judith Amari designed the Lowick Tower.")["predicted_label"]
        == R
    )


@pytest.mark.parametrize(
    ("claim", "source", "label"),
    [
        ("Carla Benn falsified the accounts.", "Prosecutors allege that Carla Benn falsified the accounts.", N),
        ("Carla Benn has left the party.", "Carla Benn has reportedly left the party.", N),
        ("Will Benn raided the pension plan.", "Prosecutors allege that Will Benn raided the pension plan.", N),
        ("The dam is unsafe.", "“The dam is unsafe,” campaigner Carla Benn told the meeting.", N),
        ("The dam is unsafe.", "Carla Benn tweeted that the dam is unsafe.", N),
        ("Two people were hurt.", "Two people were hurt, police said.", S),
        ("The trust is selling the hall.", "The trust might sell the hall.", N),
        ("Carla Benn is accused of fraud.", "Prosecutors allege that Carla Benn committed fraud.", S),
        ("Carla Benn is an accountant.", "Carla Benn, an accountant, allegedly falsified the books.", S),
    ],
)
def test_an_allegation_or_a_plan_establishes_only_itself(judge, claim, source, label):
    assert judge(claim, source)["predicted_label"] == label


@pytest.mark.parametrize(
    ("ending", "label"),
    [("has recorded nine albums", S), ("has never recorded an album", R), ("has two sisters", N)],
)
def test_a_compound_claim_is_as_good_as_its_worst_part(check, ending, label):
    run = check(f"Ines Farrow is a cellist and {ending}.").latest_run
    assert run.label == label
    assert [(part["claim"], part["label"]) for part in run.parts] == [
        ("Ines Farrow is a cellist.", S),
        (f"Ines Farrow {ending}.", label),
    ]


def test_the_page_shows_which_part_fails_and_the_figures(check, browse, journalist):
    claim = check("The River Orla rises in the Tane hills and is over 100 km long.")
    reasoning = browse(journalist).get(claim.get_absolute_url()).text.split('id="reasoning"')[1].split("</section>")[0]
    holds, fails = reasoning.split("The River Orla is over 100 km long.")
    assert "Evidence supports this" in holds
    for expected in ["Evidence contradicts this", "<strong>over 100 km</strong>", "<strong>84 kilometres</strong>"]:
        assert expected in fails
    assert f'href="#evidence-{claim.evidence.get(quote__contains="84").pk}"' in fails


@pytest.mark.parametrize(("who", "label"), [("Judith Amari", S), ("Carla Benn", N)])
def test_a_pronoun_means_the_person_before_it(ingest, check, who, label):
    ingest({"minutes.txt": "Carla Benn took the minutes. Judith Amari chaired the trust. She stepped down in June."})
    claim = check(f"{who} stepped down in June.")
    assert claim.latest_run.label == label
    assert "Judith Amari chaired the trust." in [item.quote for item in shown_evidence(claim)]


def test_a_sentence_with_a_pronoun_takes_its_side_with_its_antecedent(ingest, check):
    ingest({"minutes.txt": "Judith Amari chaired the trust. She stepped down in June."})
    stances = {item.quote: item.stance for item in shown_evidence(check("Judith Amari stepped down in June."))}
    assert (stances["Judith Amari chaired the trust."], stances["She stepped down in June."]) == (N, S)


@pytest.mark.parametrize("year", [1984, 1991])
def test_a_source_with_another_figure_is_a_conflict_though_it_ranks_lower(judge, year):
    sources = [f"Lowick Hall was opened to the public by the mayor in {each}." for each in (1984, 1991)]
    assert judge(f"Lowick Hall opened in {year}.", *sources)["conflicting"]


@pytest.mark.parametrize(("other", "conflicting"), [("Tom Benn", False), ("Carla Benn", True)])
def test_a_relative_is_no_rival_source(predict, other, conflicting):
    pages = [("Carla Benn", "Carla Benn was born in 1960."), (f"About {other}", f"{other} was born in 1931.")]
    documents = [{"title": title, "text": text} for title, text in pages]
    [row], _ = predict([{"id": 1, "claim": "Carla Benn was born in 1960.", "documents": documents}])
    assert row["conflicting"] == conflicting


def test_another_years_row_takes_no_side(ingest, check):
    ingest({"crime.txt": "Burglaries recorded in Selford, 2024: 412.\n\nBurglaries recorded in Selford, 2025: 389."})
    claim = check("Selford recorded 900 burglaries in 2025.")
    assert [item.quote[-4:] for item in shown_evidence(claim) if item.stance == R] == ["389."]


@pytest.mark.parametrize("name", ["Ines Farow", "Ines Frarow", "Farrow"])
def test_a_misspelt_or_partial_name_finds_its_page(check, ingest, name):
    ingest(
        {"w.jsonl": "".join(wiki_page(f"Album_{n}", f"A band has recorded nine albums , set {n} .") for n in range(9))}
    )
    assert shown_evidence(check(f"{name} has recorded nine albums."))[0].title == "Ines Farrow"


def test_a_link_leads_to_a_page_that_its_words_do_not_name(check, ingest):
    linked = {"id": "Grey_Tide", "text": "", "lines": "0\tGrey Tide is a novel by her aunt .\ther aunt\tOona Marsh"}
    ingest({"w.jsonl": json.dumps(linked) + "\n" + wiki_page("Oona_Marsh", "Oona Marsh was born in Malta .")})
    assert "Oona Marsh" in [item.title for item in shown_evidence(check("Grey Tide's author is Maltese."))]


def test_the_larger_verifier_reads_only_what_the_first_is_unsure_of(check, monkeypatch):
    second, asked = engine.checker().panel.verifiers[1], []
    read = second.read
    monkeypatch.setattr(second, "read", lambda readings: asked.extend(c for _, c in readings) or read(readings))
    check("Ines Farrow is a cellist.")
    assert asked == []
    check("Ines Farrow has two sisters.")
    assert asked == ["Ines Farrow has two sisters."]

import pytest
from django.core.exceptions import ImproperlyConfigured

from factdesk.checks import engine
from ml.language import foreign

GERMAN = "Die Arbeitslosigkeit ist im vergangenen Jahr um die Hälfte gesunken."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (GERMAN, "de"),
        ("Le gouvernement a augmenté les impôts de dix pour cent.", "fr"),
        ("El paro ha bajado un diez por ciento desde el año pasado.", "es"),
        ("Безработица в стране снизилась вдвое.", "ru"),
        ("去年全国失业率下降了一半。", "zh"),
        ("La Dolce Vita is a film.", None),
        ("Así fue el amor de Pedro Almodóvar is a song.", None),
        ("Bundesministerium für Wirtschaft und Klimaschutz was founded in 1949.", None),
        ("GDP up 3%", None),
    ],
)
def test_foreign_claims_are_told_from_english_ones_with_foreign_names(text, language):
    assert foreign(text, ["en"]) == language


def test_the_page_names_the_language_and_gives_no_verdict(check, browse, journalist):
    claim = check(GERMAN)
    assert (claim.latest_run.state, claim.latest_run.label) == ("failed", "")
    assert "seems to be in German" in browse(journalist).get(claim.get_absolute_url()).text


def test_predict_refuses_that_row_and_goes_on(predict, papers):
    rows, failed = predict([{"id": 1, "claim": GERMAN}, {"id": 2, "claim": "Ines Farrow is a cellist."}])
    assert ([row["predicted_label"] for row in rows], failed) == ([None, "SUPPORTS"], True)
    assert "German" in rows[0]["error"]


@pytest.fixture
def languages(settings):
    def use(*codes):
        settings.CLAIM_LANGUAGES = list(codes)
        engine.checker.cache_clear()

    yield use
    engine.checker.cache_clear()


def test_a_language_that_the_admin_lists_is_let_through(languages, check):
    languages("en", "de")
    assert check(GERMAN).latest_run.state == "done"


def test_a_wrong_code_is_named(languages):
    languages("en", "german")
    with pytest.raises(ImproperlyConfigured, match="not german"):
        engine.checker()

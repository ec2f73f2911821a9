"""The models, for workers and commands. A web process never calls anything here."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.utils.translation import get_language_info

from factdesk.common.model_specs import embedder_spec, filler_spec, ranker_spec, verifier_specs
from factdesk.corpus.collections import refuse_empty
from factdesk.corpus.models import Collection
from factdesk.corpus.shelves import open_shelf
from ml.checker import Checker
from ml.correction.corrector import Corrector
from ml.correction.ranking import load_weights
from ml.language import foreign, known_languages
from ml.retrieval.passages import Shelf
from ml.runtime.model import load_model
from ml.summarization.summarizer import Summarizer
from ml.verification.calibration import calibration_for
from ml.verification.verifier import Verifier
from ml.verification.weighing import Panel


@cache
def checker() -> Checker:
    if unknown := set(settings.CLAIM_LANGUAGES) - known_languages():
        raise ImproperlyConfigured(
            f"FACTDESK_LANGUAGES takes codes such as en,de,fr, not {', '.join(sorted(unknown))}."
        )
    specs = verifier_specs()
    verifiers = [Verifier(load_model(spec)) for spec in specs]
    calibration = calibration_for([spec.identity for spec in specs], settings.CALIBRATION)
    ranker, embedder = load_model(ranker_spec()), load_model(embedder_spec())
    return Checker(ranker, embedder, Panel(verifiers, calibration), settings.CLAIM_LANGUAGES)


@cache
def corrector() -> Corrector:
    return Corrector(checker(), load_model(filler_spec()), load_weights())


@cache
def summarizer() -> Summarizer:
    if not settings.SUMMARIZER:
        return Summarizer(checker())
    # Imported late because it brings in torch.
    from ml.summarization.perceiver.writer import Writer

    return Summarizer(checker(), Writer(Path(settings.SUMMARIZER).expanduser()))


def model_versions() -> dict[str, str]:
    models = checker()
    verifiers = zip(["verifier", "second verifier"], models.panel.verifiers, strict=False)
    versions = {role: verifier.model.version for role, verifier in verifiers}
    return versions | {"ranker": models.ranker.version, "embedder": models.embedder.version}


def readable(claim: str) -> str:
    if not checker().can_read(claim):
        raise ValidationError("The claim is too long for the model to read whole. Check one statement at a time.")
    if language := foreign(claim, checker().languages):
        read = ", ".join(language_name(code, code) for code in checker().languages)
        raise ValidationError(
            f"The claim seems to be in {language_name(language, 'another language')}, and the models read only {read}. "
            "Translate it, or ask an admin to set up multilingual models."
        )
    return claim


def language_name(code: str, otherwise: str) -> str:
    return get_language_info(code)["name"] if code in LANG_INFO else otherwise


def shelves_of(collections: Sequence[Collection]) -> list[Shelf]:
    """Having nothing to search is a failure. It must not come out as "not enough info"."""
    refuse_empty(collections)
    shelves = [open_shelf(collection) for collection in collections]
    for collection, shelf in zip(collections, shelves, strict=True):
        if collection.document_count and not (len(shelf.lexical) or shelf.lexical.last_page()):
            raise ValidationError(f'The search index of "{collection}" is being built. Try again in a minute.')
    if not any(len(shelf.lexical) for shelf in shelves):
        raise ValidationError("There are only images to search, and no evidence has been read from them. Add a source.")
    return shelves

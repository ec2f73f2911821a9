"""The models that the settings name. Nothing here loads one."""

from django.conf import settings

from ml.runtime.spec import ModelSpec


def verifier_specs() -> list[ModelSpec]:
    """The first, and the second if there is one."""
    sources = filter(None, [settings.VERIFIER, settings.SECOND_VERIFIER])
    return [ModelSpec(source, "classifier", settings.MODEL_STORE) for source in sources]


def ranker_spec() -> ModelSpec:
    return ModelSpec(settings.RANKER, "classifier", settings.MODEL_STORE)


def embedder_spec() -> ModelSpec:
    return ModelSpec(settings.EMBEDDER, "embedder", settings.MODEL_STORE)


def filler_spec() -> ModelSpec:
    return ModelSpec(settings.FILLER, "filler", settings.MODEL_STORE)


def all_specs() -> list[ModelSpec]:
    return [ranker_spec(), embedder_spec(), *verifier_specs(), filler_spec()]

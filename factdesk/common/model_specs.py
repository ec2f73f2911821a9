"""The models that the settings name. Nothing here loads one."""

from django.conf import settings

from ml.runtime.spec import ModelSpec


def verifier_spec() -> ModelSpec:
    return ModelSpec(settings.VERIFIER, "classifier", settings.MODEL_STORE)


def ranker_spec() -> ModelSpec:
    return ModelSpec(settings.RANKER, "classifier", settings.MODEL_STORE)


def embedder_spec() -> ModelSpec:
    return ModelSpec(settings.EMBEDDER, "embedder", settings.MODEL_STORE)


def all_specs() -> list[ModelSpec]:
    return [ranker_spec(), embedder_spec(), verifier_spec()]

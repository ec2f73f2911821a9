"""The models that the settings name. Nothing here loads one."""

from django.conf import settings

from ml.runtime.spec import ModelSpec, digest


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


def viewer_spec() -> ModelSpec:
    return ModelSpec(settings.IMAGE_EMBEDDER, "viewer", settings.MODEL_STORE)


def labeller_spec() -> ModelSpec | None:
    return ModelSpec(settings.IMAGE_LABELLER, "labeller", settings.MODEL_STORE) if settings.IMAGE_LABELLER else None


def clip_spec() -> ModelSpec | None:
    return ModelSpec(settings.CLIP, "clip", settings.MODEL_STORE) if settings.CLIP else None


def picture_specs() -> list[ModelSpec]:
    return [viewer_spec(), *filter(None, [labeller_spec(), clip_spec()])]


def picture_models() -> str:
    """Images are read again when this changes."""
    return digest([spec.identity for spec in picture_specs()])


def all_specs() -> list[ModelSpec]:
    return [ranker_spec(), embedder_spec(), *verifier_specs(), filler_spec(), *picture_specs()]

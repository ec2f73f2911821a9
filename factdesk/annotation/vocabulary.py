"""The fixed choices of the two tasks."""

from django.db import models


class Kind(models.TextChoices):
    WRITE = "write"
    LABEL = "label"
    # Finding all the evidence, to measure the others against.
    SUPER = "super"
    PRACTICE = "practice"


class Mutation(models.TextChoices):
    ORIGINAL = "original"
    REPHRASE = "rephrase"
    NEGATE = "negate"
    SIMILAR = "similar", "Similar swap"
    DISSIMILAR = "dissimilar", "Dissimilar swap"
    SPECIFIC = "specific", "More specific"
    GENERAL = "general", "More general"


class Answer(models.TextChoices):
    SUPPORTS = "SUPPORTS", "Supports"
    REFUTES = "REFUTES", "Refutes"
    NOT_ENOUGH_INFO = "NOT ENOUGH INFO", "Not enough info"
    BOTH = "both", "Evidence both ways"
    AMBIGUOUS = "ambiguous", "Skipped as ambiguous"
    TYPO = "typo", "Skipped for a typo"
    OFF_GUIDELINE = "off-guideline", "Skipped as off-guideline"


class Status(models.TextChoices):
    OPEN = "open", "Awaiting a label"
    LABELLED = "labelled"
    DISPUTED = "disputed", "Disagreed on"
    FLAGGED = "flagged"
    SKIPPED = "skipped"
    DROPPED = "dropped"


MUTATIONS = {
    Mutation.REPHRASE: "The same meaning in other words.",
    Mutation.NEGATE: "The opposite meaning, without “not” if you can.",
    Mutation.SIMILAR: "Swap one thing for another of its kind.",
    Mutation.DISSIMILAR: "Swap one thing for a plausible one of another kind.",
    Mutation.SPECIFIC: "Say more, so that it implies the claim.",
    Mutation.GENERAL: "Say less, so that the claim implies it.",
}
STANCES = [Answer.SUPPORTS, Answer.REFUTES]
LABELS = [*STANCES, Answer.NOT_ENOUGH_INFO]
SKIPS = [Answer.AMBIGUOUS, Answer.TYPO, Answer.OFF_GUIDELINE]
# The kinds of task whose answers decide a claim's label.
DECIDING = [Kind.LABEL, Kind.SUPER]
TO_ADJUDICATE = [Status.DISPUTED, Status.FLAGGED]

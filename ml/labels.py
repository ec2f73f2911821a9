from enum import StrEnum


class Label(StrEnum):
    """FEVER's three labels. Arrays of probabilities follow this order."""

    SUPPORTS = "SUPPORTS"
    REFUTES = "REFUTES"
    NOT_ENOUGH_INFO = "NOT ENOUGH INFO"


LABELS = list(Label)

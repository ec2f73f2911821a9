from enum import IntEnum, StrEnum


class Queue(StrEnum):
    """Each has its own worker process, so a person's check never waits behind a slow site or a long import."""

    CHECKS = "checks"
    SOURCES = "sources"
    BULK = "bulk"


# Summaries, corrections and highlights need the checks worker's models. They run beside its checks, to hold up none.
FOLLOW_UPS = "follow-ups"


class Priority(IntEnum):
    """The order within a queue, by who is waiting."""

    PERSON = 2
    PROGRAM = 1
    NOBODY = 0

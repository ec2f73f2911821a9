from enum import IntEnum, StrEnum


class Queue(StrEnum):
    """Each has its own worker process, so a person's check never waits behind a slow site or a long import."""

    CHECKS = "checks"
    SOURCES = "sources"
    BULK = "bulk"


class Priority(IntEnum):
    """The order within a queue, by who is waiting."""

    PERSON = 3
    # What comes after a verdict, and must hold up no person's.
    FOLLOW_UP = 2
    PROGRAM = 1
    NOBODY = 0

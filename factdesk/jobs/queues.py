from enum import IntEnum, StrEnum


class Queue(StrEnum):
    """Each has its own worker process, so a person's check never waits behind bulk work."""

    CHECKS = "checks"
    BULK = "bulk"


class Priority(IntEnum):
    """The order within a queue, by who is waiting."""

    PERSON = 2
    PROGRAM = 1
    NOBODY = 0

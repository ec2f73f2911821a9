"""The practice round: the claims that the lead has chosen, or else built-in ones. Its answers decide nothing."""

import json
from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from factdesk.annotation.evidence import Place, Quote, distinct, places, quotes
from factdesk.annotation.models import Claim, Member, Task
from factdesk.annotation.pages import Block, Line
from factdesk.annotation.vocabulary import Answer, Kind, Status

RIGHT = "That is right."
GROUPS_SHOWN = 3


@cache
def built_in() -> dict[str, Any]:
    """Its pages have negative ids, which no version has."""
    return json.loads((settings.FIXTURES / "annotation/practice.json").read_text(encoding="utf-8"))


def lessons(project: int) -> QuerySet[Claim]:
    return Claim.objects.filter(project=project, status=Status.LABELLED).exclude(lesson="")


def practice_tasks(member: Member, most: int) -> list[Task]:
    """The caller holds the member's lock."""
    if not member.project.has_practice:
        return []
    tasks = list(member.tasks.filter(finished=None, kind=Kind.PRACTICE).order_by("pk"))
    if lessons(member.project_id).exists():
        fresh = (
            lessons(member.project_id).exclude(writer=member).exclude(Exists(member.tasks.filter(claim=OuterRef("pk"))))
        )
        items: list[dict[str, Any]] = [{"claim": claim} for claim in fresh.order_by("pk")[:most]]
    else:
        had = set(member.tasks.filter(example__isnull=False).values_list("example", flat=True))
        items = [{"example": number} for number in range(len(built_in()["claims"])) if number not in had]
    new = items[: max(most - len(tasks), 0)]
    return tasks + [member.tasks.create(project=member.project, kind=Kind.PRACTICE, **item) for item in new]


def place_in_round(task: Task) -> str:
    if task.example is not None:
        return f"{task.example + 1} of {len(built_in()['claims'])}"
    chosen = lessons(task.project_id)
    return f"{chosen.filter(pk__lte=task.claim_id or 0).count()} of {chosen.count()}"


def example_pages() -> dict[int, Block]:
    return {
        page["id"]: Block(
            id=page["id"],
            title=page["title"],
            sentences=[
                Line(line=n, text=text, is_heading=False, links=links) for n, (text, *links) in enumerate(page["lines"])
            ],
            earlier=None,
            later=None,
        )
        for page in built_in()["pages"]
    }


def example_quotes() -> dict[Place, Quote]:
    return {
        (page, line["line"]): Quote(block["title"], line["line"], line["text"])
        for page, block in example_pages().items()
        for line in block["sentences"]
    }


def example_screen(task: Task) -> dict[str, Any]:
    example, pages = built_in()["claims"][task.example], example_pages()
    shown = {"claim": example["claim"], "page": pages[example["page"]], "pages": list(pages.values())}
    return shown | {"named": [], "namesakes": [], "suggested": [], "quotes": [], "is_example": True}


def expected(task: Task) -> tuple[str, list[frozenset[Place]], str]:
    """The answer, its groups of evidence, and the lesson."""
    if claim := task.claim:
        return claim.label, [places(group) for group in distinct(claim.evidence) if places(group)], claim.lesson
    example = built_in()["claims"][task.example]
    return example["answer"], [frozenset(map(tuple, group)) for group in example["evidence"]], example["lesson"]


def mark(task: Task) -> str:
    answer, groups, _ = expected(task)
    given = [frozenset(map(tuple, group["sentences"])) for group in (task.work or {})["groups"]]
    if not answer:
        return "The lead has since reopened this claim."
    if task.answer != answer:
        return "That is not the expected answer."
    if not groups or set(given) & set(groups):
        return RIGHT
    if any(mine > group for mine in given for group in groups):
        return "The label is right, but your group has more sentences than it needs."
    return "The label is right, but the expected evidence is different."


def feedback(task: Task) -> dict[str, Any]:
    answer, groups, lesson = expected(task)
    texts = quotes(task.project.collection_id, set[Place]().union(*groups)) if task.claim else example_quotes()
    shown = [[quote._asdict() for place, quote in texts.items() if place in group] for group in groups[:GROUPS_SHOWN]]
    says, label = mark(task), Answer(answer).label if answer else ""
    return {"is_right": says == RIGHT, "says": says, "answer": label, "evidence": shown, "lesson": lesson}

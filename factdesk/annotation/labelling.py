"""A labeller's work: `groups` of sentences that each take a side, or else a `verdict`; and perhaps a `flag`."""

from typing import Any

from django.core.exceptions import ValidationError

from factdesk.annotation.evidence import Place, quotes
from factdesk.annotation.models import Task
from factdesk.annotation.practice import example_quotes
from factdesk.annotation.vocabulary import Answer
from factdesk.common.text import tidy

Work = dict[str, Any]


def cleaned(task: Task, work: Work) -> Work:
    """Sentences are put in order, so that a group is the same however it was ticked, and repeats are dropped."""
    stances: dict[tuple[Place, ...], str] = {}
    for group in work.get("groups", []):
        places = tuple(sorted({(page, line) for page, line in group["sentences"]}))
        if stances.setdefault(places, group["label"]) != group["label"]:
            raise ValidationError("The same sentences cannot both support and refute the claim.")
    verdict, flag = work.get("verdict", ""), tidy(work.get("flag", ""))
    if verdict and stances:
        raise ValidationError(f"“{Answer(verdict).label}” takes no evidence. Remove the groups, or keep only them.")
    if not (verdict or stances or flag):
        raise ValidationError("Give some evidence, choose “Not enough info”, skip the claim or flag it.")
    if not (cited := {place for places in stances for place in places}) <= citable(task, cited):
        raise ValidationError("A chosen sentence is not in the project's collection. It may have been purged.")
    groups = [{"label": str(label), "sentences": list(map(list, places))} for places, label in stances.items()]
    return {"groups": groups, "verdict": verdict, "flag": flag}


def citable(task: Task, places: set[Place]) -> set[Place]:
    found = quotes(task.project.collection_id, places) if task.example is None else example_quotes()
    return {place for place, quote in found.items() if quote.text}


def answer_in(work: Work) -> str:
    """Empty for a flag alone."""
    stances = {group["label"] for group in work["groups"]}
    return Answer.BOTH if len(stances) > 1 else next(iter(stances), work["verdict"])

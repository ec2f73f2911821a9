"""The dashboard's figures, which the API gives too."""

from collections import Counter
from typing import Any

from django.db.models import Count, F, Q
from django.template.defaultfilters import pluralize

from factdesk.annotation.models import Project
from factdesk.annotation.planning import WAYS
from factdesk.annotation.practice import RIGHT, mark
from factdesk.annotation.quality import progress
from factdesk.annotation.quality.agreement import Overlap, agreement, evidence_scores, overall
from factdesk.annotation.quality.wording import giveaway_words, skip_rates
from factdesk.annotation.vocabulary import LABELS, TO_ADJUDICATE, Kind, Status


def progress_report(project: Project) -> dict[str, Any]:
    statuses, workloads = progress.statuses(project), progress.workloads(project)
    labels = dict(project.claims.filter(status=Status.LABELLED).values_list("label").annotate(count=Count("*")))
    return {
        "claims": sum(statuses.values()),
        "statuses": statuses,
        "to_adjudicate": sum(statuses[status] for status in TO_ADJUDICATE),
        "labels": {label.value: labels.get(label, 0) for label in LABELS},
        "work": {kind: workload._asdict() for kind, workload in workloads.items()},
        "by_day": {day.isoformat(): count for day, count in progress.by_day(project).items()},
        "warnings": warnings(project, workloads),
    }


def warnings(project: Project, workloads: dict[str, progress.Workload]) -> list[str]:
    """Work that the present team cannot finish."""
    team = list(project.members.filter(is_active=True, user__is_active=True))
    left = {kind for kind, workload in workloads.items() if workload.done < workload.wanted}
    labellers = [member.pk for member in team if member.labels]
    short = short_handed(project, labellers) if labellers else 0
    found = {
        "Sentences are waiting, and nobody writes claims.": Kind.WRITE in left and not any(m.writes for m in team),
        "Claims are waiting, and nobody labels them.": Kind.LABEL in left and not labellers,
        "Claims are waiting for a super-annotator, and the team has none.": (
            Kind.SUPER in left and not any(member.is_super for member in team)
        ),
        f"The team is too small to finish {short:,} claim{pluralize(short)}: nobody labels their own, or one twice. "
        "A claim is exported once it has one label.": short,
    }
    return [warning for warning, applies in found.items() if applies]


def short_handed(project: Project, labellers: list[int]) -> int:
    """How many claims want more labellers than are free to take them."""
    # Enough for five ways, a super-annotator and the writer.
    if len(labellers) >= WAYS + 2:
        return 0
    is_open = Q(kind=Kind.LABEL, is_done=False)
    claims = (
        project.slots.exclude(kind=Kind.WRITE)
        .values("claim")
        .annotate(
            open=Count("kind", filter=is_open),
            spent=Count("kind", filter=Q(is_done=True, task__member__in=labellers)),
            own=Count("claim__writer", filter=Q(claim__writer__in=labellers), distinct=True),
        )
    )
    return claims.filter(open__gt=0).filter(open__gt=len(labellers) - F("spent") - F("own")).count()


def quality_report(project: Project) -> dict[str, Any]:
    scores, paces, kappa = evidence_scores(project), progress.paces(project), agreement(project)
    practised = project.tasks.counted().filter(kind=Kind.PRACTICE).select_related("claim")
    right = Counter(task.member_id for task in practised if mark(task) == RIGHT)
    return {
        "kappa": kappa._asdict(),
        "evidence": of_overlap(overall(scores)),
        "seconds": progress.times(project),
        "annotators": [
            {
                "id": member.pk,
                "name": member.user.name,
                "pseudonym": member.pseudonym,
                **{kind.value: (pace := paces.get((member.pk, kind))) and pace._asdict() for kind in Kind},
                "practice_right": right[member.pk],
                "evidence": of_overlap(scores.get(member.pk, Overlap())),
            }
            for member in project.members.select_related("user")
        ],
        "skips": [skips._asdict() | {"rate": skips.rate} for skips in skip_rates(project)],
        "giveaways": [found._asdict() for found in giveaway_words(project)],
    }


def of_overlap(score: Overlap) -> dict[str, Any]:
    return {"claims": score.claims, "precision": score.precision, "recall": score.recall}

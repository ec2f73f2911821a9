"""How much is done, by whom, and how quickly."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Aggregate, Count, F, FloatField, Func, IntegerField, Q, Value
from django.db.models.functions import TruncDate
from django.utils import timezone

from factdesk.annotation.models import Project
from factdesk.annotation.vocabulary import Kind, Status

DAYS = 14
# In seconds: where each bar of a chart of times ends.
TIMES = [10, 20, 30, 45, 60, 90, 120, 180, 300]
TIME_NAMES = ["0", "10s", "20s", "30s", "45s", "1m", "1½m", "2m", "3m", "5m+"]


class Median(Aggregate):
    template = "percentile_cont(0.5) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = FloatField()


class Workload(NamedTuple):
    wanted: int = 0
    done: int = 0
    held: int = 0


class Pace(NamedTuple):
    done: int
    median_seconds: float


def statuses(project: Project) -> dict[str, int]:
    found = dict(project.claims.values_list("status").annotate(count=Count("*")))
    return {status.value: found.get(status, 0) for status in Status}


def workloads(project: Project) -> dict[str, Workload]:
    done, held = Q(is_done=True), Q(is_done=False, expires__gt=timezone.now())
    rows = project.slots.values_list("kind").annotate(
        wanted=Count("*"), done=Count("kind", filter=done), held=Count("kind", filter=held)
    )
    found = {kind: Workload(*counts) for kind, *counts in rows}
    return {kind.value: found.get(kind, Workload()) for kind in (Kind.WRITE, Kind.LABEL, Kind.SUPER)}


def by_day(project: Project) -> dict[date, int]:
    today = timezone.localdate()
    recent = project.tasks.counted().exclude(kind=Kind.PRACTICE)
    recent = recent.filter(finished__gt=timezone.now() - timedelta(DAYS + 1))
    found = dict(recent.values_list(TruncDate("finished")).annotate(count=Count("*")))
    return {day: found.get(day, 0) for day in (today - timedelta(back) for back in reversed(range(DAYS)))}


def times(project: Project) -> dict[str, dict[str, int]]:
    """For writing and for labelling, how many tasks took each length of time, by where it starts."""
    bar = Func(F("seconds"), Value(list(map(float, TIMES))), function="width_bucket", output_field=IntegerField())
    rows = project.tasks.counted().annotate(bar=bar).values_list("kind", "bar").annotate(count=Count("*"))
    found = Counter({(kind, bar): count for kind, bar, count in rows})
    return {
        kind.value: {name: found[kind, bar] for bar, name in enumerate(TIME_NAMES)} for kind in (Kind.WRITE, Kind.LABEL)
    }


def paces(project: Project) -> dict[tuple[int, str], Pace]:
    """By member and kind of task."""
    rows = project.tasks.counted().values_list("member", "kind").annotate(done=Count("*"), median=Median("seconds"))
    return {(member, kind): Pace(*pace) for member, kind, *pace in rows}

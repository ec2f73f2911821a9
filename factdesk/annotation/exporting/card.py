"""The data card: what the data set holds, how it was made, and how far it can be trusted."""

from django.db.models import Count, Q
from django.template.loader import render_to_string

from factdesk.annotation.exporting.dataset import Dataset
from factdesk.annotation.quality.agreement import agreement, evidence_scores, overall
from factdesk.annotation.quality.wording import giveaway_words, skip_rates


def data_card(dataset: Dataset) -> str:
    project = dataset.project
    origins = dataset.claims().aggregate(
        written=Count("pk", filter=Q(writer__isnull=False)),
        imported=Count("pk", filter=Q(writer=None)),
        given=Count("pk", filter=Q(is_queued=False, ruled_by=None)),
        ruled=Count("pk", filter=Q(ruled_by__isnull=False)),
    )
    labelled = project.tasks.labellings().aggregate(
        answers=Count("pk"),
        people=Count("member", distinct=True),
        with_suggestions=Count("pk", filter=Q(suggested__isnull=False)),
    )
    context = {
        "dataset": dataset,
        "project": project,
        "counts": dataset.counts(),
        "origins": origins,
        "labelled": labelled,
        "agreement": agreement(project),
        "evidence": overall(evidence_scores(project)),
        "skips": skip_rates(project),
        "giveaways": giveaway_words(project),
    }
    return render_to_string("annotation/card.md", context)

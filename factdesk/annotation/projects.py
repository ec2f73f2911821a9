"""Making, changing and deleting a project."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.annotation.importing.uploads import cancel_upload
from factdesk.annotation.models import Project
from factdesk.annotation.planning import plan_again
from factdesk.annotation.suggesting import suggest_soon
from factdesk.common.text import tidy
from factdesk.corpus.collections import refuse_empty
from factdesk.corpus.models import Collection
from factdesk.corpus.storing import locked


@transaction.atomic
def create_project(name: str, collection: Collection, **settings: Any) -> Project:
    # Locked, or it could be removed at this very moment.
    refuse_empty([locked(collection)])
    return saved(Project(collection=collection), name=name, **settings)


@transaction.atomic
def update_project(project: Project, **changes: Any) -> Project:
    project = Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    shares = project.five_way_share, project.super_share
    saved(project, **changes)
    if shares != (project.five_way_share, project.super_share):
        plan_again(project)
    suggest_soon(project)
    return project


def saved(project: Project, **fields: Any) -> Project:
    for name, value in fields.items():
        setattr(project, name, tidy(value) if name in ("name", "description") else value)
    project.full_clean()
    project.save()
    return project


@transaction.atomic
def delete_project(project: Project, name: str) -> None:
    """`name` is typed again, because weeks of many people's work go with it."""
    if tidy(name).lower() != project.name.lower():
        raise ValidationError("To delete the project, give its name exactly.")
    for upload in project.uploads.all():
        cancel_upload(upload)
    project.slots.all().delete()
    project.delete()

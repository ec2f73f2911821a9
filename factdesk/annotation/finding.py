"""Who may reach a project, for pages and the API alike."""

from django.shortcuts import get_object_or_404

from factdesk.accounts.models import User
from factdesk.accounts.roles import Role
from factdesk.annotation.models import Member, Project

LEAD = Role.ADMIN
STUDIO = (Role.ANNOTATOR, LEAD)


def find_project(person: User, pk: int | str) -> Project:
    return get_object_or_404(Project.objects.visible_to(person), pk=pk)


def find_member(person: User, project: Project) -> Member:
    """A lead works on tasks only as one of the team."""
    return get_object_or_404(project.members, user=person, is_active=True)

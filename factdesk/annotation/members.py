"""Who works on a project."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from factdesk.accounts import people
from factdesk.accounts.models import User
from factdesk.accounts.roles import Role
from factdesk.annotation.leasing import locked
from factdesk.annotation.models import Member, Project, Slot
from factdesk.corpus.collections import shuts_out


@transaction.atomic
def add_member(project: Project, email: str, name: str = "", **duties: bool) -> tuple[Member, str | None]:
    """With the path of their one-time link, if they are new to FactDesk."""
    user, link = User.objects.filter(email=User.normalize_username(email)).first(), None
    if not user:
        if not name.strip():
            raise ValidationError(f"{email} is new to FactDesk, so give their name too.")
        user, link = people.invite(email, name, [Role.ANNOTATOR])
    if not user.is_active:
        raise ValidationError(f"{user} is deactivated. Reactivate them first.")
    if shuts_out(project.collection, user):
        invited = "Invite them under People, and have" if link else "Have"
        raise ValidationError(
            f'"{project.collection}" is restricted, and {user} may not read it. {invited} them added to its readers.'
        )
    if Role.ANNOTATOR not in user.roles:
        people.update_person(user.pk, roles=[*user.roles, Role.ANNOTATOR])
    member, _ = Member.objects.get_or_create(project=project, user=user)
    return update_member(member, is_active=True, **duties), link


@transaction.atomic
def update_member(member: Member, **changes: bool) -> Member:
    member = locked(member)
    for name, value in changes.items():
        setattr(member, name, value)
    member.labels |= member.is_super
    if member.is_active and not (member.writes or member.labels):
        raise ValidationError("Choose whether they write claims, label them, or both.")
    member.save()
    if not member.is_active:
        Slot.objects.filter(task__member=member, is_done=False).update(expires=timezone.now())
    return member

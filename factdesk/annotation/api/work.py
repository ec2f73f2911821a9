"""An annotator's side. The task screens call it too, with their session."""

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import TokenAuthentication, caller
from factdesk.annotation import answering, leasing, practice
from factdesk.annotation.api import work_serializers as serializers
from factdesk.annotation.api.projects import AN_OBJECT
from factdesk.annotation.finding import STUDIO, find_member, find_project
from factdesk.annotation.hints import hints
from factdesk.annotation.models import Member, Project, Task
from factdesk.annotation.pages import Library
from factdesk.annotation.presenting import linked_from, present
from factdesk.annotation.vocabulary import Kind
from factdesk.common.api import validated

BY_ID = extend_schema(parameters=[OpenApiParameter("id", int, "path")], responses=AN_OBJECT)


class StudioViewSet(viewsets.ViewSet):
    authentication_classes = [TokenAuthentication, SessionAuthentication]
    lookup_value_regex = "[0-9]{1,18}"


@BY_ID
@allow(*STUDIO)
class WorkViewSet(StudioViewSet):
    """A project, as one of its team."""

    def member(self, pk: str) -> Member:
        return find_member(caller(self.request), find_project(caller(self.request), pk))

    @extend_schema(request=serializers.NextSerializer)
    @action(detail=True, methods=["post"])
    def next(self, request: Request, pk: str) -> Response:
        """Lease up to two tasks. Asking again gives the same ones. With none, `queue` says why."""
        member, asked = self.member(pk), validated(serializers.NextSerializer, request)
        tasks, library = leasing.next_tasks(member, asked["duty"]), Library(member.project.collection)
        last = answering.last_submitted(member, asked["duty"])
        return Response(
            {
                "held": {task.pk: task.revision for task in tasks},
                "tasks": [present(task, library) for task in tasks if asked["have"].get(str(task.pk)) != task.revision],
                "queue": leasing.Queue.OPEN if tasks else leasing.why_none(member, asked["duty"]),
                "last": last and last.pk,
            }
        )

    @extend_schema(parameters=[serializers.PageSearchSerializer])
    @action(detail=True)
    def search(self, request: Request, pk: str) -> Response:
        """Pages of its collection, each with its best sentence."""
        library = Library(self.member(pk).project.collection)
        return Response({"results": library.search(validated(serializers.PageSearchSerializer, request)["q"])})

    @extend_schema(parameters=[serializers.PageSerializer, OpenApiParameter("page", int, "path")])
    @action(detail=True, url_path=r"pages/(?P<page>[0-9]{1,18})")
    def page(self, request: Request, pk: str, page: str) -> Response:
        """The block of a page's sentences that holds a line."""
        library, asked = Library(self.member(pk).project.collection), validated(serializers.PageSerializer, request)
        if not (blocks := library.blocks([(int(page), asked["line"])], with_links=asked["links"])):
            raise Http404
        return Response({"page": blocks[0], "pages": linked_from(blocks, library)})


@BY_ID
@allow(*STUDIO)
class TaskViewSet(StudioViewSet):
    """The caller's own tasks."""

    def task(self, pk: str) -> Task:
        person = caller(self.request)
        own = Task.objects.filter(
            member__user=person, member__is_active=True, project__in=Project.objects.visible_to(person)
        )
        return get_object_or_404(own.select_related("member__project__collection", "project"), pk=pk)

    @extend_schema(request=serializers.SubmissionSerializer)
    @action(detail=True, methods=["post"])
    def draft(self, request: Request, pk: str) -> Response:
        """Save unfinished work, and renew the lease. A writer gets `hints`."""
        task, sent = self.task(pk), validated(serializers.SubmissionSerializer, request)
        is_held = answering.save_draft(task, **sent)
        return Response({"is_held": is_held, "hints": hints(task, sent["work"]) if task.kind == Kind.WRITE else {}})

    @extend_schema(request=serializers.SubmissionSerializer)
    @action(detail=True, methods=["post"])
    def submit(self, request: Request, pk: str) -> Response:
        """Safe to repeat. A different answer to a finished task, or one to an earlier revision, gets 409."""
        task, sent = self.task(pk), validated(serializers.SubmissionSerializer, request)
        try:
            task = answering.submit(task, **sent)
        except answering.Outdated as refusal:
            return Response({"detail": refusal.message}, status.HTTP_409_CONFLICT)
        feedback = practice.feedback(task) if task.kind == Kind.PRACTICE else None
        return Response({"is_late": task.is_late, "feedback": feedback})

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Take back the last submission. Gives the task again."""
        task = self.task(pk)
        return Response(present(answering.undo(task), Library(task.member.project.collection)))

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def release(self, request: Request, pk: str) -> Response:
        """End the lease now, unless it has a draft."""
        task = self.task(pk)
        leasing.release(task, task.member)
        return Response(status=status.HTTP_204_NO_CONTENT)

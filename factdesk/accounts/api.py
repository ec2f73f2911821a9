from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from factdesk.accounts import people
from factdesk.accounts.access import allow
from factdesk.accounts.api_access import caller
from factdesk.accounts.filters import PeopleFilter
from factdesk.accounts.models import User
from factdesk.accounts.roles import Role
from factdesk.common.api import validated
from factdesk.common.urls import absolute_url


class InvitationSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["email", "name", "roles"]
        # `people` checks this, once the address is in lower case.
        extra_kwargs: dict[str, Any] = {"email": {"validators": []}}


class PersonSerializer(InvitationSerializer):
    class Meta(InvitationSerializer.Meta):
        fields = ["id", "email", "name", "roles", "is_active", "last_login"]
        read_only_fields = ["last_login"]


class LinkSerializer(serializers.Serializer[Any]):
    person = PersonSerializer()
    link = serializers.URLField(help_text="Works once. Give it to the person; it is not shown again.")


def link_reply(request: Request, person: User, path: str) -> Response:
    reply = LinkSerializer({"person": person, "link": absolute_url(request, path)})
    return Response(reply.data, status.HTTP_201_CREATED)


@allow(Role.ADMIN)
class PeopleViewSet(viewsets.ReadOnlyModelViewSet[User]):
    """People and their roles. For admins."""

    queryset = User.objects.all()
    serializer_class = PersonSerializer
    filterset_class = PeopleFilter

    @extend_schema(request=InvitationSerializer, responses={201: LinkSerializer})
    def create(self, request: Request) -> Response:
        """Invite someone."""
        return link_reply(request, *people.invite(**validated(InvitationSerializer, request)))

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change someone's details or roles, or deactivate them."""
        person = people.update_person(self.get_object().pk, **validated(PersonSerializer, request))
        return Response(PersonSerializer(person).data)

    @extend_schema(request=None, responses={201: LinkSerializer})
    @action(detail=True, methods=["post"])
    def reset(self, request: Request, pk: str) -> Response:
        """End someone's password, sessions and tokens, and get a link for a new password."""
        person = self.get_object()
        return link_reply(request, person, people.reset_password(person, by=caller(request)))

    @allow(*Role)
    @action(detail=False)
    def me(self, request: Request) -> Response:
        """The token's owner. For anyone."""
        return Response(PersonSerializer(caller(request)).data)

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import VisibleRows, caller
from factdesk.accounts.roles import DESK, Role
from factdesk.common.api import paged, validated
from factdesk.common.api_json import BoundedJSONParser
from factdesk.corpus import collections, intakes, searching
from factdesk.corpus.api import serializers
from factdesk.corpus.filters import CollectionFilter, DocumentFilter
from factdesk.corpus.models import Collection, Intake, Version

SOURCE_PARSERS = [MultiPartParser, BoundedJSONParser]
takes_sources = extend_schema(
    request=serializers.SourcesSerializer, responses={202: serializers.IntakeSerializer(many=True)}, filters=False
)


def accepted(rows: list[Intake]) -> Response:
    return Response(serializers.IntakeSerializer(rows, many=True).data, status.HTTP_202_ACCEPTED)


@allow(*DESK)
class CollectionViewSet(VisibleRows, viewsets.ReadOnlyModelViewSet[Collection]):
    """Collections of documents."""

    queryset = Collection.objects.shared().prefetch_related("readers")
    serializer_class = serializers.CollectionSerializer
    filterset_class = CollectionFilter

    def create(self, request: Request) -> Response:
        collection = collections.create_collection(by=caller(request), **validated(self.serializer_class, request))
        return Response(self.serializer_class(collection).data, status.HTTP_201_CREATED)

    @extend_schema(request=serializers.EditCollectionSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """For whoever made it, and for editors."""
        changes = validated(serializers.EditCollectionSerializer, request)
        return Response(
            self.serializer_class(collections.update_collection(self.get_object(), caller(request), **changes)).data
        )

    @allow(Role.EDITOR)
    def destroy(self, request: Request, pk: str) -> Response:
        """Remove a collection and its documents. Checks keep their quotes. For editors."""
        collections.remove_collection(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        parameters=[OpenApiParameter("q", description="Part of a title"), OpenApiParameter("deleted", bool)],
        responses=serializers.VersionSerializer(many=True),
    )
    @action(detail=True, filterset_class=None)
    def documents(self, request: Request, pk: str) -> Response:
        """The current version of each document."""
        versions = Version.objects.visible_to(caller(request)).latest_in(self.get_object()).order_by("document")
        return paged(self, DocumentFilter(request.query_params, versions).qs, serializers.VersionSerializer)

    @takes_sources
    @action(detail=True, methods=["post"], parser_classes=SOURCE_PARSERS, pagination_class=None)
    def sources(self, request: Request, pk: str) -> Response:
        """Add files, an address or pasted text. Each can be searched once its intake is `done`."""
        collection = self.get_object()
        return accepted(
            intakes.add_sources(collection, caller(request), **validated(serializers.SourcesSerializer, request))
        )


@allow(*DESK)
class IntakeViewSet(VisibleRows, viewsets.ReadOnlyModelViewSet[Intake]):
    """Files, pages and searches on their way in."""

    queryset = Intake.objects.all()
    serializer_class = serializers.IntakeSerializer

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop it. Documents that are already stored stay."""
        intakes.cancel(self.get_object())
        return self.retrieve(request)


@allow(*DESK)
class SearchView(APIView):
    @extend_schema(parameters=[serializers.SearchSerializer], responses=serializers.ResultSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Passages that match by words or title, best first, each with its best sentences."""
        asked = validated(serializers.SearchSerializer, request)
        chosen = collections.chosen_by_name(asked["collection"], caller(request))
        groups = searching.as_rows(searching.search(asked["q"], chosen, asked["limit"]))
        results = [{"version": group[0].version, "sentences": group} for group in groups]
        return Response(serializers.ResultSerializer(results, many=True).data)

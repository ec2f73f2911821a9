from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import caller
from factdesk.accounts.roles import DESK, Role
from factdesk.common.api import paged, validated
from factdesk.corpus import collections, searching, serializers, uploads
from factdesk.corpus.filters import CollectionFilter, DocumentFilter
from factdesk.corpus.models import Collection, Upload, Version

VERSIONS = Version.objects.select_related("document__collection")


@allow(*DESK)
class CollectionViewSet(viewsets.ReadOnlyModelViewSet[Collection]):
    """Collections of documents."""

    queryset = Collection.objects.all()
    serializer_class = serializers.CollectionSerializer
    filterset_class = CollectionFilter

    def create(self, request: Request) -> Response:
        collection = collections.create_collection(**validated(self.serializer_class, request))
        return Response(self.serializer_class(collection).data, status.HTTP_201_CREATED)

    @allow(Role.EDITOR)
    def destroy(self, request: Request, pk: str) -> Response:
        """Remove a collection and its documents. Checks keep their quotes. For editors."""
        collections.remove_collection(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        parameters=[OpenApiParameter("q", description="Part of a title")],
        responses=serializers.VersionSerializer(many=True),
    )
    @action(detail=True, filterset_class=None)
    def documents(self, request: Request, pk: str) -> Response:
        """The current version of each document."""
        versions = VERSIONS.current_in(self.get_object()).order_by("document")
        return paged(self, DocumentFilter(request.query_params, versions).qs, serializers.VersionSerializer)


@allow(*DESK)
class VersionViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Version]):
    """One version of a document."""

    queryset = VERSIONS
    serializer_class = serializers.VersionSerializer

    @extend_schema(responses=serializers.SentenceSerializer(many=True))
    @action(detail=True)
    def sentences(self, request: Request, pk: str) -> Response:
        """Its sentences, in reading order."""
        return paged(self, self.get_object().sentences.order_by("line"), serializers.SentenceSerializer)


@allow(*DESK)
class UploadViewSet(viewsets.ReadOnlyModelViewSet[Upload]):
    """Files on their way into a collection."""

    queryset = Upload.objects.select_related("collection")
    serializer_class = serializers.UploadSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=serializers.NewUploadSerializer, responses={202: serializers.UploadSerializer})
    def create(self, request: Request) -> Response:
        """Send a file. It can be searched once its state is `done`."""
        row = uploads.upload(by=caller(request), **validated(serializers.NewUploadSerializer, request))
        return Response(self.serializer_class(row).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop reading it. Documents that are already stored stay."""
        uploads.cancel(self.get_object())
        return self.retrieve(request)


@allow(*DESK)
class SearchView(APIView):
    @extend_schema(parameters=[serializers.SearchSerializer], responses=serializers.ResultSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Passages that match by words or title, best first, each with its best sentences."""
        asked = validated(serializers.SearchSerializer, request)
        chosen = asked.get("collection") or Collection.objects.searched_by_default()
        groups = searching.as_rows(searching.search(asked["q"], chosen, asked["limit"]))
        results = [{"version": group[0].version, "sentences": group} for group in groups]
        return Response(serializers.ResultSerializer(results, many=True).data)

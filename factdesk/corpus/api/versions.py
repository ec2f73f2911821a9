from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import VisibleRows, caller
from factdesk.accounts.roles import DESK
from factdesk.common.api import paged, validated
from factdesk.corpus import documents, downloads, intakes
from factdesk.corpus.api import serializers
from factdesk.corpus.api.collections import accepted
from factdesk.corpus.api.images import A_JPEG
from factdesk.corpus.models import Version

A_FILE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}


@allow(*DESK)
class VersionViewSet(VisibleRows, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Version]):
    """One version of a document."""

    queryset = Version.objects.all()
    serializer_class = serializers.VersionSerializer

    @extend_schema(request=serializers.DetailsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Set its publisher, author, date or trust level."""
        version = self.get_object()
        changes = validated(serializers.DetailsSerializer, request)
        documents.describe_version(version, **documents.details_of(version) | changes)
        return self.retrieve(request)

    @extend_schema(responses=serializers.SentenceSerializer(many=True))
    @action(detail=True)
    def sentences(self, request: Request, pk: str) -> Response:
        """Its sentences, in reading order."""
        return paged(self, self.get_object().sentences.order_by("line"), serializers.SentenceSerializer)

    @extend_schema(responses=A_FILE)
    @action(detail=True)
    def original(self, request: Request, pk: str) -> FileResponse:
        """The file as it arrived."""
        return downloads.original_response(self.get_object(), caller(request))

    @extend_schema(responses=serializers.ImageSerializer(many=True))
    @action(detail=True)
    def images(self, request: Request, pk: str) -> Response:
        """The images in it, with their captions."""
        return paged(self, self.get_object().images.all().for_listing(), serializers.ImageSerializer)

    @extend_schema(responses=A_JPEG, parameters=[OpenApiParameter("image_id", int, "path")])
    @action(detail=True, url_path=r"images/(?P<image_id>[0-9]+)")
    def image(self, request: Request, pk: str, image_id: str) -> HttpResponse:
        """One image, upright and with no metadata."""
        return downloads.image_response(get_object_or_404(self.get_object().images, pk=image_id))

    @extend_schema(request=serializers.NewVersionSerializer, responses={202: serializers.IntakeSerializer(many=True)})
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser], pagination_class=None)
    def replace(self, request: Request, pk: str) -> Response:
        """Add a new version of its document."""
        document, file = self.get_object().document, validated(serializers.NewVersionSerializer, request)["file"]
        return accepted(intakes.add_sources(document.collection, caller(request), files=[file], replaces=document))

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import VisibleRows, caller
from factdesk.accounts.roles import DESK
from factdesk.common.api import validated
from factdesk.corpus import downloads
from factdesk.corpus.api.serializers import ImageSerializer, SearchSerializer, SentenceSerializer, VersionSerializer
from factdesk.corpus.collections import chosen_by_name
from factdesk.corpus.images.describing import caption_image
from factdesk.corpus.images.finding import Route, find_images
from factdesk.corpus.images.places import may_locate
from factdesk.corpus.images.sightings import sightings
from factdesk.corpus.models import Analysis, Image
from factdesk.corpus.readers.pictures import MAX_CAPTION
from factdesk.jobs.state import State

A_JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY}


class AnalysisSerializer(serializers.ModelSerializer[Analysis]):
    phash = serializers.CharField(source="hex_hash")

    class Meta:
        model = Analysis
        exclude = ["id", "image", "made_by", "preview", "vector", "wording", "clip", "words"]

    def to_representation(self, instance: Analysis) -> dict[str, Any]:
        shown = super().to_representation(instance)
        is_trusted = may_locate(instance.image.version, caller(self.context["request"]))
        return shown if is_trusted else shown | {"latitude": None, "longitude": None}


class SightingSerializer(serializers.Serializer[Any]):
    image = ImageSerializer()
    version = VersionSerializer(source="image.version")
    date = serializers.DateField(source="image.known_since", help_text="When it was published, or else added.")
    is_earlier = serializers.BooleanField()
    differences = serializers.ListField(child=serializers.CharField())


class ImageDetailSerializer(ImageSerializer):
    analysis = AnalysisSerializer(allow_null=True, help_text="Null until it has been read.")
    sentences = SentenceSerializer(many=True)
    seen_before = serializers.SerializerMethodField()

    class Meta(ImageSerializer.Meta):
        fields = [*ImageSerializer.Meta.fields, "nearby", "analysis", "sentences", "seen_before"]

    @extend_schema_field(SightingSerializer(many=True))
    def get_seen_before(self, image: Image) -> Any:
        seen = sightings([image], caller(self.context["request"]))
        return SightingSerializer(seen.get(image.pk, []), many=True).data


class CaptionSerializer(serializers.Serializer[Any]):
    caption = serializers.CharField(max_length=MAX_CAPTION, allow_blank=True)


class FoundImageSerializer(serializers.Serializer[Any]):
    image = ImageSerializer()
    found_by = serializers.ChoiceField(Route.choices)


class FoundImagesSerializer(serializers.Serializer[Any]):
    results = FoundImageSerializer(many=True)
    by_clip = serializers.ChoiceField(State.choices, help_text="While this is `queued`, ask again for more.")


@allow(*DESK)
class ImageViewSet(VisibleRows, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Image]):
    """An image, with its text, objects, EXIF and copies. Add one as a file, to a collection or a claim."""

    queryset = Image.objects.all()
    serializer_class = ImageDetailSerializer
    pagination_class = None

    @extend_schema(request=CaptionSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Set its caption."""
        image = self.get_object()
        caption_image(image, validated(CaptionSerializer, request).get("caption", image.caption))
        return self.retrieve(request)

    @extend_schema(parameters=[SearchSerializer], responses=FoundImagesSerializer)
    @action(detail=False)
    def search(self, request: Request) -> Response:
        """Images by caption, objects, text and CLIP, best first."""
        asked = validated(SearchSerializer, request)
        among = self.get_queryset().current_in(chosen_by_name(asked["collection"], caller(request)))
        found, by_clip = find_images(asked["q"], among)
        results = [{"image": image, "found_by": route} for image, route in found.items()][: asked["limit"]]
        return Response(FoundImagesSerializer({"results": results, "by_clip": by_clip}).data)

    @extend_schema(responses=A_JPEG)
    @action(detail=True)
    def thumbnail(self, request: Request, pk: str) -> HttpResponse:
        """A small, upright copy with no metadata."""
        return downloads.thumbnail_response(self.get_object())

from typing import Any

from rest_framework import serializers

from factdesk.corpus.models import Collection, Document, Sentence, Upload, Version
from factdesk.corpus.searching import MAX_QUERY, MAX_RESULTS


class CollectionNames(serializers.SlugRelatedField[Collection]):
    """Programs name collections, as commands do."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__("name", queryset=Collection.objects.all(), **kwargs)

    def to_internal_value(self, data: Any) -> Collection:
        return Collection.objects.named(serializers.CharField().run_validation(data))


class CollectionSerializer(serializers.ModelSerializer[Collection]):
    class Meta:
        model = Collection
        fields = ["id", "name", "description", "is_demo", "document_count", "created"]


class VersionSerializer(serializers.ModelSerializer[Version]):
    name = serializers.CharField(source="document.name")
    collection = serializers.CharField(source="document.collection.name")

    class Meta:
        model = Version
        fields = ["id", "document", "collection", "name", "title", "number", "is_current", "created"]


class SentenceSerializer(serializers.ModelSerializer[Sentence]):
    class Meta:
        model = Sentence
        fields = ["id", "line", "text"]


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=MAX_QUERY)
    collection = CollectionNames(many=True, required=False, help_text="Repeat it for several. Default: all real ones.")
    limit = serializers.IntegerField(min_value=1, max_value=MAX_RESULTS, default=10)


class ResultSerializer(serializers.Serializer[Any]):
    version = VersionSerializer()
    sentences = SentenceSerializer(many=True)


class NewUploadSerializer(serializers.Serializer[Any]):
    collection = CollectionNames()
    file = serializers.FileField()
    replaces = serializers.PrimaryKeyRelatedField(
        queryset=Document.objects.all(), required=False, help_text="The document that this is a new version of."
    )


class UploadSerializer(serializers.ModelSerializer[Upload]):
    collection = serializers.CharField(source="collection.name")

    class Meta:
        model = Upload
        fields = ["id", "collection", "name", "state", "progress", "outcome", "problems", "created"]

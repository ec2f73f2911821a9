from typing import Any

from rest_framework import serializers

from factdesk.accounts.models import User
from factdesk.corpus.forms import OutsideForm
from factdesk.corpus.models import Collection, Image, Intake, OutsideSettings, Sentence, Trust, Version
from factdesk.corpus.searching import MAX_QUERY, MAX_RESULTS


class CollectionNames(serializers.SlugRelatedField[Collection]):
    """Programs name collections, as commands do."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__("name", queryset=Collection.objects.none(), **kwargs)

    def to_internal_value(self, data: Any) -> Collection:
        offered = Collection.objects.offered_to(self.context["request"].user)
        return offered.named(serializers.CharField().run_validation(data))


def readers_field(**options: Any) -> Any:
    options.setdefault("queryset", User.objects.on_desk())
    return serializers.SlugRelatedField("email", many=True, required=False, help_text="By e-mail address.", **options)


class CollectionSerializer(serializers.ModelSerializer[Collection]):
    readers = readers_field(queryset=User.objects.filter(is_active=True))

    class Meta:
        model = Collection
        fields = ["id", "name", "description", "trust", "restricted", "readers", "is_demo", "document_count", "created"]


class EditCollectionSerializer(CollectionSerializer):
    hide_claims = serializers.BooleanField(help_text="Restrict it even if that hides claims from their own authors.")

    class Meta(CollectionSerializer.Meta):
        fields = [*CollectionSerializer.Meta.fields, "hide_claims"]


class VersionSerializer(serializers.ModelSerializer[Version]):
    name = serializers.CharField(source="document.name")
    collection = serializers.CharField(source="document.collection.name")
    deleted = serializers.BooleanField(source="document.deleted")
    publisher = serializers.CharField(source="publisher.name", default="")
    trust = serializers.ChoiceField(Trust.choices, allow_null=True)

    class Meta:
        model = Version
        exclude = ["redirects", "digest", "added_by"]


class DetailsSerializer(serializers.Serializer[Any]):
    publisher = serializers.CharField(max_length=300, allow_blank=True)
    author = serializers.CharField(max_length=300, allow_blank=True)
    published = serializers.DateField(allow_null=True)
    trust = serializers.ChoiceField(Trust.choices, allow_blank=True)
    for_publisher = serializers.BooleanField(help_text="Set `trust` for everything from this publisher.")


class SentenceSerializer(serializers.ModelSerializer[Sentence]):
    class Meta:
        model = Sentence
        fields = ["id", "line", "text", "place", "image", "region"]


class ImageSerializer(serializers.ModelSerializer[Image]):
    is_waiting = serializers.BooleanField(help_text="Its text, objects and copies are not yet known.")

    class Meta:
        model = Image
        fields = ["id", "version", "caption", "place", "sha256", "is_claim", "is_waiting", "error"]


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=MAX_QUERY)
    collection = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="By name. Default: all open, real ones."
    )
    limit = serializers.IntegerField(min_value=1, max_value=MAX_RESULTS, default=10)


class ResultSerializer(serializers.Serializer[Any]):
    version = VersionSerializer()
    sentences = SentenceSerializer(many=True)


class SourcesSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(
        source="files",
        child=serializers.FileField(allow_empty_file=True),
        required=False,
        help_text="Repeat for several.",
    )
    url = serializers.URLField(max_length=2000, required=False)
    title = serializers.CharField(required=False, allow_blank=True, help_text="For `text`.")
    text = serializers.CharField(required=False)


class NewVersionSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class IntakeSerializer(serializers.ModelSerializer[Intake]):
    class Meta:
        model = Intake
        fields = ["id", "kind", "name", "state", "progress", "outcome", "problems", "created"]


class ServiceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    host = serializers.CharField(help_text="Where the claim goes.")


class OutsideSettingsSerializer(serializers.ModelSerializer[OutsideSettings]):
    class Meta:
        model = OutsideSettings
        fields = OutsideForm.Meta.fields
        extra_kwargs = {"brave_key": {"write_only": True}}

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from factdesk.checks.evidence import shown_evidence
from factdesk.checks.models import Basis, Claim, Correction, Decision, Evidence, Run, Summary, Verdict
from factdesk.checks.models.claim import MAX_NOTE
from factdesk.checks.summary_text import draft, plain
from factdesk.checks.wording import LABEL_CHOICES
from factdesk.common.claim_text import clean_claim
from factdesk.corpus.api.serializers import CollectionNames, VersionSerializer, readers_field
from factdesk.corpus.models import Version


class RunSerializer(serializers.ModelSerializer[Run]):
    label = serializers.SerializerMethodField(help_text="Null until the state is `done`.")  # type: ignore[assignment]

    class Meta:
        model = Run
        exclude = ["claim", "selection", "requested_by", "priority"]

    def get_label(self, run: Run) -> str | None:
        return run.label or None


class NewRunSerializer(serializers.Serializer[Any]):
    basis = serializers.ChoiceField(Basis.choices, default=Basis.SEARCH)
    collections = CollectionNames(many=True, required=False)
    earlier_only = serializers.BooleanField(required=False)


class OutsideSearchSerializer(serializers.Serializer[Any]):
    service = serializers.CharField(default="wikipedia")
    confirmed = serializers.BooleanField(default=False, help_text="Needed to send a confidential claim.")


class VerdictSerializer(serializers.ModelSerializer[Verdict]):
    note = serializers.CharField(max_length=MAX_NOTE, required=False, allow_blank=True)
    author = serializers.CharField(source="author.name", read_only=True)

    class Meta:
        model = Verdict
        fields = ["id", "label", "note", "author", "created"]


class CorrectionSerializer(serializers.ModelSerializer[Correction]):
    author = serializers.CharField(source="author.name", read_only=True)
    seen = serializers.IntegerField(
        write_only=True, required=False, allow_null=True, help_text="To replace a colleague's decision, its id."
    )

    class Meta:
        model = Correction
        exclude = ["claim"]
        read_only_fields = ["claim_text", "suggested", "evidence", "state", "error", "label"]


class EvidenceSerializer(serializers.ModelSerializer[Evidence]):
    version = VersionSerializer(source="sentence.version", allow_null=True)
    line = serializers.IntegerField(source="sentence.line", allow_null=True)
    image = serializers.IntegerField(source="sentence.image_id", allow_null=True, help_text="If it was read from one.")
    region = serializers.JSONField(source="sentence.region", allow_null=True, help_text="Its outlines in that image.")
    stance = serializers.ChoiceField(LABEL_CHOICES, allow_null=True, help_text="Null until a run has read it.")
    deciding = serializers.BooleanField()

    class Meta:
        model = Evidence
        exclude = ["claim", "rank", "decided_by"]


class CitationSerializer(serializers.ModelSerializer[Evidence]):
    link = serializers.CharField(source="sentence.get_absolute_url", allow_null=True, help_text="Its place, as a page.")

    class Meta:
        model = Evidence
        fields = ["id", "quote", "title", "place", "sentence", "link"]


class SummarySerializer(serializers.ModelSerializer[Summary]):
    citations = CitationSerializer(source="cited", many=True, help_text="A sentence's `cites` count these from 1.")
    text = serializers.SerializerMethodField(help_text="All of it, as plain text.")
    draft = serializers.SerializerMethodField(help_text="A ruling to edit. Empty until the state is `done`.")

    class Meta:
        model = Summary
        fields = ["state", "error", "text", "paragraphs", "unknown", "ruling", "citations", "writer", "draft"]

    def get_text(self, summary: Summary) -> str:
        return plain(summary.paragraphs, summary.unknown)

    def get_draft(self, summary: Summary) -> str:
        return draft(summary)


class NewEvidenceSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField()


class DecisionSerializer(serializers.Serializer[Any]):
    decision = serializers.ChoiceField(Decision.choices)


class ClaimDetailsSerializer(serializers.ModelSerializer[Claim]):
    restricted = serializers.BooleanField(required=False, help_text="Confidential: for you and `readers` alone.")
    readers = readers_field()

    class Meta:
        model = Claim
        fields = ["text", "claimant", "claimed_on", "link", "earlier_only", "restricted", "readers"]

    def validate_text(self, text: str) -> str:
        return clean_claim(text)


class NewClaimSerializer(ClaimDetailsSerializer):
    collections = CollectionNames(many=True, required=False, help_text="By name. Default: all open, real ones.")
    screenshot = serializers.FileField(required=False, help_text="The claim as an image. `text` may then be left out.")

    class Meta(ClaimDetailsSerializer.Meta):
        fields = [*ClaimDetailsSerializer.Meta.fields, "collections", "screenshot"]
        extra_kwargs = {"text": {"required": False}}

    def validate(self, details: dict[str, Any]) -> dict[str, Any]:
        if not (details.get("text") or details.get("screenshot")):
            raise serializers.ValidationError({"text": "Give the claim as text, or as a screenshot."})
        # A form cannot tell a list that is left out from one that is empty.
        return details if "collections" in self.initial_data else details | {"collections": None}


class ClaimSerializer(serializers.ModelSerializer[Claim]):
    restricted = serializers.BooleanField(source="is_restricted", help_text="Itself, or by a collection that it uses.")
    source_changed = serializers.BooleanField(help_text="A document that it quotes has a newer version.")
    suggestion = RunSerializer(source="latest_run")
    verdict = VerdictSerializer(source="latest_verdict", allow_null=True)

    class Meta:
        model = Claim
        exclude = ["collections", "attachments", "created_by", "latest_run", "latest_verdict"]


class WorkspaceSerializer(ClaimSerializer):
    collections = CollectionNames(many=True, source="shared_collections")
    readers = readers_field(source="attachments.readers")
    attached = serializers.SerializerMethodField()
    evidence = serializers.SerializerMethodField()
    correction = CorrectionSerializer(allow_null=True, help_text="The latest decision on the claim's wording.")
    summary = SummarySerializer(source="latest_run.summary", allow_null=True, help_text="It follows the suggestion.")

    class Meta(ClaimSerializer.Meta):
        exclude = ClaimSerializer.Meta.exclude[1:]

    @extend_schema_field(VersionSerializer(many=True))
    def get_attached(self, claim: Claim) -> Any:
        versions = Version.objects.current_in(claim.attachments).select_related("document__collection", "publisher")
        return VersionSerializer(versions.order_by("document"), many=True).data

    @extend_schema_field(EvidenceSerializer(many=True))
    def get_evidence(self, claim: Claim) -> Any:
        return EvidenceSerializer(shown_evidence(claim), many=True).data

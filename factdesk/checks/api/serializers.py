from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from factdesk.checks.claim_text import clean_claim
from factdesk.checks.evidence import shown_evidence
from factdesk.checks.models import Basis, Claim, Decision, Evidence, Run, Verdict
from factdesk.checks.models.claim import MAX_NOTE
from factdesk.checks.wording import LABEL_CHOICES
from factdesk.corpus.models import Sentence
from factdesk.corpus.serializers import CollectionNames


class RunSerializer(serializers.ModelSerializer[Run]):
    label = serializers.SerializerMethodField(help_text="Null until the state is `done`.")  # type: ignore[assignment]

    class Meta:
        model = Run
        exclude = ["claim", "selection", "requested_by"]

    def get_label(self, run: Run) -> str | None:
        return run.label or None


class NewRunSerializer(serializers.Serializer[Any]):
    basis = serializers.ChoiceField(Basis.choices, default=Basis.SEARCH)
    collections = CollectionNames(many=True, required=False)


class VerdictSerializer(serializers.ModelSerializer[Verdict]):
    note = serializers.CharField(max_length=MAX_NOTE, required=False, allow_blank=True)
    author = serializers.CharField(source="author.name", read_only=True)

    class Meta:
        model = Verdict
        fields = ["id", "label", "note", "author", "created"]


class EvidenceSerializer(serializers.ModelSerializer[Evidence]):
    version = serializers.IntegerField(source="sentence.version_id", allow_null=True)
    line = serializers.IntegerField(source="sentence.line", allow_null=True)
    stance = serializers.ChoiceField(LABEL_CHOICES, allow_null=True, help_text="Null until a run has read it.")
    deciding = serializers.BooleanField()

    class Meta:
        model = Evidence
        exclude = ["claim", "rank", "decided_by"]


class NewEvidenceSerializer(serializers.Serializer[Any]):
    sentence = serializers.PrimaryKeyRelatedField(queryset=Sentence.objects.all(), pk_field=serializers.IntegerField())


class DecisionSerializer(serializers.Serializer[Any]):
    decision = serializers.ChoiceField(Decision.choices)


class ClaimDetailsSerializer(serializers.ModelSerializer[Claim]):
    class Meta:
        model = Claim
        fields = ["text", "claimant", "claimed_on", "link"]

    def validate_text(self, text: str) -> str:
        return clean_claim(text)


class NewClaimSerializer(ClaimDetailsSerializer):
    collections = CollectionNames(many=True, required=False, help_text="By name. Default: all real ones.")

    class Meta(ClaimDetailsSerializer.Meta):
        fields = [*ClaimDetailsSerializer.Meta.fields, "collections"]


class ClaimSerializer(ClaimDetailsSerializer):
    suggestion = RunSerializer(source="latest_run")
    verdict = VerdictSerializer(source="latest_verdict", allow_null=True)

    class Meta(ClaimDetailsSerializer.Meta):
        fields = ["id", *ClaimDetailsSerializer.Meta.fields, "is_sample", "created", "suggestion", "verdict"]


class WorkspaceSerializer(ClaimSerializer):
    collections = CollectionNames(many=True)
    evidence = serializers.SerializerMethodField()

    class Meta(ClaimSerializer.Meta):
        fields = [*ClaimSerializer.Meta.fields, "collections", "evidence"]

    @extend_schema_field(EvidenceSerializer(many=True))
    def get_evidence(self, claim: Claim) -> Any:
        return EvidenceSerializer(shown_evidence(claim), many=True).data

"""What a lead sends and gets."""

from typing import Any

from rest_framework import serializers

from factdesk.annotation.exporting.dataset import BALANCES, Dataset
from factdesk.annotation.exporting.files import FILES
from factdesk.annotation.forms import DUTIES, MAX_NOTE, SETTINGS
from factdesk.annotation.models import Claim, Member, Project, Upload
from factdesk.annotation.planning import MAX_SAMPLE
from factdesk.annotation.ruling import DECISIONS
from factdesk.corpus.api.serializers import CollectionNames


class ProjectSerializer(serializers.ModelSerializer[Project]):
    collection = CollectionNames()

    class Meta:
        model = Project
        fields = ["id", "collection", *SETTINGS, "created"]


class EditProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = SETTINGS


class MemberSerializer(serializers.ModelSerializer[Member]):
    email = serializers.EmailField(source="user.email")
    name = serializers.CharField(source="user.name")

    class Meta:
        model = Member
        fields = ["id", "email", "name", "pseudonym", *DUTIES, "is_active"]


class NewMemberSerializer(serializers.ModelSerializer[Member]):
    email = serializers.EmailField(max_length=254)
    name = serializers.CharField(max_length=150, required=False, help_text="For someone who is new to FactDesk.")

    class Meta:
        model = Member
        fields = ["email", "name", *DUTIES]


class EditMemberSerializer(serializers.ModelSerializer[Member]):
    class Meta:
        model = Member
        fields = [*DUTIES, "is_active"]


class SampleSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=1, max_value=MAX_SAMPLE)
    openings_only = serializers.BooleanField(default=True)


class UploadSerializer(serializers.ModelSerializer[Upload]):
    file = serializers.FileField(write_only=True)

    class Meta:
        model = Upload
        fields = ["id", "file", "relabel", "name", "state", "outcome", "problems", "created"]
        read_only_fields = ["name", "state", "outcome", "problems"]


class ExportSerializer(serializers.Serializer[Any]):
    dev = serializers.FloatField(default=Dataset.dev, help_text="Per cent.")
    test = serializers.FloatField(default=Dataset.test, help_text="Per cent.")
    balance = serializers.ChoiceField(list(BALANCES), default=Dataset.balance)
    all_pages = serializers.BooleanField(default=False)
    file = serializers.ChoiceField(FILES, required=False, help_text="Without it, only the counts.")


class ProjectClaimSerializer(serializers.ModelSerializer[Claim]):
    key = serializers.CharField(help_text="Its id in files.")

    class Meta:
        model = Claim
        fields = ["id", "key", "text", "mutation", "status", "label", "ruling_note", "lesson", "revision"]


class RulingSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField()
    decision = serializers.ChoiceField(DECISIONS)
    groups = serializers.ListField(
        child=serializers.IntegerField(), default=list, help_text="Positions in `candidates`."
    )
    text = serializers.CharField(required=False, help_text="A corrected wording.")
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE)

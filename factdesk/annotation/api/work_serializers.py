"""What an annotator's screen sends."""

from typing import Any

from rest_framework import serializers

from factdesk.annotation.forms import MAX_NOTE
from factdesk.annotation.vocabulary import MUTATIONS, SKIPS, STANCES, Answer, Kind
from factdesk.common.claim_text import MAX_CLAIM
from factdesk.corpus.searching import MAX_QUERY

MAX_GROUPS, MAX_SENTENCES, MAX_CLAIMS = 100, 50, 20


def sentences(**options: Any) -> serializers.ListField:
    number = serializers.IntegerField(min_value=-(2**31), max_value=2**53)
    place = serializers.ListField(child=number, min_length=2, max_length=2, help_text="A page's id, and a line.")
    return serializers.ListField(child=place, max_length=MAX_SENTENCES, **options)


def typed(limit: int, **options: Any) -> serializers.CharField:
    return serializers.CharField(allow_blank=True, trim_whitespace=False, max_length=limit, **options)


class GroupSerializer(serializers.Serializer[Any]):
    label = serializers.ChoiceField([stance.value for stance in STANCES])  # type: ignore[assignment]
    sentences = sentences(min_length=1)


class WrittenClaimSerializer(serializers.Serializer[Any]):
    text = typed(MAX_CLAIM)
    mutations = serializers.DictField(child=typed(MAX_CLAIM), default=dict, help_text=", ".join(MUTATIONS))

    def validate_mutations(self, mutations: dict[str, str]) -> dict[str, str]:
        if not set(mutations) <= set(MUTATIONS):
            raise serializers.ValidationError(f"The mutations are {', '.join(MUTATIONS)}.")
        return mutations


class WorkSerializer(serializers.Serializer[Any]):
    claims = serializers.ListField(child=WrittenClaimSerializer(), max_length=MAX_CLAIMS, required=False)
    groups = serializers.ListField(child=GroupSerializer(), max_length=MAX_GROUPS, required=False)
    verdict = serializers.ChoiceField(
        [answer.value for answer in (Answer.NOT_ENOUGH_INFO, *SKIPS)], required=False, allow_blank=True
    )
    flag = typed(MAX_NOTE, required=False)
    ticked = sentences(required=False, help_text="In a draft: those that are in no group yet.")


class SubmissionSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField(help_text="The task's.")
    work = WorkSerializer()
    seconds = serializers.FloatField(min_value=0, default=0)


class NextSerializer(serializers.Serializer[Any]):
    duty = serializers.ChoiceField([Kind.WRITE.value, Kind.LABEL.value])
    have = serializers.DictField(
        child=serializers.IntegerField(), default=dict, help_text="Not to send again, as in `held`."
    )


class PageSearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=MAX_QUERY)


class PageSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(min_value=0, max_value=2**30, default=0)
    links = serializers.BooleanField(default=False, help_text="Also the pages that it leads to.")

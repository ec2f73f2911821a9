from typing import Any

from rest_framework import serializers

from factdesk.checks.exhibits import REASONS
from factdesk.corpus.api.images import SightingSerializer
from factdesk.corpus.api.serializers import ImageSerializer
from factdesk.jobs.state import State


class ExhibitSerializer(serializers.Serializer[Any]):
    image = ImageSerializer()
    reason = serializers.ChoiceField(list(REASONS.items()))
    evidence = serializers.ListField(source="quote_ids", child=serializers.IntegerField())
    link = serializers.CharField(help_text="Its page, with the best quote outlined.")
    seen_before = SightingSerializer(source="sightings", many=True)


class ExhibitsSerializer(serializers.Serializer[Any]):
    results = ExhibitSerializer(source="shown", many=True)
    by_clip = serializers.ChoiceField(State.choices, help_text="While this is `queued`, ask again for more.")

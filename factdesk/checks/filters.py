from typing import Any

import django_filters
from django import forms
from django.db.models import Q, QuerySet

from factdesk.checks.models import Claim
from factdesk.checks.wording import LABEL_CHOICES, WORDS


class ClaimFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(label="Find a claim", method="search")
    suggested = django_filters.ChoiceFilter(
        "latest_run__label",
        label="Suggestion",
        empty_label="Any suggestion",
        choices=[(label.value, words.suggestion) for label, words in WORDS.items()],
    )
    verdict = django_filters.ChoiceFilter(
        "latest_verdict__label",
        label="Verdict",
        empty_label="Any verdict",
        null_label="No verdict yet",
        choices=LABEL_CHOICES,
    )
    mine = django_filters.BooleanFilter(label="Only mine", method="own", widget=forms.CheckboxInput)
    changed = django_filters.BooleanFilter(label="Source changed", method="flagged", widget=forms.CheckboxInput)

    def flagged(self, claims: QuerySet[Any], _: str, only: bool) -> QuerySet[Any]:
        return claims.filter(source_changed=True) if only else claims

    def search(self, claims: QuerySet[Claim], _: str, text: str) -> QuerySet[Claim]:
        for word in text.split()[:20]:
            claims = claims.filter(Q(text__icontains=word) | Q(claimant__icontains=word))
        return claims

    def own(self, claims: QuerySet[Claim], _: str, only: bool) -> QuerySet[Claim]:
        return claims.filter(created_by=self.request.user) if only else claims

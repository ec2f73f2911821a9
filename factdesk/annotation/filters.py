import django_filters
from django import forms
from django.db.models import Q, QuerySet

from factdesk.annotation.models import Claim
from factdesk.annotation.models.claim import LABEL_CHOICES
from factdesk.annotation.vocabulary import TO_ADJUDICATE, Mutation, Status

ADJUDICATE = "adjudicate"


class ProjectFilter(django_filters.FilterSet):
    q = django_filters.CharFilter("name", "icontains", label="Find a project")


class ClaimFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(method="find", label="Find by wording or id")
    status = django_filters.ChoiceFilter(
        method="standing",
        choices=[(ADJUDICATE, "To adjudicate"), *Status.choices],
        label="Status",
        empty_label="Any status",
    )
    label = django_filters.ChoiceFilter(choices=LABEL_CHOICES, label="Label", empty_label="Any label")
    mutation = django_filters.ChoiceFilter(choices=Mutation.choices, label="Mutation", empty_label="Any mutation")
    practice = django_filters.BooleanFilter(method="practised", label="Practice", widget=forms.CheckboxInput)

    def find(self, claims: QuerySet[Claim], name: str, value: str) -> QuerySet[Claim]:
        return claims.filter(Q(text__icontains=value) | Q(key=value))

    def standing(self, claims: QuerySet[Claim], name: str, value: str) -> QuerySet[Claim]:
        return claims.filter(status__in=TO_ADJUDICATE if value == ADJUDICATE else [value])

    def practised(self, claims: QuerySet[Claim], name: str, value: bool) -> QuerySet[Claim]:
        return claims.exclude(lesson="") if value else claims

import django_filters
from django import forms


class CollectionFilter(django_filters.FilterSet):
    q = django_filters.CharFilter("name", "icontains", label="Find a collection")


class DocumentFilter(django_filters.FilterSet):
    q = django_filters.CharFilter("title", "icontains", label="Find by title")
    # An unticked box is False, not absent, so deleted documents are left out unless it is ticked.
    deleted = django_filters.BooleanFilter("document__deleted", label="Deleted ones", widget=forms.CheckboxInput)

import django_filters


class CollectionFilter(django_filters.FilterSet):
    q = django_filters.CharFilter("name", "icontains", label="Find a collection")


class DocumentFilter(django_filters.FilterSet):
    q = django_filters.CharFilter("title", "icontains", label="Find by title")

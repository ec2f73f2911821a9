import django_filters
from django.db.models import Q, QuerySet

from factdesk.accounts.models import User
from factdesk.accounts.roles import Role


class PeopleFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(label="Name or e-mail address", method="search")
    role = django_filters.ChoiceFilter(label="Role", choices=Role.choices, empty_label="Any role", method="holding")

    def search(self, people: QuerySet[User], _: str, text: str) -> QuerySet[User]:
        return people.filter(Q(name__icontains=text) | Q(email__icontains=text))

    def holding(self, people: QuerySet[User], _: str, role: str) -> QuerySet[User]:
        return people.filter(roles__contains=[role])

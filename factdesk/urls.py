from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView
from rest_framework.authentication import SessionAuthentication
from rest_framework.routers import SimpleRouter

from factdesk import views
from factdesk.accounts.access import allow
from factdesk.accounts.api import PeopleViewSet
from factdesk.accounts.api_access import HasAccess, TokenAuthentication
from factdesk.accounts.roles import Role
from factdesk.annotation.api.projects import ProjectViewSet
from factdesk.annotation.api.work import TaskViewSet, WorkViewSet
from factdesk.checks.api.claims import ClaimViewSet
from factdesk.checks.api.documents import VersionViewSet
from factdesk.checks.api.fever import PredictView
from factdesk.corpus.api.collections import CollectionViewSet, IntakeViewSet, SearchView
from factdesk.corpus.api.images import ImageViewSet
from factdesk.corpus.api.outside import ServicesView, SettingsView


@allow(*Role)
class SchemaView(SpectacularAPIView):
    # The docs page fetches it with the reader's session.
    authentication_classes = [TokenAuthentication, SessionAuthentication]
    permission_classes = [HasAccess]


api = SimpleRouter()
api.register("claims", ClaimViewSet, "api-claim")
api.register("collections", CollectionViewSet, "api-collection")
api.register("versions", VersionViewSet, "api-version")
api.register("images", ImageViewSet, "api-image")
api.register("intakes", IntakeViewSet, "api-intake")
api.register("people", PeopleViewSet, "api-person")
api.register("projects", ProjectViewSet, "api-project")
api.register("work", WorkViewSet, "api-work")
api.register("tasks", TaskViewSet, "api-task")

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("", include("factdesk.accounts.urls")),
    path("", include("factdesk.corpus.urls")),
    path("", include("factdesk.checks.urls")),
    path("", include("factdesk.annotation.urls")),
    path("api/", include(api.urls)),
    path("api/search/", SearchView.as_view(), name="api-search"),
    path("api/outside/services/", ServicesView.as_view(), name="api-outside-services"),
    path("api/outside/settings/", SettingsView.as_view(), name="api-outside-settings"),
    path("api/schema/", SchemaView.as_view(), name="api-schema"),
    path("api/docs/", views.api_docs, name="api-docs"),
    path("predict", PredictView.as_view(), name="api-predict"),
]

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from factdesk.accounts.access import allow
from factdesk.accounts.roles import DESK, Role
from factdesk.common.api import validated
from factdesk.corpus.api.serializers import OutsideSettingsSerializer, ServiceSerializer
from factdesk.corpus.models import OutsideSettings
from factdesk.corpus.outside.services import offered, save_settings


@allow(*DESK)
class ServicesView(APIView):
    @extend_schema(responses=ServiceSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The outside searches on offer."""
        return Response(ServiceSerializer(offered(OutsideSettings.current()), many=True).data)


@allow(Role.ADMIN)
class SettingsView(APIView):
    """What the desk may reach beyond this machine. For admins."""

    serializer_class = OutsideSettingsSerializer

    def get(self, request: Request) -> Response:
        return Response(OutsideSettingsSerializer(OutsideSettings.current()).data)

    def patch(self, request: Request) -> Response:
        save_settings(**validated(OutsideSettingsSerializer, request))
        return self.get(request)

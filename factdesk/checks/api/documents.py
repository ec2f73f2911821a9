from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import caller
from factdesk.accounts.roles import Role
from factdesk.checks import purging
from factdesk.checks.api.serializers import ClaimSerializer
from factdesk.common.api import paged
from factdesk.corpus import documents
from factdesk.corpus.api import versions


class VersionViewSet(versions.VersionViewSet):
    """One version of a document."""

    @extend_schema(responses=ClaimSerializer(many=True))
    @action(detail=True)
    def claims(self, request: Request, pk: str) -> Response:
        """The checks that quote any version of its document. Look here before deleting it."""
        return paged(self, purging.claims_quoting(self.get_object().document, caller(request)), ClaimSerializer)

    def destroy(self, request: Request, pk: str) -> Response:
        """Take its document out of every search. Checks keep their quotes."""
        documents.delete_document(self.get_object().document)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @allow(Role.ADMIN)
    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def purge(self, request: Request, pk: str) -> Response:
        """Erase its document for good, with every version, original, image and quote. For admins."""
        purging.purge_document(self.get_object().document)
        return Response(status=status.HTTP_204_NO_CONTENT)

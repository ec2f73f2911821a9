from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import VisibleRows, caller
from factdesk.accounts.roles import DESK
from factdesk.checks import claims, evidence, sourcing
from factdesk.checks.api import serializers
from factdesk.checks.api.images import ExhibitsSerializer
from factdesk.checks.correcting import decide_correction
from factdesk.checks.exhibits import exhibits
from factdesk.checks.filters import ClaimFilter
from factdesk.checks.highlighting import request_highlights
from factdesk.checks.models import Claim
from factdesk.checks.requesting import request_run
from factdesk.checks.summarizing import request_summary
from factdesk.common.api import paged, validated
from factdesk.corpus.api.collections import SOURCE_PARSERS, accepted, takes_sources
from factdesk.corpus.api.serializers import IntakeSerializer, SourcesSerializer
from factdesk.jobs.queues import Priority

WORKSPACE = serializers.WorkspaceSerializer


def workspace(claim: Claim, code: int = status.HTTP_200_OK) -> Response:
    return Response(WORKSPACE(Claim.objects.for_listing().get(pk=claim.pk)).data, code)


@allow(*DESK)
@extend_schema_view(list=extend_schema(description="Claims, newest first."))
class ClaimViewSet(VisibleRows, viewsets.ReadOnlyModelViewSet[Claim]):
    queryset = Claim.objects.all()
    serializer_class = serializers.ClaimSerializer
    filterset_class = ClaimFilter
    parser_classes = SOURCE_PARSERS[::-1]

    @extend_schema(request=serializers.NewClaimSerializer, responses={201: WORKSPACE})
    def create(self, request: Request) -> Response:
        """Enter a claim and start its check. Fetch it again until `suggestion.state` is `done` or `failed`."""
        details = validated(serializers.NewClaimSerializer, request)
        claim = claims.submit_claim(caller(request), priority=Priority.PROGRAM, **details)
        return workspace(claim, status.HTTP_201_CREATED)

    @extend_schema(responses=WORKSPACE)
    def retrieve(self, request: Request, *args: object, **kwargs: object) -> Response:
        """A claim with its suggestion, its evidence and the desk's verdict."""
        return Response(WORKSPACE(self.get_object()).data)

    @extend_schema(request=serializers.ClaimDetailsSerializer, responses=WORKSPACE)
    def partial_update(self, request: Request, pk: str) -> Response:
        """New wording starts a new check, and is refused once there is a verdict."""
        claim, changes = self.get_object(), validated(serializers.ClaimDetailsSerializer, request)
        return workspace(claims.edit_claim(claim, caller(request), **changes))

    def destroy(self, request: Request, pk: str) -> Response:
        """For its author until it has a verdict, and for editors."""
        claims.delete_claim(self.get_object(), caller(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=serializers.NewRunSerializer, responses={202: WORKSPACE})
    @action(detail=True, methods=["post"])
    def runs(self, request: Request, pk: str) -> Response:
        """Check again: by a new `search`, or on the accepted evidence alone (`selection`)."""
        claim, asked = self.get_object(), validated(serializers.NewRunSerializer, request)
        request_run(claim, caller(request), priority=Priority.PROGRAM, **asked)
        return workspace(claim, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None, responses={202: WORKSPACE})
    @action(detail=True, methods=["post"])
    def highlights(self, request: Request, pk: str) -> Response:
        """Find the words that drove the suggestion. Fetch the claim until `suggestion.highlight_state` is `done`."""
        claim = self.get_object()
        request_highlights(claim, Priority.PROGRAM)
        return workspace(claim, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None, responses={202: WORKSPACE})
    @action(detail=True, methods=["post"])
    def summary(self, request: Request, pk: str) -> Response:
        """Write the summary again, if it has failed or was purged. One follows every check without being asked for."""
        claim = self.get_object()
        request_summary(claim.latest_run_id)
        return workspace(claim, status.HTTP_202_ACCEPTED)

    @extend_schema(responses=ExhibitsSerializer)
    @action(detail=True)
    def images(self, request: Request, pk: str) -> Response:
        """Its screenshot, and the images that are quoted, attached or found for it, each with its copies."""
        return Response(ExhibitsSerializer(exhibits(self.get_object(), caller(request))).data)

    @takes_sources
    @action(detail=True, methods=["post"], parser_classes=SOURCE_PARSERS, pagination_class=None)
    def sources(self, request: Request, pk: str) -> Response:
        """Attach files, an address or pasted text. The claim is checked again as each arrives."""
        return accepted(sourcing.attach(self.get_object(), caller(request), **validated(SourcesSerializer, request)))

    @extend_schema(
        request=serializers.OutsideSearchSerializer, responses={202: IntakeSerializer(many=True)}, filters=False
    )
    @action(detail=True, methods=["post"], pagination_class=None)
    def search(self, request: Request, pk: str) -> Response:
        """Send the claim's wording to an outside service, attach the pages found, and check again."""
        claim, asked = self.get_object(), validated(serializers.OutsideSearchSerializer, request)
        return accepted(sourcing.search_outside(claim, caller(request), **asked))

    @extend_schema(request=serializers.NewEvidenceSerializer, responses={201: WORKSPACE})
    @action(detail=True, methods=["post"])
    def evidence(self, request: Request, pk: str) -> Response:
        """Add a sentence from a search, as accepted."""
        claim = self.get_object()
        evidence.add_evidence(claim, caller(request), **validated(serializers.NewEvidenceSerializer, request))
        return workspace(claim, status.HTTP_201_CREATED)

    @extend_schema(
        request=serializers.DecisionSerializer,
        responses=WORKSPACE,
        parameters=[OpenApiParameter("evidence_id", int, "path")],
    )
    @action(detail=True, methods=["put"], url_path=r"evidence/(?P<evidence_id>[0-9]+)")
    def decision(self, request: Request, pk: str, evidence_id: str) -> Response:
        """Accept or reject a piece of evidence."""
        claim = self.get_object()
        item = get_object_or_404(claim.evidence, pk=evidence_id)
        evidence.decide(item, caller(request), **validated(serializers.DecisionSerializer, request))
        return workspace(claim)

    @extend_schema(responses=serializers.VerdictSerializer(many=True))
    @action(detail=True, filterset_class=None)
    def verdicts(self, request: Request, pk: str) -> Response:
        """Every verdict that people have recorded, newest first."""
        return paged(self, self.get_object().verdicts.select_related("author"), serializers.VerdictSerializer)

    @extend_schema(request=serializers.VerdictSerializer, responses={201: serializers.VerdictSerializer})
    @verdicts.mapping.post
    def record_verdict(self, request: Request, pk: str) -> Response:
        """Record your verdict. Earlier ones are kept."""
        claim, fields = self.get_object(), validated(serializers.VerdictSerializer, request)
        verdict = claims.record_verdict(claim, caller(request), **fields)
        return Response(serializers.VerdictSerializer(verdict).data, status.HTTP_201_CREATED)

    @extend_schema(responses=serializers.CorrectionSerializer(many=True))
    @action(detail=True, filterset_class=None)
    def corrections(self, request: Request, pk: str) -> Response:
        """Every decision that people have made on a correction, newest first."""
        rows = self.get_object().corrections.select_related("author").prefetch_related("evidence")
        return paged(self, rows, serializers.CorrectionSerializer)

    @extend_schema(request=serializers.CorrectionSerializer, responses={201: serializers.CorrectionSerializer})
    @corrections.mapping.post
    def decide_correction(self, request: Request, pk: str) -> Response:
        """Accept one of `suggestion.corrections` by its text (default: the best), reject them, or give your own."""
        claim, fields = self.get_object(), validated(serializers.CorrectionSerializer, request)
        decided = decide_correction(claim, caller(request), **fields)
        return Response(serializers.CorrectionSerializer(decided).data, status.HTTP_201_CREATED)

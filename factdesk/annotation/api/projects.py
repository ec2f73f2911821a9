from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import VisibleRows, caller
from factdesk.annotation import members as team
from factdesk.annotation import projects, ruling
from factdesk.annotation.api import serializers
from factdesk.annotation.evidence import quoted
from factdesk.annotation.exporting.dataset import Dataset
from factdesk.annotation.exporting.files import export_response
from factdesk.annotation.filters import ClaimFilter
from factdesk.annotation.finding import LEAD
from factdesk.annotation.importing.uploads import add_upload
from factdesk.annotation.models import Project
from factdesk.annotation.planning import sample_sentences
from factdesk.annotation.quality.report import progress_report, quality_report
from factdesk.common.api import paged, validated
from factdesk.common.urls import absolute_url

AN_OBJECT: Any = OpenApiTypes.OBJECT


@allow(LEAD)
class ProjectViewSet(VisibleRows, viewsets.ReadOnlyModelViewSet[Project]):
    """Annotation projects, for their leads."""

    queryset = Project.objects.all()
    serializer_class = serializers.ProjectSerializer

    def create(self, request: Request) -> Response:
        project = projects.create_project(**validated(self.serializer_class, request))
        return Response(self.serializer_class(project).data, status.HTTP_201_CREATED)

    @extend_schema(request=serializers.EditProjectSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        projects.update_project(self.get_object(), **validated(serializers.EditProjectSerializer, request))
        return self.retrieve(request)

    @extend_schema(parameters=[OpenApiParameter("name", required=True, description="Its name, to confirm")])
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete it, with every claim and answer."""
        projects.delete_project(self.get_object(), request.query_params.get("name", ""))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=serializers.MemberSerializer(many=True))
    @action(detail=True)
    def members(self, request: Request, pk: str) -> Response:
        return paged(self, self.get_object().members.select_related("user"), serializers.MemberSerializer)

    @extend_schema(request=serializers.NewMemberSerializer, responses={201: AN_OBJECT})
    @members.mapping.post
    def add_member(self, request: Request, pk: str) -> Response:
        """Someone who is new to FactDesk gets a one-time `link`."""
        member, path = team.add_member(self.get_object(), **validated(serializers.NewMemberSerializer, request))
        link = path and absolute_url(request, path)
        return Response({**serializers.MemberSerializer(member).data, "link": link}, status.HTTP_201_CREATED)

    @extend_schema(
        request=serializers.EditMemberSerializer,
        responses=serializers.MemberSerializer,
        parameters=[OpenApiParameter("member_id", int, "path")],
    )
    @action(detail=True, methods=["patch"], url_path=r"members/(?P<member_id>[0-9]+)")
    def member(self, request: Request, pk: str, member_id: str) -> Response:
        member = get_object_or_404(self.get_object().members, pk=member_id)
        member = team.update_member(member, **validated(serializers.EditMemberSerializer, request))
        return Response(serializers.MemberSerializer(member).data)

    @extend_schema(request=serializers.SampleSerializer, responses=AN_OBJECT)
    @action(detail=True, methods=["post"])
    def sample(self, request: Request, pk: str) -> Response:
        """Sample sentences for writers. `count` is how many were found."""
        return Response(
            {"count": sample_sentences(self.get_object(), **validated(serializers.SampleSerializer, request))}
        )

    @extend_schema(responses=serializers.UploadSerializer(many=True))
    @action(detail=True, parser_classes=[MultiPartParser])
    def imports(self, request: Request, pk: str) -> Response:
        """The files that have been sent, the newest first."""
        return paged(self, self.get_object().uploads.all(), serializers.UploadSerializer)

    @extend_schema(request=serializers.UploadSerializer, responses={202: serializers.UploadSerializer})
    @imports.mapping.post
    def add_import(self, request: Request, pk: str) -> Response:
        """Import claims from JSON Lines, CSV or XLSX. They are in once its state is `done`."""
        upload = add_upload(self.get_object(), **validated(serializers.UploadSerializer, request))
        return Response(serializers.UploadSerializer(upload).data, status.HTTP_202_ACCEPTED)

    @extend_schema(parameters=[serializers.ExportSerializer], responses=AN_OBJECT)
    @action(detail=True)
    def export(self, request: Request, pk: str) -> HttpResponseBase:
        """What an export would hold, or with `file`, that file."""
        project, options = self.get_object(), validated(serializers.ExportSerializer, request)
        name = options.pop("file", "")
        dataset = Dataset(project, **options)
        return export_response(dataset, name) if name else Response(dataset.counts())

    @extend_schema(responses=AN_OBJECT)
    @action(detail=True)
    def quality(self, request: Request, pk: str) -> Response:
        """The dashboard's figures. An undefined one is null."""
        project = self.get_object()
        return Response(progress_report(project) | quality_report(project))

    @extend_schema(
        parameters=[OpenApiParameter(name) for name in ("q", "status", "label", "mutation")],
        responses=serializers.ProjectClaimSerializer(many=True),
    )
    @action(detail=True)
    def claims(self, request: Request, pk: str) -> Response:
        """`status=adjudicate` gives the queue of disagreements and flags."""
        filters = ClaimFilter(request.query_params, self.get_object().claims.order_by("pk"))
        if not filters.is_valid():
            raise ValidationError(filters.errors)
        return paged(self, filters.qs, serializers.ProjectClaimSerializer)

    @extend_schema(
        responses=AN_OBJECT, parameters=[OpenApiParameter("claim_id", int, "path")], operation_id="projects_claim"
    )
    @action(detail=True, url_path=r"claims/(?P<claim_id>[0-9]+)")
    def claim(self, request: Request, pk: str, claim_id: str) -> Response:
        """With the `candidates`: each group of evidence that anyone gave."""
        project = self.get_object()
        claim = get_object_or_404(project.claims, pk=claim_id)
        found = ruling.candidates(claim)
        texts = quoted(project.collection_id, [each.group for each in found])
        candidates = [
            {"stances": each.stances, "sentences": [quote._asdict() for quote in own]}
            for each, own in zip(found, texts, strict=True)
        ]
        return Response({**serializers.ProjectClaimSerializer(claim).data, "candidates": candidates})

    @extend_schema(
        request=serializers.RulingSerializer,
        responses=AN_OBJECT,
        parameters=[OpenApiParameter("claim_id", int, "path")],
    )
    @claim.mapping.post
    def rule(self, request: Request, pk: str, claim_id: str) -> Response:
        """Adjudicate it."""
        claim = get_object_or_404(self.get_object().claims, pk=claim_id)
        ruling.rule(claim, caller(request), **validated(serializers.RulingSerializer, request))
        return self.claim(request, pk, claim_id)

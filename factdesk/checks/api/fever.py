"""The FEVER 2.0 shared task's web API, in its own format."""

from typing import Any

from django.core.exceptions import ValidationError
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from factdesk.accounts.access import allow
from factdesk.accounts.api_access import caller
from factdesk.accounts.roles import DESK
from factdesk.checks.batches import NoAnswer, predict_by_worker
from factdesk.common.claim_text import clean_claim
from factdesk.corpus.collections import chosen_by_name, refuse_empty

MAX_INSTANCES = 1000


@allow(*DESK)
class PredictView(APIView):
    @extend_schema(
        request=OpenApiTypes.OBJECT,
        responses=OpenApiTypes.OBJECT,
        parameters=[OpenApiParameter("collection", many=True, description="By name. Default: all open, real ones.")],
        examples=[
            OpenApiExample("One claim", {"instances": [{"id": 1, "claim": "Lima is in Peru."}]}, request_only=True)
        ],
    )
    def post(self, request: Request) -> Response:
        """Verdicts for up to 1,000 `instances`: all strings, or all objects with `id` and `claim`. Nothing is kept."""
        instances = request.data.get("instances") if isinstance(request.data, dict) else None
        claims = claims_of(instances)
        collections = chosen_by_name(request.query_params.getlist("collection"), caller(request))
        refuse_empty(collections)
        answers = zip(predict_by_worker(claims, collections), instances or [], strict=True)
        predictions = [prediction | {"request_instance": instance} for prediction, instance in answers]
        return Response({"result": "success", "data": {"predictions": predictions}})

    def handle_exception(self, error: Exception) -> Response:
        if isinstance(error, NoAnswer):
            response = Response([str(error)], status.HTTP_503_SERVICE_UNAVAILABLE)
        else:
            response = super().handle_exception(error)
        message = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        response.data = {"result": "error", "data": {"message": message}}
        return response


def claims_of(instances: Any) -> list[str]:
    if not isinstance(instances, list):
        raise ValidationError('Send a JSON object with a list called "instances".')
    if len(instances) > MAX_INSTANCES:
        raise ValidationError(f"Send {MAX_INSTANCES:,} instances at most, or use the predict command.")
    if not (all(isinstance(i, str) for i in instances) or all(isinstance(i, dict) for i in instances)):
        raise ValidationError('The instances must be all strings, or all objects with "id" and "claim".')
    claims = []
    for number, instance in enumerate(instances, 1):
        try:
            claims.append(clean_claim(instance if isinstance(instance, str) else instance.get("claim")))
        except ValidationError as refusal:
            raise ValidationError(f"Instance {number}: {refusal.message}") from None
    return claims

"""What every API view shares."""

from typing import Any

from django.core.exceptions import ValidationError as DjangoValidationError
from django.db.models import QuerySet
from rest_framework import views
from rest_framework.exceptions import ValidationError
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer, as_serializer_error


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    """The functions that pages, commands and the API share refuse with Django's ValidationError."""
    if isinstance(error, DjangoValidationError):
        error = ValidationError(as_serializer_error(error))
    return views.exception_handler(error, context)


def validated(serializer_class: type[BaseSerializer[Any]], request: Request, **context: Any) -> Any:
    data = request.query_params if request.method == "GET" else request.data
    serializer = serializer_class(data=data, partial=request.method == "PATCH", context={"request": request, **context})
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def paged(view: GenericAPIView[Any], rows: QuerySet[Any], serializer_class: type[BaseSerializer[Any]]) -> Response:
    return view.get_paginated_response(serializer_class(view.paginate_queryset(rows), many=True).data)

"""JSON in and out of the API. Apart from `api`, because DRF loads these while its views are being imported."""

from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.renderers import JSONRenderer


class AsciiJSONRenderer(JSONRenderer):
    # A reply may echo a lone surrogate from the request, which only an escape can carry.
    ensure_ascii = True


class BoundedJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if parser_context and int(parser_context["request"].META.get("CONTENT_LENGTH") or 0) > limit:
            raise ParseError(f"The request is larger than the limit of {limit // 2**20} MB.")
        try:
            return super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None

"""One page of a long list."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from games.common.api.links import next_page
from games.matches.rest.inputs import MAX_SEQ, Query

Row = TypeVar("Row", bound=Model)
PAGE = 100


class PageQuery(Query):
    skip = serializers.IntegerField(
        default=0, min_value=0, max_value=MAX_SEQ, help_text="Set by `next`."
    )


def page_of(request: Request, rows: QuerySet[Row]) -> tuple[list[Row], str | None]:
    """Return the rows that a request asks for, and the address of the next page if there is one."""
    skip = PageQuery.read(request.query_params)["skip"]
    found = list(rows[skip : skip + PAGE + 1])
    return found[:PAGE], next_page(request, "skip", skip + PAGE) if found[PAGE:] else None

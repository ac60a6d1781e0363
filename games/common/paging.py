"""The page of a list that a request asks for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

Item = TypeVar("Item")


def requested_page(
    request: HttpRequest, items: "Sequence[Item] | QuerySet[Any, Item]", size: int
) -> "Page[Item]":
    """Return the page nearest to the `page` parameter, or the first if that is no number."""
    number = 1
    with suppress(ValueError):
        # Django would answer 0, or less, with the last page.
        number = max(1, int(request.GET.get("page", "")))
    return Paginator(items, size).get_page(number)

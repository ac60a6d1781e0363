"""Absolute addresses in answers."""

from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param


def site_address(request: HttpRequest | Request) -> str:
    """The public scheme and host, to put before a path from `reverse` or from a request."""
    origin: str = settings.SPYHOP_URL.removesuffix(settings.SITE_PATH)
    return origin or f"{request.scheme}://{request.get_host()}"


def next_page(request: Request, parameter: str, value: object) -> str:
    """This request's address, with one parameter changed."""
    here = site_address(request) + request.get_full_path()
    return replace_query_param(here, parameter, str(value))

"""Answering a request for a file, for the API, the pages and the admin alike."""

from dataclasses import replace

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from exports.formats import ABOVE, PAPERS, PDF, PREVIEW, VIEWS, ExportFormat, ExportRequest
from exports.hosted_pictures import HostedPictureStore
from exports.subjects import ExportSubject, boxed_with_options
from games.common.api.links import site_address
from games.common.api.serializers import Word
from games.common.child_processes import background
from games.common.limits import check_rate, client_of
from games.engine.contract.pasted_options import read_pasted_options
from games.engine.contract.title import AnyTitle
from games.matches.rest.inputs import Query, VariantId
from games.variants.selectors import find_variant

MAX_OPTIONS_LENGTH = 8000


class FileQuery(Query):
    paper = Word(list(PAPERS), default="a4", help_text="For the printed kit.")
    view = Word(list(VIEWS), default=ABOVE, help_text="For the preview: where it looks from.")


class BoxedQuery(FileQuery):
    seats = serializers.IntegerField(required=False, help_text="Default: the most that can play.")
    options = serializers.CharField(
        required=False, max_length=MAX_OPTIONS_LENGTH, help_text="A match's options, as JSON."
    )
    variant = VariantId()


class PositionQuery(FileQuery):
    at = serializers.IntegerField(required=False, help_text="Export the match as of this event.")


def boxed_for(
    title: AnyTitle, seats: int | None = None, options: str = "", variant: str = ""
) -> ExportSubject:
    """Return the boxed game that a `BoxedQuery` asks for. Raises `BadInput`."""
    named = find_variant(title, variant) if variant else None
    return boxed_with_options(title, seats, read_pasted_options(title.options, options), named)


def picture_store_for(request: HttpRequest | Request) -> HostedPictureStore:
    """Return the store of hosted pictures, which counts new boards against the client's limit."""
    return HostedPictureStore(_site_of(request), lambda: _count_heavy_work(request))


def download(
    request: HttpRequest | Request,
    subject: ExportSubject,
    export_format: ExportFormat,
    paper: str = "a4",
    view: str = ABOVE,
) -> HttpResponse:
    """Make a file, and return the response that sends it. Raises `OverLimit`."""
    check_rate("exports", client_of(request))
    if export_format is PDF:
        _count_heavy_work(request)
    subject = replace(subject, site=_site_of(request))
    content = export_format.make(
        ExportRequest(subject, picture_store_for(request), paper, view, call=background.call)
    )
    mode = "inline" if export_format is PREVIEW else "attachment"
    disposition = f'{mode}; filename="{subject.stem}{export_format.ending}"'
    return HttpResponse(
        content, export_format.media_type, headers={"Content-Disposition": disposition}
    )


def _site_of(request: HttpRequest | Request) -> str:
    site: str = site_address(request) + settings.SITE_PATH
    return site


def _count_heavy_work(request: HttpRequest | Request) -> None:
    check_rate("kits and new boards", client_of(request))

"""Sending a JSON document as a file."""

from django.http import HttpResponse

from games.common.api.formats import encode


def json_download(document: object, file_name: str) -> HttpResponse:
    """Return a response that the browser saves under this name."""
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return HttpResponse(encode(document), "application/json", headers=headers)

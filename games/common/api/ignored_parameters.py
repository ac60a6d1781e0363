"""Naming the query parameters that had no effect, in an answer's headers.

They are not refused, because programs that were written for an earlier release may send them.
"""

from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import parse_qs, quote

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.views import APIView

from games.engine.words.english import hint, slug

View = Callable[[HttpRequest], HttpResponseBase]

# Proxies refuse an answer whose headers pass 4 KB.
MAX_NAMES, MAX_NAME_LENGTH, MAX_WARNINGS = 20, 64, 5

_IGNORED, _WARNINGS = "spyhop.ignored_parameters", "spyhop.parameter_warnings"


def ignore(request: HttpRequest | Request, name: str, why: str) -> None:
    """Say why a parameter that the route knows has no effect. It need not have been given."""
    request.META.setdefault(_IGNORED, {})[name] = why


def warn(request: HttpRequest | Request, sentence: str) -> None:
    """Point out a likely mistake in a parameter that did take effect. Repeat no user's text."""
    request.META.setdefault(_WARNINGS, []).append(sentence)


def name_ignored_parameters(get_response: View) -> View:
    """Return the middleware."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_routed = request.resolver_match and response.status_code not in (404, 405)
        if request.META.get("QUERY_STRING") and is_routed:
            _add_headers(request, response)
        return response

    return middleware


def _add_headers(request: Any, response: HttpResponseBase) -> None:
    known = known_parameters(request.resolver_match.func, request.method)
    unused = request.META.get(_IGNORED, {})
    names: list[str] = []
    warnings = list(request.META.get(_WARNINGS, ()))
    # Not `request.GET`, which refuses a very long query even where nothing reads it.
    for name, values in parse_qs(request.META["QUERY_STRING"], keep_blank_values=True).items():
        if len(names) < MAX_NAMES and name and (why := _why_ignored(name, values, known, unused)):
            names.append(_encoded(name))
            warnings.append(f'"{names[-1]}" {why}')
    if names:
        response["Ignored-Parameters"] = ", ".join(names)
    if warnings:
        response["Parameter-Warnings"] = " ".join(warnings[:MAX_WARNINGS])


def _why_ignored(
    name: str, values: list[str], known: tuple[str, ...], unused: dict[str, str]
) -> str | None:
    if not known:
        return "is unknown. This route takes no parameters."
    if name not in known:
        return f"is unknown. {hint(slug(name), known)}"
    if name in unused:
        return f"has no effect {unused[name]}."
    if len(set(values)) > 1:
        return "was given more than once, and only the last counts."
    return None if values[-1].strip() else "is empty."


def _encoded(name: str) -> str:
    """Percent-encode a name, and cut a long one short between two characters."""
    letters = [quote(letter, safe="[]") for letter in name[: MAX_NAME_LENGTH + 1]]
    if len(whole := "".join(letters)) <= MAX_NAME_LENGTH:
        return whole
    while sum(map(len, letters)) > MAX_NAME_LENGTH - len("..."):
        letters.pop()
    return "".join(letters) + "..."


def known_parameters(view: Any, method: str) -> tuple[str, ...]:
    """The query parameters that a view declares for the OpenAPI description."""
    method = "GET" if method == "HEAD" else method
    is_served = method.lower() in APIView.http_method_names and hasattr(
        getattr(view, "cls", None), method.lower()
    )
    return _declared(view, method) if is_served else ()


@cache
def _declared(view: Any, method: str) -> tuple[str, ...]:
    # The schema lives only as long as its generator does.
    generator: Any = SchemaGenerator()  # type: ignore[no-untyped-call]
    schema = generator.create_view(view, method).schema
    schema.method = method
    names: list[str] = []
    for declared in schema.get_override_parameters():
        if not isinstance(declared, OpenApiParameter):
            names += declared().fields
        elif declared.location == OpenApiParameter.QUERY:
            names.append(declared.name)
    return tuple(names)

"""Adding to the OpenAPI description the headers that all routes share."""

from typing import Any

Schema = dict[str, Any]

_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Text of your choice, such as a UUID, that makes this request safe to retry. "
    "The same key and body get the first answer again, and another body gets 422. A repeat gets "
    "409 while the first is running, or if its answer held a secret.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
_HEADERS = {
    "Ignored-Parameters": (
        "string",
        "The query parameters that had no effect, percent-encoded, with commas between.",
    ),
    "Parameter-Warnings": ("string", "What seems to be wrong with the query, for people."),
    "RateLimit-Name": (
        "string",
        "Of the rates that this counted against, the one with least left.",
    ),
    "RateLimit-Limit": ("integer", "How many that rate allows in a minute."),
    "RateLimit-Remaining": ("integer", "How many of them are left."),
    "RateLimit-Reset": ("integer", "Seconds until the count starts again."),
    "Idempotent-Replayed": ("boolean", "True if this is the saved answer to an earlier request."),
    "Retry-After": ("integer", "With 429 or 503, the seconds to wait."),
}


def add_headers(result: Schema, **_: object) -> Schema:
    """drf-spectacular's postprocessing hook. List it after any hook that adds responses."""
    result["components"].setdefault("parameters", {})["IdempotencyKey"] = _KEY
    result["components"]["headers"] = {
        name: {"description": about, "schema": {"type": kind}}
        for name, (kind, about) in _HEADERS.items()
    }
    for route in result["paths"].values():
        for method, operation in route.items():
            if method == "post":
                key = {"$ref": "#/components/parameters/IdempotencyKey"}
                operation["parameters"] = [*operation.get("parameters", ()), key]
            absent = {"Retry-After"} if method == "post" else {"Retry-After", "Idempotent-Replayed"}
            for status, answer in operation["responses"].items():
                if status.startswith("2"):
                    _add(answer, absent)
    # Every error has them, but listing them under each would bury the errors on the page.
    for name in ("Error", "TooManyRequestsError"):
        _add(result["components"]["responses"][name], absent=set())
    return result


def _add(answer: Schema, absent: set[str]) -> None:
    answer["headers"] = answer.get("headers", {}) | {
        name: {"$ref": f"#/components/headers/{name}"} for name in _HEADERS if name not in absent
    }

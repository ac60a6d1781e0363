"""The type of error that goes with each status, and every code that it can have."""

from typing import NamedTuple

from config.openapi.operations import operations
from games.common.api.openapi import reference
from games.engine.json_schema import Schema


class ErrorType(NamedTuple):
    """`codes` has spaces between them. The first, with `detail`, is the example."""

    name: str
    about: str
    detail: str
    codes: str


ERRORS = {
    "400": ErrorType(
        "BadRequestError",
        "The request makes no sense. `errors` may list the problems by field.",
        "seats: This field is required.",
        "invalid bad_request cannot_invite malformed_json unreadable_move "
        "access_denied authorization_pending expired_token slow_down unknown_code",
    ),
    "401": ErrorType(
        "UnauthorizedError",
        "The token is missing, unknown or no longer valid.",
        'This needs a token: send "Authorization: Bearer TOKEN".',
        "not_authenticated authentication_failed",
    ),
    "403": ErrorType(
        "ForbiddenError",
        "Someone else could do this, but not this player or this token.",
        "Only its own organiser can run a tournament.",
        "not_organiser account_suspended insufficient_scope no_team not_creator not_entered "
        "not_invited not_seated not_verified not_yours resigned",
    ),
    "404": ErrorType(
        "NotFoundError",
        "There is no such thing, or the caller may not know of it.",
        "There is no such match.",
        "not_found",
    ),
    "409": ErrorType(
        "ConflictError",
        "The request makes sense, but not now.",
        "It is not your turn.",
        "illegal_move already_created analysis_failed asked_too_often busy disqualified finished "
        "full in_tournament name_taken no_account no_channel no_result no_round no_seat "
        "not_active not_ahead not_announced not_draft not_finished not_open not_repeating "
        "not_signed_off not_started other_match other_side outcome_unknown own_match "
        "rated_as_program round_closed stale_decision stale_draft stale_page stale_round "
        "still_running timed_out undone",
    ),
    "413": ErrorType(
        "TooLargeError",
        "The request's body is too large.",
        "A request's body may hold at most 65536 bytes.",
        "too_large",
    ),
    "422": ErrorType(
        "KeyReusedError",
        "The `Idempotency-Key` belongs to a different request.",
        "This Idempotency-Key was used for another route or body.",
        "key_reused",
    ),
    "429": ErrorType(
        "TooManyRequestsError",
        "A rate or a quota is used up. `Retry-After` says how long to wait.",
        "Too many requests: the limit is 12,000 a minute.",
        "rate_limited over_quota",
    ),
    "5XX": ErrorType(
        "ServerError",
        "The fault is ours. After a 503, wait for `Retry-After` and try again.",
        "The database cannot be reached. Try again shortly.",
        "unavailable disk_full server_error",
    ),
}
_ANY_OTHER = ErrorType(
    "Error",
    "A refusal: nothing was changed. `code` is stable, and `detail` is for people.",
    'Method "PUT" not allowed.',
    " ".join(["method_not_allowed", *(kind.codes for kind in ERRORS.values())]),
)
_BY_FIELD = {
    "description": "The problems, by field.",
    "type": "object",
    "additionalProperties": {"type": "array", "items": {"type": "string"}},
}


def add_errors(description: Schema) -> None:
    """Describe each type of error, and list in each operation those that it can answer with."""
    components, kinds = description["components"], ERRORS | {"4XX": _ANY_OTHER}
    for status, kind in kinds.items():
        components["schemas"][kind.name] = _schema(kind, has_fields=status in ("400", "4XX"))
        example = {"code": kind.codes.split()[0], "detail": kind.detail}
        components.setdefault("responses", {})[kind.name] = {
            "description": kind.about,
            "content": {"application/json": {"schema": reference(kind.name), "example": example}},
        }
    for route, operation in operations(description).items():
        operation["responses"] |= {
            status: {"$ref": f"#/components/responses/{kind.name}"}
            for status, kind in sorted(kinds.items())
            if _can_answer(route, status)
        }


def _can_answer(route: str, status: str) -> bool:
    changes, names_a_thing = not route.startswith("GET"), "{" in route
    return {
        "404": names_a_thing,
        "409": changes or route.endswith(("/record/", "/analysis/")),
        "413": changes,
        "422": route.startswith("POST"),
    }.get(status, True)


def _schema(kind: ErrorType, *, has_fields: bool) -> Schema:
    code = {"type": "string", "enum": sorted(kind.codes.split())}
    properties: Schema = {"code": code, "detail": {"type": "string"}}
    return {
        "description": kind.about,
        "type": "object",
        "properties": properties | ({"errors": _BY_FIELD} if has_fields else {}),
        "required": ["code", "detail"],
    }

"""Who is calling the API, by `Authorization: Bearer TOKEN`, what they may do, and how often.

A token's limits are applied here and not in a permission class, which a view can replace.
"""

from datetime import UTC
from typing import Any, cast

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.bearers import Bearer, bearer_of, token_in
from accounts.credentials import change_checks
from accounts.membership import is_closed_to_strangers, is_member
from accounts.models import Player
from accounts.rights import UNLIMITED, Rights
from accounts.scopes import InsufficientScope, Scope, declared_scope
from accounts.suspended import require_not_suspended
from games.common.limits import check_rate, client_of
from games.common.request_meta import TOKEN
from games.common.routes import options_of
from games.common.site_identity import is_members_only

_ROUTES_OF_A_MATCH = "api/v1/matches/<str:id>/"


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player | AnonymousUser, Rights] | None:
        view = request.parser_context["view"]
        method = "GET" if request.method == "HEAD" else str(request.method)
        # Any other request runs none of the view's own code.
        is_handled = method != "OPTIONS" and hasattr(view, method.lower())
        needed = declared_scope(view, method) if is_handled else ~Scope(0)
        if (bearer := working_bearer(request.META)) is None:
            return None
        token, player, rights = bearer
        _require_allowed(bearer, needed)
        request.META[TOKEN] = token
        # No scope stands for moderating, so staff keep only their powers over tournaments.
        if rights.scopes is not None and Scope.ORGANISE not in needed:
            player.is_staff = False
        if rights.match and not _is_within(rights.match, request, view):
            return _as_stranger(rights.match, request, view), rights
        # A move can afford no further statement, and its match refuses it if it is too late.
        if rights.match and method != "GET" and not _is_move(view):
            for _, check in change_checks:
                check(token)
        return player, rights

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def working_bearer(meta: dict[str, Any]) -> Bearer | None:
    """The token in a request's `META`, if any. Raises `AuthenticationFailed` if it is no good."""
    if not (header := meta.get("HTTP_AUTHORIZATION", "").strip()):
        return None
    if not token_in(header):
        raise AuthenticationFailed('Send your token as "Authorization: Bearer TOKEN".')
    if (bearer := bearer_of(meta)) is None:
        raise AuthenticationFailed("This token is unknown, or has been revoked.")
    if (end := bearer.rights.expires_at) and bearer.rights.has_expired:
        raise AuthenticationFailed(f"This token expired at {end.astimezone(UTC):%F %R} UTC.")
    return bearer


def bearer_for_match(meta: dict[str, Any], match: str, needed: Scope) -> Bearer | None:
    """The token of a request that skips the view, if it may act in this match.

    Otherwise it returns None or raises a refusal, and the view must be asked for the right one.
    """
    if (bearer := working_bearer(meta)) is None:
        return None
    _require_allowed(bearer, needed)
    is_let_in = not is_members_only() or is_member(bearer.player)
    return bearer if is_let_in and bearer.rights.match in (None, match) else None


def _require_allowed(bearer: Bearer, needed: Scope) -> None:
    require_not_suspended(bearer.player)
    bearer.rights.require_scope(needed)


def _is_within(match: str, request: Request, view: Any) -> bool:
    """Say whether a request keeps to one match. Raises `InsufficientScope` if it names another.

    A view that sets `narrows_to_match` promises to list nothing but `rights_of(request).match`.
    """
    if not view.request.resolver_match.route.startswith(_ROUTES_OF_A_MATCH):
        return request.method in ("GET", "HEAD") and getattr(view, "narrows_to_match", False)
    if view.kwargs["id"].strip().lower() != match:
        raise _beyond(match)
    return True


def _is_move(view: Any) -> bool:
    return options_of(view.request.resolver_match.func).is_move


def _as_stranger(match: str, request: Request, view: Any) -> AnonymousUser:
    """Outside its match, a token's owner is nobody. Raises `InsufficientScope` in place of 401."""
    request.user = stranger = AnonymousUser()
    is_let_in = all(one.has_permission(request, view) for one in view.get_permissions())
    if not is_let_in or is_closed_to_strangers(view.request.resolver_match.func):
        raise _beyond(match)
    return stranger


def _beyond(match: str) -> InsufficientScope:
    return InsufficientScope(f"This token is only for the match {match}.")


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}

    def get_security_requirement(self, auto_schema: Any) -> list[dict[str, list[Any]]]:
        needed = declared_scope(auto_schema.view, auto_schema.method)
        return [{self.name: [name]} for name in needed.names]


def describe_scopes(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """drf-spectacular's postprocessing hook. The page for trying the API hides `security`."""
    for route in result["paths"].values():
        for operation in route.values():
            ways = operation.get("security", ())
            if names := [f"`{name}`" for way in ways for name in way.get(BearerScheme.name, ())]:
                line = f"Scope: {' or '.join(names)}."
                operation["description"] = f"{operation.get('description', '')}\n\n{line}".strip()
    return result


class RequestThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        check_rate("requests", client_of(request))
        return True


def caller(request: Request) -> Player:
    """The player behind a request whose view lets only players in."""
    return cast(Player, request.user)


def rights_of(request: Request) -> Rights:
    """The limits on a request's token, if it has one."""
    return cast(Rights | None, request.auth) or UNLIMITED

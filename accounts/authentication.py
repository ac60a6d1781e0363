"""Who is calling the API, by `Authorization: Bearer TOKEN`, and how often."""

from typing import cast

from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.credentials import player_with_token
from accounts.models import Player
from accounts.scopes import declared_scope
from accounts.suspended import require_not_suspended
from games.common.limits import check_rate, client_of


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        # Here and not in a permission class, which a view can replace.
        view = request.parser_context["view"]
        method = "GET" if request.method == "HEAD" else str(request.method)
        if method != "OPTIONS" and method in view.allowed_methods:
            declared_scope(view, method)
        words = request.META.get("HTTP_AUTHORIZATION", "").split()
        if not words:
            return None
        if len(words) != 2 or words[0].lower() != "bearer":
            raise AuthenticationFailed('Send your token as "Authorization: Bearer TOKEN".')
        if player := token_holder(request._request):
            require_not_suspended(player)
            return player, None
        raise AuthenticationFailed("This token is unknown, or has been revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def token_holder(request: HttpRequest) -> Player | None:
    """The player whose token a request bears. It is looked up once, however often this is asked."""
    if "token_holder" not in vars(request):
        words = request.META.get("HTTP_AUTHORIZATION", "").split()
        is_bearer = len(words) == 2 and words[0].lower() == "bearer"
        vars(request)["token_holder"] = player_with_token(words[1]) if is_bearer else None
    return cast(Player | None, vars(request)["token_holder"])


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class RequestThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        check_rate("requests", client_of(request))
        return True


def caller(request: Request) -> Player:
    """The player behind a request whose view lets only players in."""
    return cast(Player, request.user)

"""django-allauth's adapter: its messages, sign-in limits and password changes."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import Player
from accounts.names import name_key

# The key in a request's META of a function that takes its failed sign-in off the count.
UNDO_FAILURE = "spyhop.undo_failure"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "too_many_login_attempts": "That was too many wrong passwords. Wait five minutes, "
        "or ask for a code instead."
    }

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Count by the name alone. allauth's key also holds the Host header, which can vary."""
        return name_key(credentials.get("email") or credentials.get("username", ""))

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        request.META[UNDO_FAILURE] = self._rollback_login_failed_rl_usage

    def set_password(self, user: Player, password: str) -> None:
        # Hashing is slow, and saving every field would undo what changed meanwhile.
        user.set_password(password)
        user.save(update_fields=["password"])

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

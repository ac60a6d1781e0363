"""Reading `EMAIL_URL` and the `ANYMAIL_` variables, with a clear error for each that is wrong."""

import json
import os
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from config.environment import variables
from games.common.extras import require_package

_IMPLICIT_TLS_PORT = 465
# Left to itself, boto3 sends a mail again when the answer is slow, and holds a page for minutes.
_BOTO_CONFIG = {"connect_timeout": 10, "read_timeout": 30, "retries": {"total_max_attempts": 1}}


def mail_server() -> dict[str, Any]:
    """Django's settings for `EMAIL_URL`: an SMTP server, or one of Anymail's providers."""
    given = variables.url("EMAIL_URL", "smtp", "smtps", "smtp+tls", "smtp+ssl", "anymail")
    if not given:
        return {}
    parts = urlsplit(given)
    if parts.scheme == "anymail":
        return {"EMAIL_BACKEND": _provider_backend((parts.hostname or "").replace("-", "_"))}
    # django-environ reads smtps as STARTTLS, but this port speaks TLS from the first byte.
    if parts.scheme == "smtps" and parts.port == _IMPLICIT_TLS_PORT:
        given = parts._replace(scheme="smtp+ssl").geturl()
    return dict(
        environ.Env.email_url_config(given, backend="games.mail.outbound.smtp_backend.EmailBackend")
    )


def anymail() -> dict[str, Any]:
    """Anymail's settings, from the variables that begin with `ANYMAIL_`."""
    names = [name for name in os.environ if name.startswith("ANYMAIL_") and variables.text(name)]
    found = {name.removeprefix("ANYMAIL_"): _anymail_value(name) for name in names}
    if ".amazon_ses." in mail_server().get("EMAIL_BACKEND", ""):
        params = found.setdefault("AMAZON_SES_CLIENT_PARAMS", {})
        params["config"] = _BOTO_CONFIG | params.get("config", {})
    return found


def _provider_backend(provider: str) -> str:
    is_known = provider.isidentifier() and find_spec(f"anymail.backends.{provider}")
    if not is_known or provider.startswith(("base", "_")):
        raise ImproperlyConfigured(f'EMAIL_URL names "{provider}", which Anymail does not know.')
    if provider == "amazon_ses":
        require_package("boto3", "amazon-ses", needed_by="Amazon SES")
    return f"anymail.backends.{provider}.EmailBackend"


def _anymail_value(name: str) -> Any:
    """Read a variable as the number, object or boolean that Anymail expects, or else as text."""
    text = variables.text(name)
    if name == "ANYMAIL_REQUESTS_TIMEOUT":
        return variables.seconds(name, default=30, least=1)
    if name.endswith(("_PARAMS", "_SEND_DEFAULTS")):
        try:
            return dict(json.loads(text))
        except (ValueError, TypeError):
            raise ImproperlyConfigured(f"{name} must be a JSON object.") from None
    return {"true": True, "false": False}.get(text.lower(), text)

"""Adapting every outgoing mail, sign-in codes too, to the limits of Anymail's providers."""

import re
from typing import Any

from django.conf import settings
from django.utils.html import linebreaks

_WITHOUT_INLINE_PICTURES = ("brevo", "sendinblue", "postal", "scaleway")
_KEEPS_OUR_ID = ("mailgun",)
# These read every body as a template, so braces in a player's talk would be run or refused.
_WITH_TEMPLATES = ("brevo", "sendinblue", "mailersend", "sparkpost", "unisender_go")
_TEMPLATE_TAG = re.compile(r"\{(?=[{%#])")


def takes_inline_pictures() -> bool:
    return _name(settings.EMAIL_BACKEND) not in _WITHOUT_INLINE_PICTURES


def adapt(sender: type, message: Any, **_: object) -> None:
    """Change a mail just before Anymail sends it."""
    provider, headers = _name(f"{sender.__module__}.{sender.__name__}"), message.extra_headers
    if provider not in _KEEPS_OUR_ID and (ours := headers.get("Message-ID")):
        # Replies repeat References, so our id comes back though the provider replaces it.
        headers["References"] = f"{headers.get('References', '')} {ours}".strip()
    if provider == "mailjet":
        headers.pop("Message-ID", None)
    if provider == "mailersend":
        # Its ordinary plans take this header alone, and without the brackets.
        parent = headers.get("In-Reply-To", "").strip("<>")
        message.extra_headers = {"In-Reply-To": parent} if parent else {}
    if provider in ("brevo", "sendinblue") and not getattr(message, "alternatives", None):
        # It refuses a mail with no HTML.
        message.alternatives = [(linebreaks(message.body, autoescape=True), "text/html")]
    if provider in _WITH_TEMPLATES:
        message.subject, message.body = (
            _without_template_tags(message.subject),
            _without_template_tags(message.body),
        )
        alternatives = getattr(message, "alternatives", [])
        message.alternatives = [
            (_without_template_tags(content), kind) for content, kind in alternatives
        ]


def treat_failure_as_refusal(status: Any, **_: object) -> None:
    """Anymail raises an error for a "rejected" mail, but counts a "failed" one as sent."""
    if status.status == {"failed"}:
        status.status = {"rejected"}


def _name(backend: str) -> str:
    return backend.removeprefix("anymail.backends.").partition(".")[0]


def _without_template_tags(text: str) -> str:
    return _TEMPLATE_TAG.sub("{ ", text)

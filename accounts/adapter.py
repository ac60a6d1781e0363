"""Where django-allauth meets our players."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.core.ratelimit import respond_429
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.models import Player
from accounts.names import name_key, tidy_name, validate_name

log = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        if not shallow and Player.objects.filter(name_key=name_key(username)).exists():
            raise ValidationError("Another player already has this name.")
        return tidy_name(username)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Too many wrong passwords get 429 like any other limit, and not a form's error."""
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError as error:
            raise ImmediateHttpResponse(respond_429(request)) from error

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        """A guest with a verified address is a guest no more."""
        if is_confirmed := bool(super().confirm_email(request, email_address)):
            email_address.user.is_guest = False
            email_address.user.save(update_fields=["is_guest"])
        return is_confirmed

    def get_email_verification_redirect_url(self, email_address: Any) -> str:
        return "/"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            log.error("Mail cannot be sent: %s", type(error).__name__)
            messages.error(self.request, "The mail could not be sent. Please try again later.")
        if settings.EMAIL_BACKEND.endswith("OutboxBackend"):
            note = "This site has no mail server. The terminal that runs it says where the mail is."
            messages.info(self.request, note)

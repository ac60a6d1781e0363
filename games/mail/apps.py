"""Schedules the fetching of mail, and connects mail to notices and to Anymail."""

from anymail.signals import post_send, pre_send
from django.apps import AppConfig
from django.conf import settings

from games.common.periodic import schedule
from games.mail.outbound import providers


class MailConfig(AppConfig):
    name = "games.mail"

    def ready(self) -> None:
        from games.mail.channel import MAIL
        from games.notices import channels

        channels.register(MAIL)
        if settings.SPYHOP_IMAP_URL:
            schedule("mail.fetch", seconds=settings.SPYHOP_IMAP_SECONDS)
        pre_send.connect(providers.adapt)
        post_send.connect(providers.treat_failure_as_refusal)

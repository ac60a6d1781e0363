"""Takes replies to invitations, and notes when an invited address gets its account."""

from django.apps import AppConfig
from django.db.models.signals import post_save


class MembersConfig(AppConfig):
    name = "games.members"

    def ready(self) -> None:
        from games.mail.reply_handlers import REPLY_HANDLERS
        from games.members.models import TOPIC, note_joining

        REPLY_HANDLERS[TOPIC] = "games.members.accepting.answer_reply"
        post_save.connect(note_joining, sender="account.EmailAddress")

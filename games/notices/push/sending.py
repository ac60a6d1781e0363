"""Sending the pushes that are due. Each try asks again whether a push is still true and wanted."""

from functools import partial

import msgspec

from games.matches.store import event_store
from games.notices.audience import audience
from games.notices.channels import Person
from games.notices.push import messages, outcomes, presence, protocol
from games.notices.push.channel import PUSH, TEST_TOPIC
from games.notices.push.devices import signed_in_devices
from games.notices.push.messages import Message
from games.notices.push.models import Push
from games.notices.recipient import Recipient
from games.notices.sender import Attempt, Sender
from games.notices.waiting import waiting_matches


class PushSender(Sender[Push]):
    noun, model, destination_field = "push", Push, "device"

    def process(self, push: Push) -> None:
        player = push.device.player
        if not signed_in_devices(player).filter(pk=push.device_id).exists():
            push.as_query().delete()
        elif push.match_id:
            self._process_match_push(push, push.match_id)
        elif push.topic == TEST_TOPIC:
            self._send(push, msgspec.json.decode(push.content, type=Message), is_urgent=True)
        elif (contact := PUSH.contact(Person(player), None)) is None:
            push.as_query().delete()
        elif not self.postpone(push, push.created_at, contact):
            self._send(push, msgspec.json.decode(push.content, type=Message), is_urgent=False)

    def record(self, attempt: Attempt[Push]) -> None:
        outcomes.record(attempt)

    def _process_match_push(self, push: Push, match_id: str) -> None:
        for recipient, contact in audience(PUSH, event_store.read(match_id)):
            if (recipient.player_id, recipient.key) != (push.device.player_id, push.key):
                continue
            if _is_old_news(recipient):
                # It counts as sent and opened, which saves the mail too.
                changed_at = recipient.stored.changed_at
                push.as_query().update(due_at=None, is_claimed=False, sent_at=changed_at)
            elif not self.postpone(push, presence.away_from(push, recipient), contact):
                message = messages.about_match(recipient, is_reminder=push.is_reminder)
                self._send(push, message, is_urgent=recipient.is_awaited)
            return
        push.as_query().delete()

    def _send(self, push: Push, message: Message, *, is_urgent: bool) -> None:
        count = len(waiting_matches(push.device.player_id))
        message = msgspec.structs.replace(message, count=count)
        self.start(push, partial(protocol.send, push.device, message, is_urgent=is_urgent))


PUSHES = PushSender()


def _is_old_news(recipient: Recipient) -> bool:
    """Say whether a player has seen on the page something that asks for no move."""
    stored = recipient.stored
    return not recipient.is_awaited and presence.has_seen(
        recipient.player_id, stored.id, since=stored.changed_at
    )

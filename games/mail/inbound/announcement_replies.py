"""Acting on a reply to an announcement."""

from django.db import transaction
from django.utils.module_loading import import_string

from games.engine.refusals import Refusal
from games.mail.composing.parts import Answer
from games.mail.models import Letter, Thread
from games.mail.parsing.context import Takes
from games.mail.parsing.mime import Mail
from games.mail.parsing.reply import read_commands
from games.mail.reply_handlers import REPLY_HANDLERS
from games.mail.unsubscribing import unsubscribe

_JOINING = ("join", "yes", "accept", "confirm")
_LEAVING = ("decline", "withdraw", "no")
_HELP = (
    'In reply to this mail you can write "join", "withdraw" or "unsubscribe". '
    "For moves and other commands, reply to a mail of the match itself."
)
_NO_COMMANDS = 'The only reply that this mail takes is "unsubscribe". Use its link instead.'


def apply_reply(thread: Thread, mail: Mail) -> tuple[Letter.Kind, Answer]:
    """Act on a reply to an announcement, and return the kind and content of its answer."""
    words = dict.fromkeys((*_JOINING, *_LEAVING, "unsubscribe"), Takes.NOTHING)
    reply = read_commands(mail, words | {"join": Takes.WORDS})
    command = next((name for name, _ in reply.commands), None)
    kind, _, number = thread.topic.partition(" ")
    if kind not in REPLY_HANDLERS and command != "unsubscribe":
        return Letter.Kind.CORRECTION, Answer("Nothing was done.", [_NO_COMMANDS])
    # "No, I cannot play on Monday" must not withdraw anyone.
    if command is None or (command in _LEAVING and reply.has_more_text):
        return Letter.Kind.CORRECTION, Answer("Nothing was done.", [_HELP])
    if command == "unsubscribe":
        return Letter.Kind.ANSWER, Answer(unsubscribe(thread.address, is_invitation=False))
    try:
        with transaction.atomic():
            said = import_string(REPLY_HANDLERS[kind])(
                number, thread.address, "join" if command in _JOINING else command
            )
    except Refusal as refusal:
        return Letter.Kind.CORRECTION, Answer("Nothing was done.", [refusal.detail])
    return Letter.Kind.ANSWER, Answer(said)

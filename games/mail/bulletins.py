"""Mail that is about no one match. Unlike a notice, it is written when it is posted."""

from collections.abc import Collection, Mapping

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from accounts.players import owner_of
from games.engine.refusals import Refusal, UnreadableMove
from games.mail import suppression
from games.mail.composing.parts import Answer, Bulletin
from games.mail.models import Letter, Thread
from games.mail.parsing.mime import Mail
from games.mail.parsing.new_text import MARKER
from games.mail.parsing.reply import read_reply
from games.mail.parsing.vocabulary import Takes, Vocabulary
from games.mail.reply_handlers import ANSWERERS
from games.mail.unsubscribing import unsubscribe

_JOINING = ("join", "yes", "accept", "confirm")
_LEAVING = ("decline", "withdraw", "no")
_HELP = (
    'In reply to this mail you can write "join", "withdraw" or "unsubscribe". '
    "For moves and other commands, reply to a mail of the match itself."
)


def post(topic: str, subject: str, bulletins: Mapping[str, Bulletin]) -> None:
    """Make a mail due to each of some addresses. All on one topic to one address are a thread."""
    Thread.objects.bulk_create(
        (Thread(topic=topic, address=one, subject=f"{MARKER} {subject}") for one in bulletins),
        ignore_conflicts=True,
    )
    Letter.objects.bulk_create(
        Letter(
            thread_id=thread,
            kind=Letter.Kind.BULLETIN,
            answer=msgspec.json.encode(bulletins[address]).decode(),
        )
        for thread, address in _threads(topic, bulletins)
        .order_by("id")
        .values_list("id", "address")
    )


def take_back(topic: str, addresses: Collection[str]) -> set[str]:
    """Drop a topic's unsent bulletins to some addresses, and give those that may have had one."""
    letters = Letter.objects.filter(thread__in=_threads(topic, addresses))
    letters.filter(kind=Letter.Kind.BULLETIN).update(due_at=None, answer="")
    return set(letters.filter(attempts__gt=0).values_list("thread__address", flat=True))


def is_wanted(letter: Letter) -> bool:
    block, player = suppression.block_of(letter.thread.address), owner_of(letter.thread.address)
    if block.suspended_at or letter.is_answer:
        return not block.suspended_at
    return player.notices != "none" if player else not block.refuses_invitations


def obey(thread: Thread, mail: Mail) -> tuple[str, Answer]:
    """Act on a reply to a bulletin, and give the kind and content of its answer."""
    words: dict[str, Takes] = dict.fromkeys((*_JOINING, *_LEAVING, "unsubscribe"), "nothing")
    vocabulary = Vocabulary((), _no_move, (), words | {"join": "words"})
    reply = read_reply(mail, vocabulary)
    command = next((name for name, _ in reply.commands), None)
    kind, _, number = thread.topic.partition(" ")
    # "No, I cannot play on Monday" must not withdraw anyone.
    if command is None or (command in _LEAVING and reply.unread):
        return Letter.Kind.CORRECTION, Answer("Nothing was done.", [_HELP])
    if command == "unsubscribe":
        return Letter.Kind.ANSWER, Answer(unsubscribe(thread.address, is_invitation=False))
    try:
        with transaction.atomic():
            said = import_string(ANSWERERS[kind])(
                number, thread.address, "join" if command in _JOINING else command
            )
    except Refusal as refusal:
        return Letter.Kind.CORRECTION, Answer("Nothing was done.", [refusal.detail])
    return Letter.Kind.ANSWER, Answer(said)


def _threads(topic: str, addresses: Collection[str]) -> QuerySet[Thread]:
    return Thread.objects.filter(match=None, topic=topic, address__in=list(addresses))


def _no_move(text: str) -> str:
    raise UnreadableMove(_HELP)

"""Queueing the answer to a mail, within the caps that stop a loop with a responder."""

from datetime import timedelta

import msgspec
from django.utils import timezone

from games.mail.composing.parts import Answer
from games.mail.models import FRESH_MAIL, Letter, ReplyToken, Thread
from games.mail.parsing.mime import Mail

Kind = Letter.Kind
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
# Some responders carry no mark, so answers that play nothing are capped. A move never is.
CORRECTIONS_AN_HOUR_FOR_A_REPLY_TOKEN, CORRECTIONS_A_DAY = 5, 20
ANSWERS_AN_HOUR, ANSWERS_A_DAY = 30, 100
FRESH_ANSWERS_AN_HOUR, FRESH_ANSWERS_A_DAY = 5, 10
_GOING_QUIET = (
    "In case a machine is answering us, we will not answer mail like this for a while. "
    "A legal move is always played."
)


def queue_answer(thread: Thread, reply_token: ReplyToken | None, kind: str, answer: Answer) -> None:
    """Queue an answer, unless its cap is reached. The last one that fits says so."""
    # A forged mail can set off a responder, so all that follows from one shares its cap.
    kind = Kind.FRESH_ANSWER if thread.topic == FRESH_MAIL else kind
    if kind != Kind.RECEIPT:
        if (room := _room(thread.address, reply_token, kind)) < 1:
            return
        if room == 1:
            answer = msgspec.structs.replace(answer, lines=[*answer.lines, _GOING_QUIET])
    thread.letters.create(
        kind=kind, answers=reply_token, answer=msgspec.json.encode(answer).decode()
    )


def message_id_of(mail: Mail) -> str:
    """A mail's Message-ID, or "" if it has none that a header of ours could hold."""
    own_id = next(iter(mail.ids("Message-ID")), "")
    return own_id if own_id.isascii() and own_id.isprintable() else ""


def _room(address: str, reply_token: ReplyToken | None, kind: str) -> int:
    earlier = Letter.objects.filter(kind=kind, thread__address=address, is_accepted=False)
    today = earlier.filter(created_at__gt=timezone.now() - _DAY)
    lately = earlier.filter(created_at__gt=timezone.now() - _HOUR)
    if kind == Kind.CORRECTION:
        lately = lately.filter(answers=reply_token)
        an_hour, a_day = CORRECTIONS_AN_HOUR_FOR_A_REPLY_TOKEN, CORRECTIONS_A_DAY
    elif kind == Kind.FRESH_ANSWER:
        an_hour, a_day = FRESH_ANSWERS_AN_HOUR, FRESH_ANSWERS_A_DAY
    else:
        an_hour, a_day = ANSWERS_AN_HOUR, ANSWERS_A_DAY
    return min(an_hour - lately.count(), a_day - today.count())

"""Issuing the reply token for a mail, and finding the one that a reply answers."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.mail.addresses import new_token
from games.mail.models import Letter, ReplyToken, Thread
from games.notices.recipient import Recipient

RESIGNING_LASTS = timedelta(days=2)
NEW_MATCH_LASTS = timedelta(days=1)
_MOST_IDS = 20


def reply_token_for(
    thread: Thread,
    recipient: Recipient,
    purpose: str,
    choices: Sequence[Sequence[str]] = (),
    proposal: Sequence[str] = (),
) -> ReplyToken:
    """The reply token for the recipient's present decision, made on first use.

    `choices` are the moves that each number in the mail stands for, and `proposal` is what a
    reply of "yes" plays.
    """
    # `ReplyToken.choices` holds a move or a list of moves for each number, and then any proposal.
    stored: list[object] = [moves[0] if len(moves) == 1 else list(moves) for moves in choices]
    stored += [{"yes": list(proposal)}] if proposal else []
    state, seat = recipient.stored.state, recipient.seat
    decision = state.decision(seat) if seat is not None and state.position is not None else ""
    reply_tokens = thread.reply_tokens.filter(purpose=purpose, decision=decision)
    if purpose == ReplyToken.Purpose.RESIGN:
        reply_tokens = reply_tokens.filter(created_at__gt=timezone.now() - RESIGNING_LASTS / 2)
    # A number must never come to mean another move than the one that was printed beside it.
    found = next(
        (reply_token for reply_token in reply_tokens if reply_token.choices == stored), None
    )
    return found or thread.reply_tokens.create(
        token=new_token(),
        purpose=purpose,
        decision=decision,
        version=state.version,
        choices=stored,
    )


def choices_of(reply_token: ReplyToken) -> list[tuple[str, ...]]:
    """The moves that each number in a reply token's mail stands for, from 1."""
    numbered = (entry for entry in reply_token.choices if not isinstance(entry, dict))
    return [(entry,) if isinstance(entry, str) else tuple(entry) for entry in numbered]


def proposal_of(reply_token: ReplyToken) -> tuple[str, ...]:
    """The moves that "yes" plays in reply to a reply token's mail; empty if it proposed none."""
    return next(
        (tuple(entry["yes"]) for entry in reply_token.choices if isinstance(entry, dict)), ()
    )


def find_reply_token(token: str, message_ids: Sequence[str]) -> ReplyToken | None:
    """Find a reply token by its token, or else by the first id that belongs to a mail of ours."""
    if reply_token := ReplyToken.objects.filter(token=token).first():
        return reply_token
    letter = find_letter(message_ids)
    return letter.reply_token if letter else None


def find_letter(message_ids: Sequence[str]) -> Letter | None:
    for message_id in filter(None, message_ids[:_MOST_IDS]):
        # Amazon reports an id with no domain, and then adds one.
        forms = {message_id, message_id.partition("@")[0]} - {""}
        # Some providers count their mails, and a number that can be guessed proves nothing.
        theirs = {form for form in forms if not form.isdecimal()}
        named = Letter.objects.filter(Q(message_id=message_id) | Q(provider_id__in=theirs))
        if letter := named.first():
            return letter
    return None

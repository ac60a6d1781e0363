"""The commands that a reply can give. Each raises a `Refusal` if it cannot be done."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import time
from functools import partial
from typing import Literal

from django.utils import timezone

from accounts.models import NOTICES
from accounts.players import add_invited_player, update
from accounts.time_zones import place_of, read_time_zone
from games.engine.contract.title import AnyTitle
from games.engine.refusals import BadInput, Conflict
from games.engine.words.english import counted, hint, slug, typed_words
from games.mail import suppression
from games.mail.channel import thread_played_by_mail
from games.mail.inbound.incoming_reply import IncomingReply
from games.mail.models import ReplyToken
from games.mail.parsing.context import Takes
from games.mail.reply_tokens import RESIGNING_LASTS
from games.mail.unsubscribing import unsubscribe
from games.matches.clocks import holidays
from games.matches.play import planning, rematching, seating, talk
from games.matches.play.moving import require_own_play
from games.matches.reading.selectors import own_seat
from games.notices.kinds import NoticeKind
from games.notices.wording import local_time

_DAYS = re.compile(r"(?:for )?([0-9]{1,4}) ?(d|days?|weeks?)?")
_HOUR = r"([0-9]{1,2})(?:[:.]([0-5][0-9]))? ?(am|pm)?"
_HOURS = re.compile(rf"(?:hours )?(?:from )?{_HOUR} (?:to |until )?{_HOUR}")


@dataclass(frozen=True)
class Command:
    takes: Takes
    run: Callable[[IncomingReply, str], None]
    # False if it means the same whichever match's mail it answers.
    is_of_match: bool = True
    # With `receipts off`, that it was done needs no answer.
    is_routine: bool = False


def commands_for(incoming: IncomingReply) -> dict[str, Command]:
    """Every command by its word. "Yes" and "no" are ones only where a question was asked."""
    known = _commands_of(incoming.recipient.stored.title)
    if incoming.recipient.kind == NoticeKind.INVITATION:
        known |= dict.fromkeys(("yes", "accept", "rematch"), Command(Takes.NOTHING, _join))
        known["stop"], known["no"] = known["unsubscribe"], Command(Takes.NOTHING, _say_no)
    elif incoming.reply_token.purpose == ReplyToken.Purpose.RESIGN:
        known |= dict.fromkeys(("yes", "confirm"), Command(Takes.NOTHING, _resign))
        known["no"] = Command(Takes.NOTHING, lambda incoming, _: incoming.tell("Then you play on."))
    return known


def command_words(title: AnyTitle) -> dict[str, Takes]:
    """The commands that any mail about a match of this title takes, and what follows each."""
    return {name: command.takes for name, command in _commands_of(title).items()}


def _commands_of(title: AnyTitle) -> dict[str, Command]:
    known = dict(_COMMANDS)
    known |= {name: Command(Takes.WORDS, partial(_order, name)) for name in title.rules.orders}
    if title.rules.send_ahead:
        known["ahead"] = Command(Takes.WORDS, _ahead)
    return known


def _show(extra: Literal["help", "rules"] | None, incoming: IncomingReply, words: str) -> None:
    if extra:
        incoming.answer.extras.append(extra)


def _join(incoming: IncomingReply, words: str) -> None:
    recipient = incoming.recipient
    if recipient.seat is not None:
        raise Conflict("joined", "You have already joined.")
    if recipient.kind != NoticeKind.INVITATION:
        raise Conflict("not_open", "The invitation is no longer open.")
    player = recipient.player
    if player is None:
        chosen = re.fullmatch(r"(?i)as (.+)", words)
        player = add_invited_player(
            recipient.address,
            chosen[1] if chosen else "",
            name_on_mail=incoming.sender_name,
            inviter=recipient.stored.state.creator,
        )
        incoming.tell(
            f"Welcome! You play as {player}, and times are shown for {place_of(player.time_zone)}. "
            'To change that, reply "timezone" and a big city near you.'
        )
    # The id of their mail is their own randomness, so that the host cannot have chosen the dice.
    seating.join(incoming.match_id, player, entropy=incoming.entropy)
    incoming.answer.headline = "You have joined."
    incoming.note_play_by_mail()


def _decline(incoming: IncomingReply, words: str) -> None:
    if incoming.recipient.player:
        seating.decline(incoming.match_id, incoming.recipient.player)
    else:
        seating.decline_for_address(incoming.match_id, incoming.recipient.address)
    incoming.answer.headline = "You have declined."


def _say_no(incoming: IncomingReply, words: str) -> None:
    if incoming.has_more_text:
        raise BadInput('To turn the invitation down, reply with just "decline".')
    _decline(incoming, words)


def _say(channel: talk.Audience, incoming: IncomingReply, words: str) -> None:
    said = talk.say(incoming.match_id, incoming.player, text=words, channel=channel)
    incoming.tell(f"You said{' to your side' * (channel == 'team')}: {said.text}")


def _away(incoming: IncomingReply, words: str) -> None:
    text = " ".join(typed_words(words))
    asked = _DAYS.fullmatch("0" if text == "off" else text)
    if not asked or words.startswith("-"):
        raise BadInput('Say for how many days, as in "away 7". "away 0" ends a holiday.')
    player = incoming.player
    holidays.go_away(player, int(asked[1]) * (7 if (asked[2] or "").startswith("w") else 1))
    if until := holidays.away_until(player):
        incoming.tell(
            f"You are away until {local_time(until, player)}. "
            "Clocks of a day or more stand still until then. "
            "A tournament's round still ends on time."
        )
    else:
        incoming.tell(
            f"You are back, with {counted(holidays.days_left(player), 'day')} of holiday left."
        )


def _timezone(incoming: IncomingReply, words: str) -> None:
    update(incoming.player, time_zone=read_time_zone(words))
    incoming.tell(
        f"Your time zone is set. It is now {local_time(timezone.now(), incoming.player)}."
    )


def _resign(incoming: IncomingReply, words: str) -> None:
    stored, reply_token = incoming.recipient.stored, incoming.reply_token
    draft = stored.draft()
    if (seat := own_seat(stored, incoming.player.pk)) not in stored.state.covered:
        require_own_play(draft, seat)
    was_asked = reply_token.purpose == ReplyToken.Purpose.RESIGN
    is_plain = not words and not incoming.has_more_text
    if was_asked and is_plain and timezone.now() < reply_token.created_at + RESIGNING_LASTS:
        seating.resign(incoming.match_id, incoming.player)
        incoming.tell("You have resigned.")
    else:
        incoming.answer.headline = 'To resign, reply to this mail with just "yes".'
        incoming.answer.extras.append("resign")
        incoming.tell("Resigning cannot be undone. If you would rather play on, just send a move.")


def _order(name: str, incoming: IncomingReply, words: str) -> None:
    before = incoming.recipient.stored.state.version
    stored = planning.set_orders(incoming.match_id, incoming.player, {name: words})
    order, choice = (
        stored.title.rules.orders[name],
        planning.orders_of(stored, incoming.player.pk)[name],
    )
    incoming.tell(f"{order.question}, your order is now: {order.choices[choice]}")
    incoming.answer.since = before if stored.state.version > before else incoming.answer.since


def _ahead(incoming: IncomingReply, words: str) -> None:
    choice = slug(words)
    if choice == "cancel":
        planning.send_ahead(incoming.match_id, incoming.player, [])
        incoming.tell("No turn of yours is sent ahead now.")
    elif choice in ("on", "off"):
        update(incoming.player, early_notices=choice == "on")
        when = (
            "as soon as you can send a turn ahead"
            if choice == "on"
            else "only when it is your turn"
        )
        incoming.tell(f"We will write {when}.")
    elif choice:
        raise BadInput('Follow "ahead" with your moves, or with "on", "off" or "cancel".')


def _notices(incoming: IncomingReply, words: str) -> None:
    choice = {"on": "each", "off": "none", "daily": "digest"}.get(slug(words), slug(words))
    if choice not in NOTICES:
        raise BadInput(hint(choice, NOTICES))
    update(incoming.player, notices=choice)
    if choice != "none":
        suppression.refuse_invitations(incoming.recipient.address, refuses=False)
    incoming.tell(f"The mail that you get is now: {NOTICES[choice].lower()}.")


def _receipts(incoming: IncomingReply, words: str) -> None:
    if (choice := slug(words)) not in ("on", "off"):
        raise BadInput('Follow "receipts" with "on" or "off".')
    update(incoming.player, receipts=choice == "on")
    incoming.tell(
        "We will answer each move that you send."
        if choice == "on"
        else "We will not answer a move that is played just as you wrote it. You will still hear "
        'when it is your turn, and when a match ends. To undo this, reply "receipts on".'
    )


def _rematch(incoming: IncomingReply, words: str) -> None:
    stored = rematching.rematch(incoming.match_id, incoming.player, entropy=incoming.entropy)
    incoming.rematch_thread = thread_played_by_mail(stored, incoming.recipient.address)
    is_own = stored.state.creator == incoming.player.pk
    if stored.state.position is not None:
        incoming.answer.headline = "The rematch is on."
    else:
        incoming.answer.headline = f"You have {'offered a' if is_own else 'joined the'} rematch."


def _quiet(incoming: IncomingReply, words: str) -> None:
    text = " ".join(typed_words(words))
    if text in ("off", "hours off"):
        update(incoming.player, quiet_from=None, quiet_until=None)
        incoming.tell("You have no quiet hours now.")
        return
    if not (hours := _HOURS.fullmatch(text)):
        raise BadInput('Give the hours, as in "quiet 22-7", or write "quiet off".')
    start, end = _hour(*hours.groups()[:3]), _hour(*hours.groups()[3:])
    update(incoming.player, quiet_from=start, quiet_until=end)
    hours_named = f"{start:%H:%M} to {end:%H:%M} ({place_of(incoming.player.time_zone)} time)"
    incoming.tell(f"From {hours_named} we will write only if a deadline is near.")


def _hour(hour: str, minute: str | None, half: str | None) -> time:
    if int(hour) > (12 if half else 24):
        raise BadInput(f"There is no hour {hour}{half or ''}.")
    return time(int(hour) % 12 + 12 * (half == "pm") if half else int(hour) % 24, int(minute or 0))


def _unsubscribe(incoming: IncomingReply, words: str) -> None:
    incoming.answer.headline = unsubscribe(
        incoming.recipient.address, is_invitation=incoming.recipient.is_offered
    )
    incoming.answer.extras.append("alone")


_COMMANDS = {
    "help": Command(Takes.WORDS, partial(_show, "help"), is_of_match=False),
    "rules": Command(Takes.NOTHING, partial(_show, "rules")),
    "board": Command(Takes.NOTHING, partial(_show, None)),
    "join": Command(Takes.WORDS, _join),
    "decline": Command(Takes.NOTHING, _decline),
    "say": Command(Takes.TEXT, partial(_say, "table"), is_routine=True),
    "team": Command(Takes.TEXT, partial(_say, "team"), is_routine=True),
    "away": Command(Takes.WORDS, _away, is_of_match=False),
    "timezone": Command(Takes.WORDS, _timezone, is_of_match=False),
    "resign": Command(Takes.WORDS, _resign),
    "notices": Command(Takes.WORDS, _notices, is_of_match=False),
    "receipts": Command(Takes.WORDS, _receipts, is_of_match=False),
    "rematch": Command(Takes.NOTHING, _rematch),
    "quiet": Command(Takes.WORDS, _quiet, is_of_match=False),
    "unsubscribe": Command(Takes.WORDS, _unsubscribe, is_of_match=False),
}

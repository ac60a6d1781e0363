"""Talk in a match: to everyone, or to one's own side if it has several seats."""

import unicodedata
from typing import Literal

from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec import Struct

from accounts.models import Block, Player
from accounts.players import player_named
from games.common.limits import MAX_MUTES, check_quota, check_rate
from games.engine.contract.statuses import MatchStatus
from games.engine.match.event_stream import timestamp
from games.engine.match.visibility import seat_of
from games.engine.refusals import BadInput, Forbidden, Missing
from games.matches.models import Message, Mute
from games.matches.play import bot_talk
from games.matches.reading.seat_names import display_names
from games.matches.reading.selectors import visible_match
from games.matches.store import write_path
from games.matches.store.messages import add_message
from games.matches.store.stored_match import StoredMatch

Audience = Literal["table", "team"]
MAX_TEXT = 500
MAX_MESSAGES = 1000
# These reorder the text around them, so a line could pass for someone else's.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Line(Struct):
    """One message. `text` is plain text. A bot's has a `player` such as `bot:casual`."""

    id: int
    channel: Audience
    player: str
    text: str
    at: str
    is_program: bool
    bot_seat: int | None


def team_of(stored: StoredMatch, player: int | None) -> int | None:
    """The side whose channel a player may use: one that they share with another seat."""
    seat, side_of = seat_of(stored.title, stored.state, player), stored.title.rules.side_of
    if seat is None or stored.state.position is None:
        return None
    sides = [side_of(number) for number in range(len(stored.state.seats))]
    return side_of(seat) if sides.count(side_of(seat)) > 1 else None


def heard_by(stored: StoredMatch, player: int | None) -> QuerySet[Message]:
    """What a player may read, oldest first. A finished match hides nothing."""
    messages = Message.objects.filter(match_id=stored.id).select_related("player").order_by("id")
    if stored.state.status != MatchStatus.FINISHED:
        messages = messages.filter(Q(side=None) | Q(side=team_of(stored, player)))
    if player is not None:
        muted = Mute.objects.filter(player=player).values("muted")
        blocked = Block.objects.filter(player=player).values("blocked")
        messages = messages.exclude(player__in=muted).exclude(player__in=blocked)
    return messages


def unheard_writers(stored: StoredMatch, players: set[int]) -> dict[int, frozenset[int]]:
    """For each of some players who has muted or blocked any of a match's writers, those writers."""
    writers = Message.objects.filter(match_id=stored.id).values("player")
    mutes = Mute.objects.filter(muted__in=writers).values_list("player", "muted")
    blocks = Block.objects.filter(blocked__in=writers).values_list("player", "blocked")
    unheard: dict[int, frozenset[int]] = {}
    for player, writer in mutes.union(blocks):
        if player in players:
            unheard[player] = unheard.get(player, frozenset()) | {writer}
    return unheard


def show_line(message: Message) -> Line:
    channel: Audience = "table" if message.side is None else "team"
    writer, at = message.player, timestamp(message.created_at)
    name = writer.username if writer else f"bot:{message.bot}"
    is_program = writer is not None and writer.is_program
    return Line(message.id, channel, name, message.text, at, is_program, message.bot_seat)


def writer_name(message: Message, stored: StoredMatch) -> str:
    """What a page or a mail calls the writer of a line."""
    if message.player:
        return message.player.labelled_name
    seat = message.bot_seat or 0
    name = display_names(stored)[seat]
    return name if stored.state.seats[seat].bot else f"Stand-in for {name}"


def say(match_id: str, player: Player, *, text: str, channel: Audience = "table") -> Message:
    """Add a line. Raises a `Refusal`."""
    stored = visible_match(match_id, player.pk)
    if (seat := seat_of(stored.title, stored.state, player.pk)) is None:
        raise Forbidden("not_seated", "Only the people playing a match can talk in it.")
    side = team_of(stored, player.pk) if channel == "team" else None
    if channel == "team" and side is None:
        raise Forbidden("no_team", "You have no team in this match. Talk to everyone instead.")
    text = _read_text(text)
    check_rate("messages", player.pk)
    check_quota(player.messages.filter(match_id=stored.id), MAX_MESSAGES, "messages in this match")
    with transaction.atomic():
        message = add_message(stored.id, text, player=player, side=side)
        if side is not None:
            bot_talk.answer(stored, seat, text)
    return message


def delete(match_id: str, player: Player, message_id: int) -> None:
    """Delete one's own line or, as staff, any that one can see. Raises a `Refusal`."""
    stored = visible_match(match_id, player.pk)
    message = heard_by(stored, player.pk).filter(id=message_id).first()
    if message is None:
        raise Missing("There is no such message.")
    if message.player_id != player.pk and not player.is_staff:
        raise Forbidden("not_yours", "Only its writer or the site's staff can delete a message.")
    erase(Message.objects.filter(id=message.id))


def erase(messages: QuerySet[Message]) -> None:
    """Delete lines, and take them off the pages that show them."""
    with transaction.atomic():
        for match_id in set(messages.values_list("match_id", flat=True)):
            write_path.touch(match_id)
        messages.delete()


def set_muted(player: Player, name: str, *, is_muted: bool) -> None:
    """Stop or start seeing another player's talk, in every match. They are not told."""
    other = player_named(name)
    if other == player:
        raise BadInput("You cannot mute yourself.")
    if is_muted:
        check_quota(player.mutes.all(), MAX_MUTES, "players muted")
        Mute.objects.get_or_create(player=player, muted=other)
    else:
        Mute.objects.filter(player=player, muted=other).delete()


def muted_by(player: Player) -> list[str]:
    return sorted(player.mutes.values_list("muted__username", flat=True))


def _read_text(text: str) -> str:
    plain = unicodedata.normalize("NFC", text).translate(_DIRECTION_MARKS)
    line = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in plain).split())
    if not 1 <= len(line) <= MAX_TEXT:
        raise BadInput(f"A message has 1 to {MAX_TEXT} characters, not {len(line)}.", field="text")
    return line

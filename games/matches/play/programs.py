"""Marking an account as a program, and playing one that is on offer in the lobby."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from accounts import programs
from accounts.models import Player
from accounts.names import name_key
from accounts.players import update
from games.engine.contract.title import AnyTitle
from games.engine.match.event_stream import timestamp
from games.engine.refusals import BadInput, Conflict, Forbidden
from games.engine.words.english import quoted
from games.matches.models import Event, Seat
from games.titles import TITLES

# A match that was started from the lobby lapses unless its program has joined by then.
JOIN_WITHIN = timedelta(seconds=30)


class ProgramSettings(Struct):
    """Whether a program plays this account, and the titles for which the lobby offers it.

    It is offered only while `is_polling`. Once `is_permanent`, the mark cannot be taken off.
    """

    is_program: bool
    offered_games: list[str]
    is_polling: bool
    is_permanent: bool


def show_settings(player: Player) -> ProgramSettings:
    return ProgramSettings(
        is_program=player.is_program,
        offered_games=player.offered_games,
        is_polling=programs.polling().filter(pk=player.pk).exists(),
        is_permanent=_has_been_rated_as_program(player),
    )


@transaction.atomic
def change_settings(
    player: Player, *, is_program: bool, offered_games: Collection[str] = ()
) -> Player:
    """Mark or unmark an account, and say for which titles it is offered. Raises a `Refusal`."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if not is_program and _has_been_rated_as_program(player):
        why = (
            "This account has played a rated match as a program, so it stays one. "
            "To play as a person, make another account."
        )
        raise Conflict("rated_as_program", why)
    if offered_games and not is_program:
        raise BadInput("Only a program can be offered in the lobby.", field="offered_games")
    if offered_games and player.is_guest:
        why = "Only a program with a verified address can be offered in the lobby."
        raise Forbidden("not_verified", why)
    update(
        player,
        program_since=(player.program_since or timezone.now()) if is_program else None,
        offered_games=[slug for slug in TITLES if slug in offered_games],
    )
    return player


def offered_program(name: str, title: AnyTitle, viewer: Player) -> Player:
    """Find a program that the lobby would offer to a player now. Raises `Conflict`."""
    for program in programs.on_offer(viewer.pk):
        if program.name_key == name_key(name) and title.slug in program.offered_games:
            return program
    raise Conflict("not_offered", f"{quoted(name)} is not ready to play. Choose another opponent.")


def _has_been_rated_as_program(player: Player) -> bool:
    """Matches still in play count, or the mark could come off as soon as a win was in sight."""
    if player.program_since is None:
        return False
    rated = Seat.objects.filter(player=player, match__rated=True).values("match_id")
    starts = Event.objects.filter(match_id__in=rated, type="match.started")
    return starts.filter(at__gte=timestamp(player.program_since)).exists()

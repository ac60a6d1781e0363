"""What a page or a mail calls each seat."""

from collections.abc import Mapping
from functools import cache

from accounts.names import labelled
from games.engine.contract.statuses import SeatStatus
from games.engine.contract.title import AnyTitle
from games.matches.store.stored_match import StoredMatch

_NOBODY = {SeatStatus.OPEN: "An open seat", SeatStatus.INVITED: "Someone invited"}


def display_names(stored: StoredMatch) -> list[str]:
    """Name each seat, with a label after a program's name."""
    seats = zip(plain_names(stored), stored.state.seats, strict=True)
    return [labelled(name, is_program=seat.player in stored.programs) for name, seat in seats]


def with_labels(stored: StoredMatch, players: Mapping[int, str]) -> dict[int, str]:
    """Label the match's programs among some players' names."""
    return {n: labelled(name, is_program=n in stored.programs) for n, name in players.items()}


def plain_names(stored: StoredMatch) -> list[str]:
    """Name each seat. A bot goes by its level, or by its colour if another shares that level."""
    seats = stored.state.seats
    levels, names = [seat.bot for seat in seats], list(stored.names)
    for number, seat in enumerate(seats):
        if seat.bot and levels.count(seat.bot) > 1:
            names[number] = f"{_colours(stored.title, len(seats))[number]} bot"
        elif seat.bot:
            names[number] = f"{seat.bot.title()} bot"
        elif not seat.player:
            names[number] = _NOBODY[seat.status]
    return names


def creator_name(stored: StoredMatch) -> str:
    """Name the player who set a match up, if they sit in it."""
    return with_labels(stored, stored.players).get(stored.state.creator or 0, "Someone")


@cache
def _colours(title: AnyTitle, seats: int) -> tuple[str, ...]:
    options = title.options.read({}, seats)
    view = title.secrets.view(title.rules.initial_position(seats, options), None)
    return title.art.scene(view, options).colours

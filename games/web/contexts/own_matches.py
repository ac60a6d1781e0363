"""The buttons on a tournament's page that lead an entrant to their own matches."""

from typing import NamedTuple

from games.engine.match.state import waiting_on
from games.matches.reading.headlines import headline
from games.matches.store import event_store
from games.tournaments.models import Entrant
from games.tournaments.reading.results import Results, TableResult


class OwnMatch(NamedTuple):
    """`side` is empty in a title with no sides. `news` is whose turn it is, or how it ended."""

    match_id: str
    name: str
    side: str
    news: str
    is_your_turn: bool


def own_matches(results: Results, entrant: Entrant, shown_round: int) -> list[OwnMatch]:
    """List an entrant's matches in the round that is shown, and any other that is unfinished."""
    own = [table for table in results.tables if entrant.pk in table.seats]
    return [
        _own_match(results, table, entrant, legs=sum(one.round == table.round for one in own))
        for table in own
        if table.match_id and (table.round == shown_round or not table.is_over)
    ]


def _own_match(results: Results, table: TableResult, entrant: Entrant, legs: int) -> OwnMatch:
    match_id, seat, title = (
        table.match_id or "",
        table.seats.index(entrant.pk),
        results.tournament.title,
    )
    name = f"Your match in round {table.round}"
    if table.leg:
        name += f" ({table.leg} of {legs})"
    side = title.words.guide.sides.get(title.rules.side_of(seat), "")
    if side:
        side = f"As one of {side}" if seat else f"As {side}"
    if table.is_over:
        return OwnMatch(match_id, name, side, _ending(table, seat, has_sides=bool(side)), False)
    stored = event_store.read(match_id)
    is_your_turn = seat in waiting_on(title, stored.state) and not stored.state.bot_at(seat)
    return OwnMatch(match_id, name, side, headline(stored, entrant.player_id), is_your_turn)


def _ending(table: TableResult, seat: int, *, has_sides: bool) -> str:
    """Word the result that counts in the standings, which may be a ruling's."""
    if (outcome := table.outcome) is None:
        return "No result"
    if seat in outcome.winners:
        ending = "You won"
    elif len(set(outcome.places)) == 1:
        ending = "A draw"
    else:
        ending = "You lost" if has_sides else f"You took place {outcome.places[seat]}"
    return f"{ending}, by a ruling" if table.is_ruled else ending

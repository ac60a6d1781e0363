"""Table talk as the match page shows it."""

from games.engine.match.event_stream import timestamp
from games.matches.models import Message
from games.matches.play import talk
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.viewing import Viewing

_MOST_SHOWN = 100


def recent_talk(stored: StoredMatch, player: int | None) -> list[Message]:
    """Return the latest lines that a player may read, oldest first."""
    return list(talk.heard_by(stored, player).reverse()[:_MOST_SHOWN])[::-1]


def team_to_talk_to(stored: StoredMatch, player: int | None) -> str | None:
    """Name the player's side, if someone else is on it who could read a line.

    A bot reads nothing, and the seats of a shared screen see the same page.
    """
    team, title = talk.team_of(stored, player), stored.title
    if team is None or stored.state.is_over:
        return None
    mates = {s.player for n, s in enumerate(stored.state.seats) if title.rules.side_of(n) == team}
    return title.words.guide.sides[team] if mates - {None, player} else None


def count_unread(viewing: Viewing, lines: list[Message]) -> int:
    """Count the lines since the viewer last spoke or moved, for a page with no scripts."""
    history, player = viewing.history, viewing.request.user.pk
    seen = [timestamp(line.created_at) for line in lines if line.player_id == player]
    if move := history.last_choice(viewing.seat):
        seen.append(history.times[move - 1])
    return sum(timestamp(line.created_at) > max(seen, default="") for line in lines)

"""Table talk as the match page shows it."""

from typing import NamedTuple

from accounts.models import Player
from games.engine.match.event_stream import timestamp
from games.engine.match.visibility import seat_of
from games.engine.words.english import listed
from games.matches.models import Message
from games.matches.play import bot_talk, talk
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.viewing import Viewing

_MOST_SHOWN = 100


def recent_talk(stored: StoredMatch, player: int | None) -> list[Message]:
    """Return the latest lines that a player may read, oldest first."""
    return list(talk.heard_by(stored, player).reverse()[:_MOST_SHOWN])[::-1]


def talk_buttons(stored: StoredMatch, players: set[int]) -> dict[int, object]:
    """A value for each of some players, which is equal where talk.html offers them the same."""
    staff = Player.objects.filter(is_staff=True).values_list("pk", flat=True)
    # Someone who spoke and then left the match can still delete their own lines.
    writers = Message.objects.filter(match_id=stored.id).values_list("player", flat=True)
    return (
        dict.fromkeys(players, "player")
        | dict.fromkeys(staff, "staff")
        | {writer: writer for writer in writers if writer}
    )


class Team(NamedTuple):
    """The side that a player can talk to."""

    name: str
    # Some lines that its bots heed, or "" if none of them listens.
    examples: str
    # Nobody else is playing, so a line is most likely for its bots.
    is_preferred: bool


def team_to_talk_to(stored: StoredMatch, player: int | None) -> Team | None:
    """The player's side, if another person or a bot that listens is on it.

    The seats of a shared screen see the same page, so they do not count.
    """
    team, title = talk.team_of(stored, player), stored.title
    if team is None or stored.state.is_over:
        return None
    mates = {s.player for n, s in enumerate(stored.state.seats) if title.rules.side_of(n) == team}
    name, team_talk = title.words.guide.sides[team], title.bots.team_talk
    if team_talk and bot_talk.listeners(stored, seat_of(title, stored.state, player)):
        examples = listed((f"\u201c{line}\u201d" for line in team_talk.examples), "or")
        return Team(name, examples, {s.player for s in stored.state.seats} <= {None, player})
    return Team(name, "", False) if mates - {None, player} else None


def count_unread(viewing: Viewing, lines: list[Message]) -> int:
    """Count the lines since the viewer last spoke or moved, for a page with no scripts."""
    history, player = viewing.history, viewing.request.user.pk
    seen = [timestamp(line.created_at) for line in lines if player and line.player_id == player]
    if move := history.last_choice(viewing.seat):
        seen.append(history.times[move - 1])
    return sum(timestamp(line.created_at) > max(seen, default="") for line in lines)

"""A match's notice in two lines, for a push or a chat. It holds no position, card or talk."""

from games.engine.contract.statuses import MatchStatus
from games.engine.match.leaving import MISSES_THAT_RESIGN
from games.engine.words.english import listed
from games.matches.reading.headlines import headline
from games.matches.reading.ruling_text import describe_ruling
from games.matches.reading.seat_names import creator_name, display_names
from games.notices.kinds import NoticeKind
from games.notices.recipient import Recipient
from games.notices.wording import deadline_in_words


def match_in_short(recipient: Recipient, *, is_reminder: bool) -> tuple[str, str]:
    """Return the title and the sentence for what a match has to tell someone now."""
    stored = recipient.stored
    name = stored.title.name_with(stored.state.variant)
    match recipient.kind:
        case NoticeKind.INVITATION:
            return f"An invitation to {name}", f"{creator_name(stored)} invites you to play."
        case NoticeKind.RESULT if stored.ruling:
            return f"{name}: {headline(stored, recipient.player_id)}", describe_ruling(stored)
        case NoticeKind.RESULT if stored.state.status == MatchStatus.CANCELLED:
            return f"{name} was called off", _company(recipient)
        case NoticeKind.RESULT:
            return f"{name}: {headline(stored, recipient.player_id)}", _company(recipient)
        case NoticeKind.SEAT_LOST:
            why = f"You missed {MISSES_THAT_RESIGN} turns in a row."
            return f"A stand-in has your seat in {name}", f"{why} {_company(recipient)}"
        case NoticeKind.CAN_SEND_AHEAD:
            return f"You can send your turn ahead in {name}", _company(recipient)
    deadline = deadline_in_words(recipient)
    by_when = f" Move by {deadline}." if deadline else ""
    return f"{_call_to_play(recipient, is_reminder)} in {name}", _company(recipient) + by_when


def _call_to_play(recipient: Recipient, is_reminder: bool) -> str:
    stored = recipient.stored
    if stored.title.rules.turn_holder(stored.state.position) != recipient.seat:
        return "Your answer is needed"
    if recipient.has_unfinished_turn:
        return "Your turn is not over"
    return "Still your turn" if is_reminder else "Your turn"


def _company(recipient: Recipient) -> str:
    """Name the others, which tells one match from another."""
    stored = recipient.stored
    others = [
        name
        for seat, name in zip(stored.state.seats, display_names(stored), strict=True)
        if seat.bot or seat.player not in (None, recipient.player_id)
    ]
    return f"With {listed(others)}." if others else ""

"""Judges the clauses that name no part of a move.

Small talk must not hold a move up. But "maybe, ..." or "then the spiky thing" must.
"""

from dataclasses import dataclass

from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.clauses import Clause
from games.mail.parsing.grammar.english import Kind

SOCIABLE = (Kind.SMALL_TALK, Kind.GREETING, Kind.SORRY)
# A clause with one of these tells or asks something, and is no order.
TELLING = (Kind.STATEMENT, Kind.PAST, Kind.OTHERS, Kind.QUESTION, Kind.FUTURE, Kind.PRAISE)
POLITE = {Kind.COURTESY, Kind.GREETING, Kind.SORRY, Kind.OK, Kind.YES, Kind.PRAISE, Kind.SEAT}
_CALLS = ("hey", "ok", "now", "come", "on", "go", "go on")


@dataclass(frozen=True)
class Place:
    """Where a clause stands, among its neighbours and the instructions."""

    before: Clause | None
    following: Clause | None
    # It is in the same sentence as an instruction.
    shares_a_sentence: bool
    # It comes after the first instruction, and after the last.
    is_after: bool
    is_after_all: bool
    # It comes after the move that ends the turn.
    is_after_the_end: bool


def is_harmless(chatter: Clause, place: Place, decision: SeatContext) -> bool:
    """Say whether the move is the same without this clause."""
    if place.shares_a_sentence and (
        _calls_an_ally(chatter, decision) or _qualifies(chatter, place)
    ):
        return False
    is_over = place.is_after_the_end and not (chatter.has(Kind.NOUN) or chatter.joiner == Kind.THEN)
    if is_over or not decision.takes_several_moves:
        return True
    is_a_preamble = not place.is_after and (
        not chatter.has(Kind.UNKNOWN, Kind.COUNT, Kind.ALL) or _is_a_heading(chatter, place)
    )
    return is_a_preamble or not _may_be_a_step(chatter, place)


def seat_called(clause: Clause) -> int | None:
    """The seat that a clause such as "Cy" or "come on, Cy" speaks to."""
    *opening, name = clause.tokens
    is_a_call = name.kind == Kind.SEAT and all(token.words in _CALLS for token in opening)
    return name.value if is_a_call else None


def _calls_an_ally(clause: Clause, decision: SeatContext) -> bool:
    """Say whether the sentence may be advice, as "harpoon him, Cy!" is."""
    seat, side_of = seat_called(clause), decision.title.rules.side_of
    return seat is not None and seat != decision.seat and side_of(seat) == side_of(decision.seat)


def _qualifies(clause: Clause, place: Place) -> bool:
    """Say whether chatter changes a move in its sentence: "maybe, e5", "I doubt I will stop"."""
    first = clause.tokens[0]
    if clause.has(Kind.HEARSAY) and len(clause.tokens) < 6:
        return True
    if first.kind == Kind.SEQUENCE or first.words in ("once", "should"):
        return True
    # "On Sunday, the channel", "with a six, stop".
    is_a_setting = first.words in ("on", "in", "at", "by", "next", "with")
    if clause.has(*SOCIABLE):
        return is_a_setting and len(clause.tokens) <= 3
    if is_a_setting and not place.is_after:
        return True
    # "Keep going, you are doing well" cheers someone on.
    is_bare = place.before and place.before.kinds <= {Kind.ACTION, Kind.COURTESY, Kind.FILLER}
    if is_bare and place.is_after and not place.is_after_the_end and clause.says("you"):
        return True
    stands_alone = clause.follows_on or clause.has(
        Kind.UNKNOWN, Kind.OTHERS, Kind.STATEMENT, Kind.INTENT, Kind.NOUN, Kind.SEAT
    )
    if not stands_alone and clause.has(Kind.HEDGE, Kind.FUTURE, Kind.NOT, Kind.PAST):
        return True
    is_unpunctuated = any(one and one.joiner is None for one in (clause, place.following))
    is_complete = clause.has(Kind.STATEMENT) or first.kind == Kind.COURTESY
    return is_unpunctuated and clause.has(Kind.UNKNOWN) and not is_complete


def _is_a_heading(clause: Clause, place: Place) -> bool:
    """Say whether a clause leads up to what follows, with a colon or a "so"."""
    has_a_colon = clause.line[clause.tokens[-1].end :].startswith(":")
    return has_a_colon or (place.following is not None and place.following.joiner == Kind.BUT)


def _may_be_a_step(clause: Clause, place: Place) -> bool:
    """Say whether chatter could be a move in words that we do not know."""
    first, is_between = clause.tokens[0], place.is_after and not place.is_after_all
    if clause.kinds <= POLITE | {Kind.CORRECTION, Kind.NO, Kind.NOW, Kind.INTENT}:
        return False
    if clause.kinds == {Kind.FILLER} and any(letter.isdecimal() for letter in clause.text):
        # "(2 damage)".
        return False
    if first.kind == Kind.GREETING or clause.joiner == Kind.REASON or _is_a_denial(clause):
        return False
    if clause.has(*SOCIABLE):
        return clause.follows_on and place.shares_a_sentence and clause.has(Kind.NOUN)
    if clause.has(*TELLING, Kind.DISLIKE):
        return clause.follows_on and place.is_after and not clause.has(Kind.FUTURE)
    if is_between or clause.follows_on or clause.has(Kind.MANNER):
        return True
    if clause.has(Kind.NOUN, Kind.SEAT, Kind.COUNT, Kind.AGAIN, Kind.DIRECTION):
        return True
    is_an_order = clause.says("it", "use", "play") or (
        clause.has(Kind.INTENT) and first.words != "i am"
    )
    return clause.has(Kind.UNKNOWN) and (is_an_order or place.shares_a_sentence)


def _is_a_denial(clause: Clause) -> bool:
    """Say whether a clause tells of what is not done: "no cards", "I cannot reach him"."""
    if any(token.words in ("can not", "nothing") for token in clause.tokens[:2]):
        return True
    opens_with_it = clause.tokens[0].kind in (Kind.KEEP, Kind.NOT)
    return opens_with_it or (
        clause.has(Kind.KEEP, Kind.NOT, Kind.NO) and not clause.has(Kind.UNKNOWN)
    )

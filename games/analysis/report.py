"""Building an analysis from a coach's verdicts: each side's chances, mistakes and luck."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from games.engine.contract.coach import Chances, Opening, Verdict
from games.engine.contract.events import Event, MovePlayed
from games.engine.contract.title import AnyTitle
from games.engine.match.state import AnyState, evolve, replay, waiting_on
from games.engine.match.visibility import bot_view

COSTLIEST = 5
# A smaller cost is not listed. An estimate's own errors are about as large as its limit.
_WORTH_LISTING = {True: 0.001, False: 0.02}
_DIGITS = 5

# (a seat's view, the seat, its legal moves, the one that it played)
Reviewer = Callable[[dict[str, Any], int, list[str], str], Verdict]


class BetterPlay(Struct):
    """What the expert would have played. `text` describes the first of its `moves`."""

    moves: tuple[str, ...]
    text: str


class JudgedMove(Struct):
    """A move. `before` and `chances` are each seat's chance of winning before it and after it.

    `cost` is the chance that its seat gave up, against the best move.
    """

    seq: int
    round: int
    seat: int
    move: str
    text: str
    before: Chances
    chances: Chances
    cost: float
    better: BetterPlay | None


class SideAccount(Struct):
    """How a side came from its first chance to its result, which is the sum of the other five.

    `off_board` is what a resignation or an organiser's ruling changed.
    """

    seats: tuple[int, ...]
    start: float
    luck: float
    own_choices: float
    others_choices: float
    off_board: float
    result: float

    @property
    def on_board(self) -> float:
        """The side's chance where play ended, or what its share would be by the board alone."""
        return round(self.result - self.off_board, _DIGITS)


class Analysis(Struct):
    """A finished match's chances of winning, move by move.

    Unless it is `exact`, every figure is an estimate. `luck_share` is luck's part of all that
    helped the winner: luck, choices, and what happened off the board. With no sole winner it is 0.
    """

    exact: bool
    luck_share: float
    sides: list[SideAccount]
    costliest: list[JudgedMove]
    moves: list[JudgedMove]


def analyse(
    title: AnyTitle, events: Sequence[Event], opening: Opening, review: Reviewer
) -> Analysis:
    """Judge every move of a finished match from the view of the seat that made it."""
    state, chances, moves = replay(title, events[:1]), opening.chances, []
    for seq, event in enumerate(events[1:], start=2):
        if isinstance(event, MovePlayed):
            seat, legal = event.seat, title.rules.legal(state.position, event.seat)
            # A move out of turn has no rivals to be weighed against, nor has one by older rules.
            verdict = Verdict((), chances, chances)
            if seat in waiting_on(title, state) and event.move in legal:
                verdict = review(bot_view(title, state, seat), seat, legal, event.move)
            moves.append(_judged(title, state, seq, event, verdict, opening.is_exact))
            chances = verdict.after_move
        state = evolve(title, state, event)
    sides = [
        _account(title, state, seats, opening, moves) for seats in title.sides(len(state.seats))
    ]
    mistakes = sorted((move for move in moves if move.better), key=lambda move: -move.cost)
    return Analysis(opening.is_exact, luck_share(sides), sides, mistakes[:COSTLIEST], moves)


def luck_share(sides: Sequence[SideAccount]) -> float:
    """Work out an analysis's `luck_share`. Luck that favoured a loser made none of the result."""
    winner = max(sides, key=lambda side: side.result)
    if winner.result < 1 or winner.luck <= 0:
        return 0.0
    others = (winner.own_choices + winner.others_choices, winner.off_board)
    return round(winner.luck / (winner.luck + sum(max(0, part) for part in others)), _DIGITS)


def _judged(
    title: AnyTitle, state: AnyState, seq: int, played: MovePlayed, verdict: Verdict, is_exact: bool
) -> JudgedMove:
    seat, position = played.seat, state.position
    before, after = _rounded(verdict.after_best), _rounded(verdict.after_move)
    cost, better = round(before[seat] - after[seat], _DIGITS), None
    if cost >= _WORTH_LISTING[is_exact]:
        better = BetterPlay(
            verdict.best, title.words.describe_move(position, seat, verdict.best[0])
        )
    text = title.words.describe_move(position, seat, played.move) if verdict.best else played.move
    return JudgedMove(
        seq, title.rules.round_of(position), seat, played.move, text, before, after, cost, better
    )


def _account(
    title: AnyTitle,
    last: AnyState,
    seats: tuple[int, ...],
    opening: Opening,
    moves: list[JudgedMove],
) -> SideAccount:
    assert last.result
    seat, sides = seats[0], title.sides(len(last.seats))

    def share_of(winners: tuple[int, ...]) -> float:
        winning = [side for side in sides if set(side) & set(winners)] or sides
        return (seats in winning) / len(winning)

    start, result = round(opening.chances[seat], _DIGITS), share_of(last.result.winners)
    own = sum(m.chances[seat] - m.before[seat] for m in moves if m.seat in seats)
    others = sum(m.chances[seat] - m.before[seat] for m in moves if m.seat not in seats)
    # Where the board had got to. If the result says otherwise, there was a resignation or a ruling.
    reached = moves[-1].chances[seat] if moves else start
    if outcome := title.rules.outcome(last.position):
        reached = share_of(outcome.winners)
    luck = reached - start - own - others
    return SideAccount(seats, start, *_rounded((luck, own, others, result - reached, result)))


def _rounded(numbers: Sequence[float]) -> tuple[float, ...]:
    return tuple(round(number, _DIGITS) + 0.0 for number in numbers)

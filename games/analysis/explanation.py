"""Putting an analysis into sentences: what decided a match, and how a better play goes on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from games.analysis.figures import percent, points
from games.analysis.report import Analysis, JudgedMove, SideAccount
from games.engine.contract.events import Event, FinishReason, MovePlayed, TurnCovered, TurnTimedOut
from games.engine.contract.title import AnyTitle
from games.engine.match.draft import MatchDraft
from games.engine.match.leaving import MISSES_THAT_RESIGN
from games.engine.match.state import AnyState, evolve, replay
from games.engine.words.english import counted, listed


class Explanation:
    """Explains a finished match's analysis. `names` are the players' names by seat.

    It is made on reading, since names change and a stored analysis holds only figures.
    """

    def __init__(
        self, title: AnyTitle, events: Sequence[Event], analysis: Analysis, names: Sequence[str]
    ) -> None:
        self._title, self._analysis, self._names = title, analysis, names
        self._events = events
        first = replay(title, events[:1])
        self._states = list(accumulate(events[1:], partial(evolve, title), initial=first))
        self._last = self._states[-1]
        self._choices = [
            (event.seat, self._before(seq))
            for seq, event in enumerate(events, start=1)
            if isinstance(event, MovePlayed) and not event.forced
        ]

    @property
    def had_choices(self) -> bool:
        """Whether any move was not forced."""
        return bool(self._choices)

    def side_name(self, side: SideAccount) -> str:
        """Name a side, as at the start of a sentence."""
        if name := self._title.words.guide.sides.get(side.seats[0]):
            people = listed(dict.fromkeys(self._names[seat] for seat in side.seats))
            return f"{name[0].upper()}{name[1:]} ({people})"
        return self._who(side.seats[0])

    def mover(self, move: JudgedMove) -> str:
        """Name who chose a move, so that nobody is blamed for a stand-in's."""
        is_stand_in = _has_stand_in(self._before(move.seq), move.seat)
        return self._who(move.seat) + ", played by a stand-in" * is_stand_in

    def follow_up(self, move: JudgedMove) -> list[str]:
        """Describe the moves after the first of a better play, as far as they can be foreseen."""
        # Not the match's secret: this turn was never played, so it has no true chance.
        trial, steps = MatchDraft(self._title, self._before(move.seq), b""), []
        for step in move.better.moves if move.better else ():
            if step not in trial.legal(move.seat):
                break
            steps.append(self._title.words.describe_move(trial.state.position, move.seat, step))
            trial.play(move.seat, step)
        return steps[1:]

    def what_decided(self) -> list[str]:
        """Say what brought the result about."""
        sides, result = self._analysis.sides, self._last.result
        assert result
        winners = [side for side in sides if set(side.seats) & set(result.winners)]
        if result.reason == FinishReason.RULED:
            return ["The organiser\u2019s ruling decided this match.", *self._when_stopped()]
        if result.reason == FinishReason.RESIGNED:
            ending = "That ended the match before luck or choices could decide it."
            return [*map(self._resignation, self._last.resigned), ending, *self._when_stopped()]
        if any(side.off_board for side in sides):
            why = "A seat that has resigned cannot win, so that changed the result on the board."
            return [*map(self._resignation, self._last.resigned), why]
        if len(winners) == 1:
            (winner,) = winners
            start = percent(winner.start, self._analysis.exact)
            won = f"{self.side_name(winner)} won. At the start, the chance of that was {start}."
            return [won, *self._how_won(winner)]
        ending = (
            f"{listed(map(self.side_name, winners))} shared the win."
            if 1 < len(winners) < len(sides)
            else "The match was a draw, which counts as an equal share of the win for each side."
        )
        return [ending, self._luckiest()]

    def caveats(self) -> Iterator[str]:
        """Say where the figures are not about the players whom they name."""
        made = Counter(seat for seat, _ in self._choices)
        by_stand_in = Counter(
            (seat, self._why_stand_in(state, seat))
            for seat, state in self._choices
            if _has_stand_in(state, seat)
        )
        for (seat, why), count in sorted(by_stand_in.items()):
            yield (
                f"{self._who(seat)} had a stand-in {why}. It made {count} of that "
                f"seat\u2019s {counted(made[seat], 'choice')}, and the figures include them."
            )
        if any(state.resigned for _, state in self._choices):
            yield "The chances follow the board, as though nobody had resigned."

    def _how_won(self, winner: SideAccount) -> list[str]:
        if not self._choices:
            return ["Nobody had a choice to make, so luck alone decided it."]
        luck, choices = winner.luck, winner.own_choices + winner.others_choices
        by_luck, by_choices = self._points(luck), self._points(choices)
        has_luck, has_choices = by_luck and luck > 0, by_choices and choices > 0
        if has_luck and has_choices:
            return [
                f"Luck added {by_luck} to the winner\u2019s chance, and the players\u2019 choices "
                f"added {by_choices}."
            ]
        if has_luck:
            rest = f"took away {by_choices}" if by_choices else "made no difference overall"
            return [
                f"Luck decided it, by adding {by_luck} to the winner\u2019s chance.",
                f"The players\u2019 choices {rest}.",
            ]
        if has_choices:
            rest = f"was against the winner, and took away {by_luck}" if by_luck else "evened out"
            return [
                f"Choices decided it, by adding {by_choices} to the winner\u2019s chance.",
                f"Luck {rest}.",
            ]
        return ["That was all but certain from the start."]

    def _luckiest(self) -> str:
        luckiest = max(self._analysis.sides, key=lambda side: side.luck)
        if gain := self._points(luckiest.luck):
            return f"{self.side_name(luckiest)} had the best of the luck, which was worth {gain}."
        return "Luck evened out."

    def _when_stopped(self) -> list[str]:
        if not self._analysis.moves:
            return ["No move had been played."]
        best = max(self._analysis.sides, key=lambda side: side.on_board)
        chance = percent(best.on_board, self._analysis.exact)
        return [f"{self.side_name(best)} had the best chance after the last move, at {chance}."]

    def _resignation(self, seat: int) -> str:
        if _chose_to_resign(self._last, seat):
            return f"{self._who(seat)} resigned."
        return (
            f"{self._who(seat)} missed {MISSES_THAT_RESIGN} turns in a row, "
            "which counts as resigning."
        )

    def _points(self, change: float) -> str:
        """Write the size of a change, or nothing if it is too small to show."""
        size = abs(points(change, self._analysis.exact))
        about = "" if self._analysis.exact else "about "
        return f"{about}{size:g} {'point' if size == 1 else 'points'}" if size else ""

    def _who(self, seat: int) -> str:
        return self._title.words.describe_seat(seat, self._names)

    def _why_stand_in(self, state: AnyState, seat: int) -> str:
        if _chose_to_resign(state, seat):
            return "after resigning"
        earlier = reversed(self._events[: state.version])
        covers = (
            e for e in earlier if isinstance(e, TurnCovered | TurnTimedOut) and e.seat == seat
        )
        is_absent = seat in state.covered and isinstance(next(covers), TurnCovered)
        return "while unable to play" if is_absent else "after time ran out"

    def _before(self, seq: int) -> AnyState:
        return self._states[seq - 2]


def _chose_to_resign(state: AnyState, seat: int) -> bool:
    return seat in state.resigned and state.misses[seat] < MISSES_THAT_RESIGN


def _has_stand_in(state: AnyState, seat: int) -> bool:
    return bool(state.bot_at(seat)) and not state.seats[seat].bot

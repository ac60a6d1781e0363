"""Finds the legal moves that the steps of a plan describe, one step after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from games.engine.contract.vocabulary import Aim, Target
from games.engine.refusals import IllegalMove, UnreadableMove
from games.engine.words.english import quoted
from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.corrections import StepList
from games.mail.parsing.grammar.steps import AS_MANY_AS_POSSIBLE, Step, split_move, takes
from games.mail.parsing.grammar.trials import Trial, after

MOST_READINGS = 6
# The number of positions that one reply may have tried, which bounds the time that it takes.
_MOST_TRIALS = 30


class Matcher:
    """Searches for the ways to play a plan. If there is none, `obstacle` says why."""

    def __init__(self, plan: StepList, decision: SeatContext) -> None:
        self.plan, self.decision, self.words = plan, decision, decision.vocabulary
        self.trials_left = _MOST_TRIALS
        self.obstacle = ""
        # The longest beginning of the plan that can be played.
        self.furthest = Trial(decision.position)

    def search(self, trial: Trial, steps: Sequence[Step]) -> Iterator[Trial]:
        """Each way to play some steps after a trial."""
        if not steps:
            yield trial
            return
        step, rest = _first_of(steps, self.decision)
        if trial.is_finished:
            yield from self._after_the_end(trial, step, rest)
        elif trial.position is None:
            yield from self._untried(trial, step, rest)
        elif self.trials_left > 0:
            self.trials_left -= 1
            yield from self._tried(trial, step, rest)

    def _tried(self, trial: Trial, step: Step, rest: Sequence[Step]) -> Iterator[Trial]:
        legal = self.decision.title.rules.legal(trial.position, self.decision.seat)
        here = self.words.own_space(trial.position)
        stay = f"{self.words.travel_verb} {here}"
        if step.is_stay or (step.space == here and self.words.travel_verb in step.verbs and here):
            if step.space not in (None, here):
                travel = self.words.travel_verb
                step = replace(step, is_stay=False, verbs=(travel,) if travel else ())
                trial = replace(trial, guessed=step)
            elif stay in legal or step.is_stay:
                stayed = after(trial, stay, self.decision) if stay in legal else trial
                yield from self.search(stayed, rest)
                return
        moves = self._described(step, legal, trial.position)
        if not moves and (loosened := _without_details(step, self.decision)) != step:
            moves = self._described(loosened, legal, trial.position)
            trial = replace(trial, guessed=step) if moves else trial
        if moves:
            yield from self._each(trial, step, moves, rest)
        elif step.count == AS_MANY_AS_POSSIBLE and step.is_again:
            yield from self.search(trial, rest)
        elif step.is_hint and (trial.moves or rest) and (stay not in legal or rest):
            yield from self.search(replace(trial, guessed=step), rest)
        elif stay in legal and not takes(step, Target.SPACE, self.decision):
            # To pass is to stay and end. Anyone else may have forgotten to go somewhere first.
            is_a_pass = any(word.startswith(("pass", "skip", "sit")) for word in step.verb_words)
            stayed = after(
                trial if is_a_pass else replace(trial, guessed=step), stay, self.decision
            )
            yield from self.search(stayed, [step, *rest])
        elif len(legal) == 1 and trial.moves and legal[0] != self.decision.closing_move:
            # The service plays a forced move by itself.
            forced = replace(after(trial, legal[0], self.decision), moves=trial.moves)
            yield from self.search(forced, [step, *rest])
        elif self.decision.is_ahead:
            yield from self._untried(replace(trial, position=None), step, rest)
        else:
            self._note_obstacle(trial, step)

    def _each(
        self, trial: Trial, step: Step, moves: list[str], rest: Sequence[Step]
    ) -> Iterator[Trial]:
        """Go on from each move that a step may mean, or from the best if it names no space."""
        verb = split_move(moves[0], self.decision)[0]
        is_open = step.space is None and not step.move and takes(step, Target.SPACE, self.decision)
        if step.is_hint or (
            takes(step, Target.CARD, self.decision) and not (step.card or step.move)
        ):
            trial = replace(trial, guessed=step)
        if step.count == AS_MANY_AS_POSSIBLE and not is_open and verb != self.decision.closing_move:
            rest = [replace(step, is_again=True), *rest] if step.space is None else rest
        if not is_open:
            for move in moves:
                yield from self.search(after(trial, move, self.decision), rest)
            return
        aim = Aim(step.direction, step.seat, step.distance)
        is_ours_to_pick = not step.verb_words.isdisjoint(self.words.open_words)
        if aim == Aim() and not rest and len(moves) > MOST_READINGS:
            self._note_obstacle(trial, step)
            return
        trial = trial if is_ours_to_pick and aim == Aim() else replace(trial, guessed=step)
        # Of two that fit alike, the player has seen the one that was offered.
        offered = {move for choice in self.decision.offered for move in choice.moves}
        moves = sorted(moves, key=lambda move: move not in offered)
        for move in sorted(moves, key=lambda move: -self.words.fit(trial.position, move, aim)):
            moved = after(trial, move, self.decision)
            # One Sprint may not be enough to dodge.
            again = [step] if self.words.open_words and not (moved.is_finished or rest) else []
            moved = replace(moved, guessed=step) if again else moved
            if found := list(self.search(moved, [*again, *rest])):
                yield from found
                return

    def _described(self, step: Step, legal: list[str], position: Any) -> list[str]:
        """The legal moves that fit a step, less any that it means only when no other fits."""
        moves = [move for move in legal if fits(step, move, position, self.decision)]
        allowed = [
            move
            for move in moves
            if not any(fits(no, move, position, self.decision) for no in self.plan.ruled_out)
        ]
        moves = allowed or moves
        marked = self.words.marked_verbs
        return [move for move in moves if split_move(move, self.decision)[0] not in marked] or moves

    def _untried(self, trial: Trial, step: Step, rest: Sequence[Step]) -> Iterator[Trial]:
        if step.count == AS_MANY_AS_POSSIBLE and step.is_again:
            yield from self.search(replace(trial, guessed=step), rest)
            return
        if trial.last_known and not step.move and not takes(step, Target.SPACE, self.decision):
            # "Smash, then charge him" means the one charge that could be played before the smash.
            legal = self.decision.title.rules.legal(trial.last_known, self.decision.seat)
            if len(moves := self._described(step, legal, trial.last_known)) == 1:
                step = replace(step, move=moves[0])
            elif step.is_hint and len(step.verbs) > 1:
                yield from self.search(replace(trial, guessed=step), rest)
                return
            elif step.space or step.direction:
                trial = replace(trial, guessed=step)
        try:
            move = self._in_notation(step)
        except UnreadableMove:
            self._note_obstacle(trial, step)
            return
        is_guess = step.is_hint or (
            step.count == AS_MANY_AS_POSSIBLE and move != self.decision.closing_move
        )
        trial = replace(trial, guessed=step) if is_guess else trial
        yield from self.search(after(trial, move, self.decision), rest)

    def _after_the_end(self, trial: Trial, step: Step, rest: Sequence[Step]) -> Iterator[Trial]:
        """A step that is left when the turn is over is harmless only if it says the same again."""
        verb, target = split_move(trial.moves[-1], self.decision)
        is_same = verb in step.verbs and step.space in (None, target)
        is_same = is_same and step.move in (None, trial.moves[-1])
        if is_same or step.verbs == (self.decision.closing_move,):
            yield from self.search(trial, rest)
        else:
            yield from self.search(replace(trial, guessed=step), rest)
            if not self.decision.takes_several_moves:
                yield from self.search(Trial(self.decision.position, guessed=step), [step, *rest])

    def _in_notation(self, step: Step) -> str:
        """Raises `UnreadableMove` unless the step says all that its move needs."""
        if step.move:
            return step.move
        verbs = [verb for verb in step.verbs if verb not in self.words.marked_verbs] or step.verbs
        if len(verbs) != 1:
            raise UnreadableMove(f"We could not tell which move {quoted(step.clause.text)} means.")
        said = {Target.SPACE: step.space, Target.SEAT: step.seat, Target.CARD: step.card}
        target = (said | {Target.NUMBER: step.number}).get(self.words.verbs[verbs[0]])
        text = verbs[0] if target is None else f"{verbs[0]} {target}"
        return self.decision.title.words.read_move(self.decision.position, text)

    def _note_obstacle(self, trial: Trial, step: Step) -> None:
        """Keep the rules' own reason for the step that failed furthest into the plan."""
        if self.obstacle and len(trial.moves) <= len(self.furthest.moves):
            return
        self.furthest = trial
        self.obstacle = f"We could not tell which move {quoted(step.clause.text)} means."
        try:
            after(trial, move := self._in_notation(step), self.decision)
        except UnreadableMove as refusal:
            self.obstacle = refusal.detail
        except IllegalMove as refusal:
            self.obstacle = f"{quoted(move)} cannot be played: {refusal.detail}"


def fits(step: Step, move: str, position: Any, decision: SeatContext) -> bool:
    """Say whether a legal move is all that a step says."""
    if step.move:
        return move == step.move
    words, (verb, target) = decision.vocabulary, split_move(move, decision)
    if verb not in (step.verbs or words.verbs if step.seat is not None else step.verbs):
        return False
    kind = words.verbs[verb]
    if kind == Target.SPACE and step.space not in (None, target):
        return False
    # In "toward Bo" the seat is a landmark, and not what the move acts on.
    is_landmark = kind == Target.SPACE and (step.direction or step.space is None)
    named = (step.space, step.card, step.number, None if is_landmark else step.seat)
    wanted = {str(one) for one in named if one is not None} - {target}
    return not wanted or wanted <= set(words.details(position, move))


def _first_of(steps: Sequence[Step], decision: SeatContext) -> tuple[Step, Sequence[Step]]:
    """The next step and those after it, with "twice" written out."""
    step, rest = steps[0], steps[1:]
    travel = decision.vocabulary.travel_verb
    if travel and not (step.verbs or step.is_stay) and (step.direction or step.distance):
        step = replace(step, verbs=(travel,))
    if step.count and step.count > 1:
        return replace(step, count=None), [replace(step, count=step.count - 1), *rest]
    return step, rest


def _without_details(step: Step, decision: SeatContext) -> Step:
    """A step with only its verb and its target."""
    return replace(
        step,
        space=step.space if takes(step, Target.SPACE, decision) else None,
        seat=step.seat if takes(step, Target.SEAT, decision) else None,
        number=step.number if takes(step, Target.NUMBER, decision) else None,
    )

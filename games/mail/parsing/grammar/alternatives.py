"""Lists what a plan may mean. If it cannot be played, finds the nearest thing that can."""

from itertools import islice

from games.engine.contract.vocabulary import Target
from games.mail.parsing.context import Moves, SeatContext
from games.mail.parsing.grammar.corrections import StepList
from games.mail.parsing.grammar.doubts import not_sure_of
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.matching import MOST_READINGS, Matcher, fits
from games.mail.parsing.grammar.repetition import merge_repeats
from games.mail.parsing.grammar.single_move import moves_described
from games.mail.parsing.grammar.steps import split_move, steps_for, takes
from games.mail.parsing.grammar.trials import Trial


def readings_of(plan: StepList, decision: SeatContext) -> tuple[list[Moves], str]:
    """The lists of moves that a plan may mean, and the reason if it cannot be played whole."""
    start = Trial(decision.position)
    if decision.closing_move is None:
        if moves := moves_described(plan, decision):
            return [(move,) for move in moves], ""
        # Nothing fits, so find the rules' reason, or a move that fits the first step loosely.
        matcher = Matcher(plan, decision)
        plan.unsure += [step.clause for step in plan.steps]
        first = [step for step in plan.steps if not step.is_hint][:1]
        return [one.moves for one in matcher.search(start, first) if one.moves], matcher.obstacle
    merge_repeats(plan, decision)
    if not plan.steps:
        return _what_is_left(plan, decision), ""
    matcher = Matcher(plan, decision)
    found = list(islice(matcher.search(start, plan.steps), MOST_READINGS))
    obstacle = "" if found else matcher.obstacle or not_sure_of(plan.steps[0].clause)
    if not found:
        found = _nearest_to(plan, decision) or [matcher.furthest]
    plan.unsure += [trial.guessed.clause for trial in found if trial.guessed]
    plan.unsure += [
        no.clause
        for no in plan.ruled_out
        if not no.clause.has(Kind.KEEP)
        and any(
            step.shares_a_verb(no.verbs) and no.space in (None, step.space) for step in plan.steps
        )
    ]
    if not any(step.space or step.move for step in plan.steps):
        # "Dodge, but not that way" must not leave the space to us.
        plan.unsure += [no.clause for no in plan.ruled_out if no.direction]
    if decision.closing_move and not obstacle and not any(trial.moves for trial in found):
        # A boat that only stays where it is may want to end its turn.
        plan.unsure.append(plan.steps[0].clause)
        closing = steps_for((decision.closing_move,), plan.steps[0].clause, decision)
        found = list(Matcher(plan, decision).search(start, closing))
    # Two orders of the same moves are no choice worth asking about.
    by_content = {
        tuple(sorted(trial.moves)): trial.moves for trial in reversed(found) if trial.moves
    }
    readings = list(by_content.values())[::-1]
    # In "dive at Bo, then charge him", the seat is the one that was named.
    named = {str(t.value) for step in plan.steps for t in step.clause.tokens if t.kind == Kind.SEAT}
    likely = [one for one in readings if _seats_in(one, decision) <= named]
    if not named and any("both" in step.clause.text for step in plan.steps):
        likely = [one for one in readings if len(_seats_in(one, decision)) == 2]
    if len(likely) == 1 < len(readings):
        plan.unsure.append(plan.steps[-1].clause)
        return likely, obstacle
    return readings, obstacle


def _seats_in(moves: Moves, decision: SeatContext) -> set[str]:
    parts = (split_move(move, decision) for move in moves)
    return {target for verb, target in parts if decision.vocabulary.verbs[verb] == Target.SEAT}


def _nearest_to(plan: StepList, decision: SeatContext) -> list[Trial]:
    """For a plan that cannot be played, try its steps in another order, or without a stray one."""
    steps = plan.steps
    variants = [sorted(steps, key=lambda step: not takes(step, Target.SPACE, decision))]
    for stray in reversed(steps[:8]):
        is_one_of_two = sum(step.clause is stray.clause for step in steps) > 1
        if len(steps) > 1 and (is_one_of_two or stray.clause.has(Kind.UNKNOWN, Kind.SMALL_TALK)):
            variants.append([step for step in steps if step is not stray])
    matcher = Matcher(plan, decision)
    for variant in variants:
        if found := list(islice(matcher.search(Trial(decision.position), variant), MOST_READINGS)):
            return found
    return []


def _what_is_left(plan: StepList, decision: SeatContext) -> list[Moves]:
    """The moves that "do not dodge" leaves, in a decision that is no whole turn."""
    legal = decision.title.rules.legal(decision.position, decision.seat)
    left = [
        move
        for move in legal
        if not any(fits(no, move, decision.position, decision) for no in plan.ruled_out)
    ]
    plan.unsure += plan.loose_refusals
    is_a_choice = not decision.takes_several_moves and len(left) < min(len(legal), MOST_READINGS)
    return [(move,) for move in left] if is_a_choice else []

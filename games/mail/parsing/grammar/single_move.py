"""Matching for a title whose turn is one move, where every step describes that same move."""

from dataclasses import replace

from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.corrections import StepList
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.matching import fits
from games.mail.parsing.grammar.steps import Step, split_move


def moves_described(plan: StepList, decision: SeatContext) -> list[str]:
    """The legal moves that may be meant. Whatever had to be guessed is added to `plan.unsure`."""
    legal = decision.title.rules.legal(decision.position, decision.seat)

    def fitting(steps: list[Step], moves: list[str]) -> list[str]:
        return [m for m in moves if all(fits(s, m, decision.position, decision) for s in steps)]

    def plainest(moves: list[str]) -> list[str]:
        marked = decision.vocabulary.marked_verbs
        return [move for move in moves if split_move(move, decision)[0] not in marked] or moves

    plan.unsure += [step.clause for step in plan.steps if step.is_stay]
    steps = [step for step in plan.steps if step.verbs]
    exact = [step for step in steps if not step.is_hint]
    # What a hint is said with is no hint: "swim to c10".
    every_verb = tuple(decision.vocabulary.verbs)
    exact += [replace(step, verbs=every_verb) for step in steps if step.is_hint and step.space]
    hints = [step for step in steps if step.is_hint and fitting([step], legal)]
    refused = {move for step in plan.ruled_out for move in fitting([step], legal)}
    allowed = [move for move in legal if move not in refused]
    plan.unsure += [] if exact else plan.loose_refusals
    if not (exact or hints):
        # "Not the channel" leaves the path, but says nothing if the channel was never open.
        return allowed if refused else []
    moves = fitting(exact, allowed)
    if not moves:
        plan.unsure += [step.clause for step in steps]
        each = (move for step in exact for move in plainest(fitting([step], legal)))
        return list(dict.fromkeys(each))
    hinted = plainest(
        moves if exact else fitting(hints, moves) or fitting(hints[-1:], moves) or moves
    )
    if hints and not (exact or len(moves) == 1):
        plan.unsure.append(hints[0].clause)
    plan.unsure += [hint.clause for hint in hints if not fitting([hint], hinted)]
    for step in plan.steps:
        if not step.verbs and step.number is not None:
            is_its_count = fitting([replace(step, verbs=every_verb)], hinted)
            plan.unsure += [] if is_its_count else [step.clause]
    # In "path 1" the number may be a choice's, and not the count that only `path stop` has.
    counted = [step for step in exact if step.number is not None]
    uncounted = plainest(fitting([replace(step, number=None) for step in exact], allowed))
    if counted and uncounted != hinted and not _is_a_target(hinted[0], decision):
        plan.unsure.append(counted[0].clause)
    plan.unsure += [step.clause for step in exact if step.clause.joiner == Kind.OR]
    # In "2, path" the word is the whole of another choice.
    worded = [step for step in steps if not step.move]
    if worded and plainest(fitting(worded, allowed)) != hinted:
        plan.unsure.append(worded[0].clause)
    return hinted


def _is_a_target(move: str, decision: SeatContext) -> bool:
    """Say whether a move's number is its own, as in "gulp 2"."""
    return bool(split_move(move, decision)[1])

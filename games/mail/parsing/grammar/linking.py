"""Reads each instruction, and links its steps to a "no," or a "not" that came before."""

from collections.abc import Sequence
from dataclasses import replace

from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.clauses import Clause, Mood
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.step_reader import StepReader
from games.mail.parsing.grammar.steps import (
    Step,
    has_an_article,
    is_a_bare_card,
    steps_for,
)


def steps_of(
    clauses: Sequence[Clause], used: Sequence[Clause], yes: Clause | None, decision: SeatContext
) -> list[Step]:
    """The steps of the clauses in use. Raises `UnreadableMove` for a number that is no choice."""
    steps: list[Step] = []
    correction, in_use = None, set(map(id, used))
    for clause in clauses:
        if id(clause) not in in_use:
            correction = _correction_in(clause, correction)
            continue
        own = steps_for(decision.proposal, clause, decision) if clause is yes else []
        if not (own := own + StepReader(clause, decision).read()):
            continue
        if clause.has(Kind.DISLIKE) and clause.mood != Mood.INSTRUCTION:
            own = [replace(step, is_negated=not clause.has(Kind.NOT)) for step in own]
        if steps and steps[-1].is_negated and not own[0].is_negated:
            _carry_negation(steps[-1], own[0], decision)
        if clause.has(Kind.INSTEAD_OF):
            correction = correction or Kind.INSTEAD_OF
        elif clause.joiner == Kind.BUT and yes and steps:
            correction = correction or Kind.CORRECTION
        own[0].corrected_by, correction = own[0].corrected_by or correction, None
        # "That's all" ends a turn only after some move of the player's own.
        if clause.has(Kind.DONE) and "that" in clause.text.lower():
            own[-1].is_unsure |= bool(yes) or len(steps + own) == 1
        steps += own
    if len(steps) == 1 and steps[0].corrected_by and not steps[0].move and decision.proposal[1:]:
        # "No, d4" changes one part of a proposal.
        steps[0].is_unsure = True
        steps[:0] = steps_for(decision.proposal, steps[0].clause, decision)
    return steps


def _correction_in(clause: Clause, earlier: Kind | None) -> Kind | None:
    """The "actually", "no" or "sorry" that stands before the next instruction."""
    said = [token.kind for token in clause.tokens if token.kind != Kind.COURTESY]
    is_brief = not clause.has(Kind.UNKNOWN, Kind.SMALL_TALK, Kind.SEAT, Kind.NOUN)
    opens_with_no = said[:2] == [Kind.NO, Kind.FILLER] and not clause.has(Kind.NOUN)
    if clause.has(Kind.CORRECTION):
        return Kind.CORRECTION
    if clause.has(Kind.NO) and (is_brief or opens_with_no):
        return Kind.NO
    return earlier or (Kind.SORRY if clause.has(Kind.SORRY) and is_brief else None)


def _carry_negation(refused: Step, step: Step, decision: SeatContext) -> None:
    """Rule out both in "keep the rope and the harpoon". "Do not row and throw" is unclear."""
    joiner = step.clause.joiner
    is_a_card = decision.takes_several_moves and is_a_bare_card(step, decision)
    if is_a_card and has_an_article(step) and joiner in (Kind.AND, Kind.OR, Kind.COMMA):
        step.is_negated = True
        step.is_unsure |= joiner == Kind.COMMA
    elif joiner == Kind.AND and refused.verb_words and step.verbs != (decision.closing_move,):
        is_separate = refused.clause.has(Kind.KEEP) or step.clause.has(Kind.INTENT)
        step.is_unsure |= is_a_card or not is_separate

"""Reads lines of new text as moves: all of it, or else a question to the player."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from games.engine.refusals import UnreadableMove
from games.mail.parsing.context import Decision, Reply
from games.mail.parsing.grammar.alternatives import readings_of
from games.mail.parsing.grammar.clauses import MOVE_PARTS, Clause, Mood, clauses_of
from games.mail.parsing.grammar.corrections import plan_of
from games.mail.parsing.grammar.doubts import doubts_about, not_sure_of
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.instructions import (
    drop_idle_mentions,
    drop_musing,
    find_yes,
    is_half_hearted,
    next_best,
)
from games.mail.parsing.grammar.lexicon import Lexicon
from games.mail.parsing.grammar.linking import steps_of
from games.mail.parsing.grammar.moods import set_moods
from games.mail.parsing.grammar.spelling import mend_spelling
from games.mail.parsing.grammar.tokens import Token

MAX_MOVES = 50
_MOST_CLAUSES_TO_RETRY = 4
_TOO_MANY = f"A mail can hold {MAX_MOVES} moves at most."
_REFUSED = "Then please say your move in other words, or give the number of a choice."


def read_moves(
    lines: Sequence[tuple[str, list[Token]]], decision: Decision, lexicon: Lexicon
) -> Reply:
    """Read the moves in some lines, each with its tokens."""
    clauses = clauses_of(lines)
    mend_spelling(clauses, decision, lexicon)
    set_moods(clauses, decision.seat)
    yes = find_yes(clauses) if decision.proposal else None
    drop_idle_mentions(clauses)
    if not decision.takes_several_moves:
        drop_musing(clauses)
    orders = [clause for clause in clauses if clause.mood == Mood.INSTRUCTION]
    used = orders or next_best(clauses)
    reply = _read(clauses, used, yes, decision)
    if orders and not (reply.moves or reply.readings):
        # In "h8 looks quiet, I will start there", the remark names the space.
        with_remarks = [one for one in clauses if one.mood in (Mood.INSTRUCTION, Mood.REMARK)]
        if len(orders) < len(with_remarks) <= _MOST_CLAUSES_TO_RETRY:
            wider = _read(clauses, with_remarks, yes, decision)
            reply.readings = [tuple(wider.moves)] if wider.moves else wider.readings
            reply.problem = not_sure_of(orders[0]) if reply.readings else reply.problem
    return reply


def _read(
    clauses: Sequence[Clause], used: Sequence[Clause], yes: Clause | None, decision: Decision
) -> Reply:
    """Read moves from the clauses in `used`, and look for doubts in all of them."""
    is_ordered = any(clause.mood == Mood.INSTRUCTION for clause in used)
    reply = Reply(typed=[clause.text for clause in used[:MAX_MOVES]])
    if (
        sum(token.kind in (*MOVE_PARTS, Kind.NUMBER) for one in used for token in one.tokens)
        > 2 * MAX_MOVES
    ):
        return replace(reply, problem=_TOO_MANY)
    if not used:
        is_refused = decision.proposal and clauses and clauses[0].has(Kind.NO)
        return replace(reply, typed=[clauses[0].text], problem=_REFUSED) if is_refused else reply
    try:
        steps = steps_of(clauses, used, yes, decision)
    except UnreadableMove as refusal:
        return replace(reply, problem=refusal.detail) if is_ordered else Reply()
    if len(steps) > MAX_MOVES:
        return replace(reply, problem=_TOO_MANY)
    plan = plan_of(steps, decision)
    plan.unsure += [yes] if yes and is_half_hearted(yes, clauses) else []
    readings, obstacle = readings_of(plan, decision)
    doubts = [
        *filter(None, [obstacle]),
        *(
            islice(doubts_about(clauses, plan, decision), 1)
            if is_ordered
            else [_why_no_instruction(used)]
        ),
        *map(not_sure_of, plan.unsure[:1]),
    ]
    if len(readings) == 1 and not doubts:
        return replace(reply, moves=list(readings[0]))
    if not (readings or is_ordered):
        return Reply()
    problem = doubts[0] if doubts else "That could mean more than one move."
    return replace(
        reply, readings=readings, problem=problem if readings or doubts else not_sure_of(used[0])
    )


def _why_no_instruction(clauses: Sequence[Clause]) -> str:
    if any(clause.is_asked for clause in clauses):
        return "That reads as a question."
    return "That reads as talk about a move, and not as the move itself."

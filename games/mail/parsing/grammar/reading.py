"""Reads lines of new text as moves: all of it, or else a question to the player."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from games.engine.refusals import UnreadableMove
from games.mail.parsing.context import Reply, SeatContext
from games.mail.parsing.grammar.alternatives import readings_of
from games.mail.parsing.grammar.clauses import MOVE_PARTS, Clause, Line, Mood, clauses_of
from games.mail.parsing.grammar.corrections import plan_of
from games.mail.parsing.grammar.described_choices import (
    choices_described,
    narrowed_label,
    points_at_a_choice,
)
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
from games.mail.parsing.grammar.named_choices import with_named_choices
from games.mail.parsing.grammar.spelling import mend_spelling

MAX_MOVES = 50
_MOST_CLAUSES_TO_RETRY = 4
_NO_DESCRIPTION = (Kind.SMALL_TALK, Kind.NOT, Kind.DISLIKE)
_TOO_MANY = f"A mail can hold {MAX_MOVES} moves at most."
_REFUSED = "Then please say your move in other words, or give the number of a choice."


def read_moves(lines: Sequence[Line], decision: SeatContext, lexicon: Lexicon) -> Reply:
    """Read the moves in some lines, each with its tokens."""
    clauses = clauses_of(with_named_choices(lines, decision))
    mend_spelling(clauses, decision, lexicon)
    set_moods(clauses, decision.seat)
    yes = find_yes(clauses) if decision.proposal else None
    drop_idle_mentions(clauses)
    if not decision.takes_several_moves:
        drop_musing(clauses)
    orders = [clause for clause in clauses if clause.mood == Mood.INSTRUCTION]
    used = orders or next_best(clauses)
    reply = _read(clauses, used, yes, decision)
    return _best_guess(reply, clauses, yes, decision, lexicon)


def _best_guess(
    reply: Reply,
    clauses: Sequence[Clause],
    yes: Clause | None,
    decision: SeatContext,
    lexicon: Lexicon,
) -> Reply:
    """Propose something likelier than the instructions alone gave, if there is such a thing."""
    orders = [clause for clause in clauses if clause.mood == Mood.INSTRUCTION]
    is_numbered = any(clause.has(Kind.CHOICE) or clause.is_a_number for clause in orders)
    first = clauses.index(orders[0]) + 1 if orders else len(clauses)
    pointing = next(filter(points_at_a_choice, clauses[:first]), None)
    pointing = narrowed_label(clauses, decision) or pointing
    is_a_list = any(clause.joiner == Kind.THEN for clause in orders)
    is_labelled = any(one.kind for one in decision.offered)
    if pointing and not (is_numbered or is_a_list) and (is_labelled or not orders):
        sentence = [clause for clause in clauses if clause.sentence == pointing.sentence]
        described = choices_described(sentence, decision, lexicon)
        readings = described or ([tuple(reply.moves)] if reply.moves else reply.readings)
        if readings and (described or orders[:1] == [pointing]):
            return Reply([], readings, not_sure_of(pointing), typed=[pointing.text])
    if reply.moves:
        return reply
    # In "h8 looks quiet, I will start there", the remark names the space.
    wider = [
        clause
        for clause in clauses
        if clause.mood != Mood.CHATTER and not clause.has(Kind.PAST, Kind.FUTURE, Kind.OTHERS)
    ]
    has_a_space = [any(one.has(Kind.SPACE) for one in some) for some in (orders, wider)]
    is_vague = not reply.readings or (has_a_space == [False, True] and not is_numbered)
    if orders and is_vague and len(orders) < len(wider) <= _MOST_CLAUSES_TO_RETRY:
        again = _read(clauses, wider, yes, decision)
        if readings := [tuple(again.moves)] if again.moves else again.readings:
            return replace(reply, readings=readings, problem=not_sure_of(orders[0]))
    plain = [one for one in clauses if not (one.is_asked or one.has(*_NO_DESCRIPTION))]
    if reply.readings or has_a_space[1] or not 0 < len(plain) <= _MOST_CLAUSES_TO_RETRY:
        return reply
    if len(described := choices_described(plain, decision, lexicon)) != 1:
        return reply
    return Reply([], described, not_sure_of(plain[0]), typed=[one.text for one in plain])


def _read(
    clauses: Sequence[Clause], used: Sequence[Clause], yes: Clause | None, decision: SeatContext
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

"""Reads lines of new text as moves: all of it, or else a question to the player."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from games.engine.contract.vocabulary import Target
from games.engine.refusals import UnreadableMove
from games.mail.parsing.context import Decision, Moves, Reply
from games.mail.parsing.grammar.clauses import MOVE_PARTS, Clause, Mood, clauses_of, set_moods
from games.mail.parsing.grammar.corrections import Plan, plan_of
from games.mail.parsing.grammar.doubts import doubts_about, not_sure_of
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.lexicon import Lexicon
from games.mail.parsing.grammar.matching import MOST_READINGS, Matcher, Trial, fits
from games.mail.parsing.grammar.repetition import merge_repeats
from games.mail.parsing.grammar.single_move import moves_described
from games.mail.parsing.grammar.spelling import mend_spelling
from games.mail.parsing.grammar.steps import (
    Step,
    StepReader,
    has_an_article,
    is_a_bare_card,
    steps_for,
    takes,
)
from games.mail.parsing.grammar.tokens import Token

MAX_MOVES = 50
_AROUND_A_YES = {
    *(Kind.YES, Kind.OK, Kind.DONE, Kind.COURTESY, Kind.GREETING, Kind.PRAISE, Kind.SEAT),
    *(Kind.PICK, Kind.FILLER, Kind.SORRY),
}


def read_moves(
    lines: Sequence[tuple[str, list[Token]]], decision: Decision, lexicon: Lexicon
) -> Reply:
    """Read the moves in some lines, each with its tokens."""
    clauses = clauses_of(lines)
    mend_spelling(clauses, decision, lexicon)
    set_moods(clauses, decision.seat)
    yes = _find_yes(clauses) if decision.proposal else None
    _drop_idle_mentions(clauses)
    if not decision.takes_several_moves:
        _drop_musing(clauses)
    orders = [clause for clause in clauses if clause.mood == Mood.INSTRUCTION]
    used = orders or _next_best(clauses)
    reply = Reply(typed=[clause.text for clause in used[:MAX_MOVES]])
    if not used:
        return reply
    try:
        steps = _steps_of(clauses, used, yes, decision)
    except UnreadableMove as refusal:
        return replace(reply, problem=refusal.detail) if orders else Reply()
    if len(steps) > MAX_MOVES:
        return replace(reply, problem=f"A mail can hold {MAX_MOVES} moves at most.")
    plan = plan_of(steps, decision)
    readings, obstacle = _readings_of(plan, decision)
    doubts = [
        *filter(None, [obstacle]),
        *(doubts_about(clauses, plan, decision) if orders else [_why_no_instruction(used)]),
        *map(not_sure_of, plan.unsure),
    ]
    if len(readings) == 1 and not doubts:
        return replace(reply, moves=list(readings[0]))
    if not (readings or orders):
        return Reply()
    problem = doubts[0] if doubts else "That could mean more than one move."
    return replace(
        reply, readings=readings, problem=problem if readings or doubts else not_sure_of(used[0])
    )


def _find_yes(clauses: Sequence[Clause]) -> Clause | None:
    """Make an instruction of the clause that accepts a proposal. "OK" does if nothing else is."""
    plain = [clause for clause in clauses if clause.kinds <= _AROUND_A_YES]
    agreeing = [clause for clause in plain if clause.has(Kind.YES, Kind.DONE)]
    others = [c for c in clauses if c.mood == Mood.INSTRUCTION and c not in agreeing]
    opening = [clause for clause in clauses[:2] if clause.tokens[0].kind == Kind.YES]
    found = agreeing or opening or ([] if others else [c for c in plain if c.has(Kind.OK)])
    for clause in found[1:]:
        clause.tokens = [replace(token, kind=Kind.COURTESY) for token in clause.tokens]
        clause.mood = Mood.CHATTER
    if not found:
        return None
    yes = found[0]
    yes.tokens = [replace(t, kind=Kind.YES) if t.kind == Kind.DONE else t for t in yes.tokens]
    yes.mood = Mood.INSTRUCTION
    return yes


def _drop_idle_mentions(clauses: Sequence[Clause]) -> None:
    """Beside a real instruction, "I cannot find my glasses" and "Flat 2, 14" are chatter."""

    def is_idle(at: int) -> bool:
        clause = clauses[at]
        if clause.kinds == {Kind.NUMBER}:
            line = [
                c for c in clauses[max(0, at - 1) : at + 2] if c.line_number == clause.line_number
            ]
            is_alone = all(c is clause or c.mood == Mood.CHATTER for c in line)
            return is_alone and any(c.has(Kind.UNKNOWN, Kind.SMALL_TALK) for c in line)
        is_vague = not clause.kinds & (MOVE_PARTS - {Kind.HINT}) and clause.has(Kind.HINT)
        is_about_the_game = clause.follows_on or clause.has(Kind.NOUN, Kind.SEAT)
        is_talk = clause.has(Kind.UNKNOWN, Kind.SMALL_TALK) or clause.tokens[0].words == "that"
        return is_vague and is_talk and not is_about_the_game

    orders = [at for at, clause in enumerate(clauses) if clause.mood == Mood.INSTRUCTION]
    idle = [at for at in orders if is_idle(at)]
    for at in idle if len(idle) < len(orders) else ():
        clauses[at].mood = Mood.CHATTER


def _drop_musing(clauses: Sequence[Clause]) -> None:
    """Where one move is wanted, what comes before the "so" in "..., so the path" is a remark."""
    for at, clause in enumerate(clauses):
        if clause.joiner == Kind.BUT and clause.mood == Mood.INSTRUCTION:
            for earlier in clauses[max(0, at - 3) : at]:
                is_loose = earlier.has(Kind.UNKNOWN, Kind.HEDGE, Kind.SMALL_TALK)
                if earlier.mood == Mood.INSTRUCTION and is_loose and _names_a_whole_move(clause):
                    earlier.mood = Mood.REMARK


def _names_a_whole_move(clause: Clause) -> bool:
    return clause.is_a_number or clause.has(Kind.CHOICE, Kind.SPACE, Kind.INTENT)


def _next_best(clauses: Sequence[Clause]) -> list[Clause]:
    """With no instruction, the clauses from which a move may still be proposed."""
    for mood in (Mood.REMARK, Mood.ASIDE):
        if found := [clause for clause in clauses if clause.mood == mood]:
            return found
    # "I think 2 is best".
    for clause in clauses:
        numbers = [token for token in clause.tokens if token.kind == Kind.NUMBER]
        if (
            len(numbers) == 1
            and not clause.has(Kind.SMALL_TALK, Kind.PAST, Kind.FUTURE)
            and numbers[0].words != "one"
        ):
            is_counting = any(
                one is numbers[0] and other.kind in (Kind.UNKNOWN, Kind.NOUN)
                for one, other in zip(clause.tokens, clause.tokens[1:], strict=False)
            )
            if not is_counting and clause.has(
                Kind.PICK, Kind.INTENT, Kind.STATEMENT, Kind.COURTESY
            ):
                clause.tokens = [
                    replace(t, kind=Kind.CHOICE) if t is numbers[0] else t for t in clause.tokens
                ]
                return [clause]
    return []


def _why_no_instruction(clauses: Sequence[Clause]) -> str:
    if any(clause.is_asked for clause in clauses):
        return "That reads as a question."
    return "That reads as talk about a move, and not as the move itself."


def _steps_of(
    clauses: Sequence[Clause], used: Sequence[Clause], yes: Clause | None, decision: Decision
) -> list[Step]:
    """The steps of the clauses in use. A "no," between them corrects what came before."""
    steps: list[Step] = []
    marker, wanted = None, set(map(id, used))
    for clause in clauses:
        if id(clause) not in wanted:
            is_brief = not clause.has(Kind.UNKNOWN, Kind.SMALL_TALK, Kind.SEAT, Kind.NOUN)
            found = [kind for kind in (Kind.CORRECTION, Kind.NO, Kind.SORRY) if clause.has(kind)]
            said = [token.kind for token in clause.tokens if token.kind != Kind.COURTESY]
            if found and (
                is_brief
                or found[0] == Kind.CORRECTION
                or (said[:2] in ([Kind.NO], [Kind.NO, Kind.FILLER]) and Kind.NOUN not in said)
            ):
                marker = marker if marker and found[0] == Kind.SORRY else found[0]
            continue
        own = StepReader(clause, decision).read()
        if clause is yes:
            own = [*steps_for(decision.proposal, clause, decision), *own]
        if not own:
            continue
        if clause.has(Kind.DISLIKE) and clause.mood != Mood.INSTRUCTION:
            own = [replace(step, is_negated=not clause.has(Kind.NOT)) for step in own]
        if steps and steps[-1].is_negated and not own[0].is_negated:
            _carry_negation(steps[-1], own[0], decision)
        if clause.has(Kind.INSTEAD_OF):
            marker = marker or Kind.INSTEAD_OF
        elif clause.joiner == Kind.BUT and yes and steps:
            marker = marker or Kind.CORRECTION
        own[0].corrected_by, marker = own[0].corrected_by or marker, None
        own[0].is_unsure |= (
            not steps
            and any(
                token.kind == Kind.DONE and token.words.startswith("that is")
                for token in clause.tokens
            )
            and len(own) == 1
        )
        steps += own
    if steps and decision.proposal[1:] and (yes or steps[0].corrected_by):
        # "No, d4" changes one part of a proposal, and "yes, d4" is no plain yes.
        if not yes:
            steps[:0] = steps_for(decision.proposal, steps[0].clause, decision)
        steps[-1].is_unsure |= not (steps[-1].move or steps[-1].clause.follows_on) and not yes
    return steps


def _carry_negation(refused: Step, step: Step, decision: Decision) -> None:
    """ "Keep the rope and the harpoon" rules out both, and "do not row and throw" may."""
    is_listed = (
        step.clause.joiner in (Kind.AND, Kind.OR, Kind.COMMA) and decision.takes_several_moves
    )
    if is_listed and is_a_bare_card(step, decision) and has_an_article(step):
        step.is_negated = True
        step.is_unsure |= step.clause.joiner == Kind.COMMA
    elif (
        step.clause.joiner == Kind.AND
        and step.verbs != (decision.closing_move,)
        and refused.verb_words
    ):
        is_ambiguous = is_a_bare_card(step, decision) and decision.takes_several_moves
        step.is_unsure |= is_ambiguous or not (
            refused.clause.has(Kind.KEEP) or step.clause.has(Kind.INTENT)
        )


def _readings_of(plan: Plan, decision: Decision) -> tuple[list[Moves], str]:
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
    if decision.closing_move and not obstacle and not any(trial.moves for trial in found):
        # A boat that only stays where it is may want to end its turn.
        plan.unsure.append(plan.steps[0].clause)
        closing = steps_for((decision.closing_move,), plan.steps[0].clause, decision)
        found = list(Matcher(plan, decision).search(start, closing))
    # Two orders of the same moves are no choice worth asking about.
    by_content = {
        tuple(sorted(trial.moves)): trial.moves for trial in reversed(found) if trial.moves
    }
    return list(by_content.values())[::-1], obstacle


def _nearest_to(plan: Plan, decision: Decision) -> list[Trial]:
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


def _what_is_left(plan: Plan, decision: Decision) -> list[Moves]:
    """The moves that "do not dodge" leaves, in a decision that is no whole turn."""
    legal = decision.title.rules.legal(decision.position, decision.seat)
    left = [
        move
        for move in legal
        if not any(fits(no, move, decision.position, decision) for no in plan.ruled_out)
    ]
    plan.unsure += [no.clause for no in plan.ruled_out if no.is_hint or no.clause.has(Kind.KEEP)]
    is_a_choice = not decision.takes_several_moves and len(left) < min(len(legal), MOST_READINGS)
    return [(move,) for move in left] if is_a_choice else []

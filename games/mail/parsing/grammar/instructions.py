"""Settles which clauses a move is read from, once each has its mood."""

from collections.abc import Sequence
from dataclasses import replace

from games.mail.parsing.grammar.clauses import MOVE_PARTS, Clause, Mood
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.tokens import Token

_AROUND_A_YES = {
    *(Kind.YES, Kind.OK, Kind.COURTESY, Kind.GREETING, Kind.PRAISE, Kind.SEAT),
    *(Kind.PICK, Kind.FILLER, Kind.SORRY),
}


def find_yes(clauses: Sequence[Clause]) -> Clause | None:
    """Make an instruction of the clause that accepts a proposal. "OK" does if it is all."""
    for clause in clauses:
        clause.tokens = [
            replace(token, kind=Kind.YES) if token.words == "that is it" else token
            for token in clause.tokens
        ]
    plain = [clause for clause in clauses if clause.kinds <= _AROUND_A_YES]
    agreeing = [clause for clause in plain if clause.has(Kind.YES)]
    opening = [clause for clause in clauses[:2] if clause.tokens[0].kind == Kind.YES]
    is_all_plain = all(
        clause in plain or clause.tokens[0].kind == Kind.GREETING for clause in clauses
    )
    found = agreeing or opening or [one for one in plain if is_all_plain and one.has(Kind.OK)]
    for at, clause in enumerate(found):
        clause.mood = Mood.CHATTER if at else Mood.INSTRUCTION
    return found[0] if found else None


def is_half_hearted(yes: Clause, clauses: Sequence[Clause]) -> bool:
    """Say whether a "yes" goes on as "yes, but later" or "yes, that is not it" do."""
    rest = [one for one in clauses if one is not yes and one.sentence == yes.sentence]
    return yes.has(Kind.NOT) or any(
        one.joiner == Kind.BUT or (one.mood == Mood.CHATTER and one.has(Kind.FUTURE, Kind.NOT))
        for one in rest
    )


def drop_idle_mentions(clauses: Sequence[Clause]) -> None:
    """Beside a real instruction, "I cannot find my glasses" and "Flat 2, 14" are chatter."""

    def is_idle(at: int) -> bool:
        clause = clauses[at]
        if clause.kinds == {Kind.NUMBER}:
            if at > orders[0] and clauses[at - 1].has(Kind.CORRECTION, Kind.NO, Kind.SORRY):
                return False
            line = [
                c for c in clauses[max(0, at - 1) : at + 2] if c.line_number == clause.line_number
            ]
            is_alone = all(c is clause or c.mood == Mood.CHATTER for c in line)
            return is_alone and any(c.has(Kind.UNKNOWN, Kind.SMALL_TALK) for c in line)
        is_vague = not clause.kinds & (MOVE_PARTS - {Kind.HINT}) and clause.has(Kind.HINT)
        is_about_the_game = clause.follows_on or clause.has(Kind.NOUN, Kind.SEAT)
        unknown = sum(token.kind == Kind.UNKNOWN for token in clause.tokens)
        is_talk = clause.has(Kind.SMALL_TALK) or clause.tokens[0].words == "that"
        is_talk = is_talk or unknown > (at > orders[0])
        return is_vague and is_talk and not is_about_the_game

    orders = [at for at, clause in enumerate(clauses) if clause.mood == Mood.INSTRUCTION]
    idle = [at for at in orders if is_idle(at)]
    for at in idle if len(idle) < len(orders) else ():
        clauses[at].mood = Mood.CHATTER


def drop_musing(clauses: Sequence[Clause]) -> None:
    """Where one move is wanted, what comes before the "so" in "..., so the path" is a remark."""
    for at, clause in enumerate(clauses):
        if clause.joiner == Kind.BUT and clause.mood == Mood.INSTRUCTION:
            for earlier in clauses[max(0, at - 3) : at]:
                is_loose = earlier.has(Kind.UNKNOWN, Kind.HEDGE, Kind.SMALL_TALK)
                if earlier.mood == Mood.INSTRUCTION and is_loose and _names_a_whole_move(clause):
                    earlier.mood = Mood.REMARK


def _names_a_whole_move(clause: Clause) -> bool:
    return clause.is_a_number or clause.has(Kind.CHOICE, Kind.SPACE, Kind.INTENT)


def next_best(clauses: Sequence[Clause]) -> list[Clause]:
    """With no instruction, the clauses from which a move may still be proposed."""
    for mood in (Mood.REMARK, Mood.ASIDE):
        if found := [clause for clause in clauses if clause.mood == mood]:
            return found
    for clause in clauses:
        if number := _mentioned_choice(clause):
            clause.tokens[clause.tokens.index(number)] = replace(number, kind=Kind.CHOICE)
            return [clause]
    return []


def _mentioned_choice(clause: Clause) -> Token | None:
    """The number in "I think 2 is best", but not in "I have 2 questions"."""
    numbers = [at for at, token in enumerate(clause.tokens) if token.kind == Kind.NUMBER]
    is_past = clause.has(Kind.PAST) and not clause.has(Kind.INTENT)
    if len(numbers) != 1 or is_past or clause.has(Kind.SMALL_TALK, Kind.FUTURE):
        return None
    number, *after = clause.tokens[numbers[0] :][:2]
    is_counting = any(t.kind in (Kind.UNKNOWN, Kind.NOUN) and t.words[-1] == "s" for t in after)
    is_a_pronoun = number.words == "one" and len(clause.tokens) > 1
    return None if is_counting or is_a_pronoun else number

"""Says what each clause does: it instructs, remarks on a move, tells of another, or chats."""

import re
from collections.abc import Sequence

from games.mail.parsing.grammar.clauses import (
    LIGHT,
    MOVE_PARTS,
    TALK,
    VAGUE_DIRECTIONS,
    Clause,
    Mood,
)
from games.mail.parsing.grammar.english import Kind

_INTERJECTIONS = {Kind.COURTESY, Kind.SORRY, Kind.CORRECTION, Kind.NO}
_WHAT_IS_LEFT = re.compile(r"(?i)\b(only|just|no|one|two|\d+) (?!step|space|hex|to)(\w+ ){1,2}left")


def set_moods(clauses: Sequence[Clause], seat: int) -> None:
    """Give each clause its mood. "Next turn" and "Bo says" colour the rest of their sentence."""
    carried: Mood | None = None
    before = None
    for clause in clauses:
        if before is None or before.sentence != clause.sentence or _starts_afresh(clause, before):
            carried = None
        own = _marked_mood(clause, seat)
        if clause.kinds & MOVE_PARTS or clause.is_a_number or _adds_to_a_move(clause, before):
            # "And harpoon him" after "Bo did well" may be an instruction, so it is never an aside.
            is_unclear = carried == Mood.ASIDE and not (before and _leads_in(before))
            clause.mood = own or (Mood.REMARK if is_unclear else carried) or Mood.INSTRUCTION
        if own and (clause.mood != Mood.CHATTER or _leads_in(clause)):
            is_statement = own == Mood.REMARK and not clause.has(Kind.HEARSAY, Kind.QUESTION)
            carried = None if is_statement and clause.joiner != Kind.REASON else own
        # In "harpoon, sorry, twice" the count still follows its move.
        if before is None or before.mood != Mood.INSTRUCTION or clause.kinds - _INTERJECTIONS:
            before = clause


def _starts_afresh(clause: Clause, before: Clause) -> bool:
    if clause.joiner in (Kind.BUT, Kind.THEN) and before.joiner == Kind.REASON:
        return True
    if clause.joiner == Kind.BUT or clause.has(Kind.NOW):
        return True
    return clause.has(Kind.INTENT) and not (before.mood == Mood.CHATTER and _leads_in(before))


def _leads_in(clause: Clause) -> bool:
    """Say whether a clause sets the time or the speaker for what follows it."""
    if clause.has(Kind.HEARSAY):
        return True
    is_about_play = (
        not clause.has(Kind.SMALL_TALK, Kind.GREETING) and "sorry" not in clause.text.lower()
    )
    return is_about_play and clause.has(Kind.FUTURE, Kind.PAST)


def _adds_to_a_move(clause: Clause, before: Clause | None) -> bool:
    """Say whether a clause with no verb is part of a move: "twice", "and Cy", "go left"."""
    if clause.kinds & TALK or clause.has(Kind.STATEMENT, Kind.PAST, Kind.OTHERS, Kind.GREETING):
        return False
    if clause.has(Kind.KEEP):
        return False
    follows_a_move = before is not None and before.mood == Mood.INSTRUCTION
    if clause.has(Kind.COUNT, Kind.AGAIN, Kind.STEPS) or (clause.has(Kind.ALL) and follows_a_move):
        return follows_a_move or clause.has(Kind.STEPS)
    if clause.has(Kind.DIRECTION):
        ways = {token.words for token in clause.tokens if token.kind == Kind.DIRECTION}
        ways -= {"left"} if _WHAT_IS_LEFT.search(clause.text) else set()
        is_going = clause.has(Kind.MANNER) or any(t.words in ("go", "head") for t in clause.tokens)
        return is_going or bool(ways - VAGUE_DIRECTIONS)
    is_a_seat = clause.kinds - LIGHT - {Kind.NOUN} == {Kind.SEAT} and "turn" not in clause.text
    return is_a_seat and follows_a_move and clause.follows_on


def _marked_mood(clause: Clause, seat: int) -> Mood | None:
    """The mood that a clause's own words give it; None if it could be an instruction."""
    first = clause.tokens[0]
    if clause.has(Kind.QUESTION) and (clause.is_asked or first.kind == Kind.QUESTION):
        return Mood.REMARK
    if clause.has(Kind.HEARSAY):
        return Mood.REMARK
    if clause.only_rules_out:
        return None
    if clause.has(Kind.FUTURE):
        return Mood.ASIDE
    if clause.joiner == Kind.REASON:
        return Mood.ASIDE if clause.has(Kind.PAST, Kind.OTHERS) else Mood.REMARK
    if _tells_how_things_stand(clause):
        return Mood.REMARK
    opening = _before_the_move(clause)
    if Kind.INTENT in opening and not opening & {Kind.PAST, Kind.OTHERS, Kind.STATEMENT}:
        return Mood.REMARK if clause.has(Kind.STATEMENT) and _is_the_subject(clause) else None
    if _is_the_subject(clause):
        return Mood.ASIDE if clause.has(Kind.PAST) else Mood.REMARK
    if opening & {Kind.PAST, Kind.OTHERS} or _has_another_subject(clause, seat):
        return Mood.ASIDE
    if first.kind == Kind.PRAISE:
        return Mood.ASIDE if clause.joiner == Kind.FULL_STOP else Mood.REMARK
    if Kind.SMALL_TALK in opening and sum(t.kind in TALK for t in clause.tokens) > 1:
        return Mood.REMARK if clause.follows_on or clause.has(Kind.SPACE) else Mood.ASIDE
    return Mood.REMARK if opening & {Kind.STATEMENT, Kind.DISLIKE} else None


def _tells_how_things_stand(clause: Clause) -> bool:
    """Say whether a clause is like "I cannot dodge" or "I am badly hurt"."""
    if clause.tokens[0].words in ("i am", "we are") and clause.kinds & MOVE_PARTS == {Kind.HINT}:
        return clause.tokens[-1].kind == Kind.HINT and clause.has(Kind.UNKNOWN, Kind.SMALL_TALK)
    said = [token for token in clause.tokens if token.kind not in LIGHT][:2]
    return len(said) == 2 and said[0].words == "can not" and said[1].kind == Kind.ACTION


def _before_the_move(clause: Clause) -> set[Kind]:
    """The kinds of the tokens that come before any part of a move."""
    kinds: set[Kind] = set()
    for token in clause.tokens:
        if token.kind in MOVE_PARTS:
            break
        kinds.add(token.kind)
    return kinds


def _is_the_subject(clause: Clause) -> bool:
    """Say whether a move is what the clause talks about: "the channel is short"."""
    named = False
    for token in clause.tokens:
        if named and token.kind in (Kind.STATEMENT, Kind.PAST, Kind.DISLIKE):
            return True
        if named and token.kind in (Kind.OTHERS, Kind.CONDITION, Kind.SEQUENCE, Kind.QUESTION):
            return False
        named = named or token.kind in MOVE_PARTS
    return False


def _has_another_subject(clause: Clause, seat: int) -> bool:
    """Say whether another player is said to act: "Bo takes the channel", "Cy can rope him"."""
    first, *rest = [token for token in clause.tokens if token.words != "the"] or clause.tokens
    is_other = first.kind == Kind.SEAT and first.value != seat
    return is_other and bool(rest) and rest[0].kind in (Kind.UNKNOWN, Kind.HEDGE, Kind.STATEMENT)

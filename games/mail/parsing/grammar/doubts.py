"""Finds the reasons to ask before playing: questions, conditions, second thoughts and remarks."""

from collections.abc import Iterator, Sequence

from games.engine.words.english import quoted
from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.chatter import (
    POLITE,
    SOCIABLE,
    TELLING,
    Place,
    is_harmless,
    seat_called,
)
from games.mail.parsing.grammar.clauses import LIGHT, MOVE_PARTS, TALK, Clause, Mood
from games.mail.parsing.grammar.corrections import StepList
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.tokens import Token

# An instruction with any of these is not played at once.
_UNCLEAR = (
    *(Kind.UNKNOWN, Kind.SMALL_TALK, Kind.HEDGE, Kind.SEQUENCE, Kind.QUESTION, Kind.PAST),
    *(Kind.STATEMENT, Kind.DISLIKE, Kind.HESITATION),
)
_POINTING_BACK = (
    "it",
    "that",
    "this",
    "is that",
    "is it",
    "does that",
    "does it",
    "would that",
    "do it",
    "do that",
)
_SUBJECTS = (Kind.NOUN, Kind.SEAT, Kind.OTHERS, Kind.INTENT)
_IN_FAVOUR = ("better", "best", "i like", "i love")
_SUPPOSING = ("i suppose", "i guess", "i think", "i reckon")
_SHRUGS = {"no idea", "do not know", "dunno", "not sure", "whatever", "never mind", "torn"}
_CONDITION = "We cannot play a move that has a condition."
_QUESTION = "That reads as a question."


def not_sure_of(clause: Clause) -> str:
    return f"We were not sure what you meant by {quoted(clause.text)}."


def doubts_about(clauses: Sequence[Clause], plan: StepList, decision: SeatContext) -> Iterator[str]:
    """Each reason not to play at once, as a sentence for the player."""
    orders = [n for n, clause in enumerate(clauses) if clause.mood == Mood.INSTRUCTION]
    sentences = {clauses[n].sentence for n in orders}
    is_closed = any(step.verbs == (decision.closing_move,) for step in plan.steps[-1:])
    for at, clause in enumerate(clauses):
        place = Place(
            before=clauses[at - 1] if at else None,
            following=clauses[at + 1] if at + 1 < len(clauses) else None,
            shares_a_sentence=clause.sentence in sentences,
            is_after=at > orders[0],
            is_after_all=at > orders[-1],
            is_after_the_end=at > orders[-1] and is_closed,
        )
        if _sets_a_condition(clause, place):
            yield _CONDITION
        elif clause.mood != Mood.INSTRUCTION:
            if _casts_doubt(clause, place, plan, decision):
                yield _QUESTION if clause.has(Kind.QUESTION) else not_sure_of(clause)
        elif clause.is_asked and not _has_its_own_question(clauses[at:]):
            yield _QUESTION
        elif not _is_plain_instruction(clause, place) or _cheers_on(clause, decision):
            yield not_sure_of(clause)


def _casts_doubt(clause: Clause, place: Place, plan: StepList, decision: SeatContext) -> bool:
    """Say whether a clause that is no instruction could still bear on the move."""
    if _hesitates(clause, place) or (place.is_after and _takes_it_back(clause, place)):
        return True
    # "The channel, but I am scared".
    if clause.is_contrast and place.is_after_all and place.shares_a_sentence:
        return True
    if clause.mood == Mood.CHATTER:
        return not is_harmless(clause, place, decision)
    return _may_be_meant(clause, place, plan, decision)


def _hesitates(clause: Clause, place: Place) -> bool:
    """Say whether a clause holds the move back. "Not sure" before a firm move does not."""
    said = {token.words for token in clause.tokens if token.kind == Kind.HESITATION}
    if not said - ({"whatever"} if place.is_after else _SHRUGS):
        return False
    return place.shares_a_sentence or not clause.has(Kind.SMALL_TALK)


def _sets_a_condition(clause: Clause, place: Place) -> bool:
    """Say whether an "if" binds the move, as in "only if Bo agrees" but not "ring if it rains"."""
    if not clause.has(Kind.CONDITION):
        return False
    if place.shares_a_sentence:
        return True
    if not place.is_after and clause.mood != Mood.REMARK:
        return False
    first = next(token for token in clause.tokens if token.kind not in (Kind.FILLER, Kind.PICK))
    is_idle = clause.has(Kind.SMALL_TALK) and clause.has(Kind.OTHERS) and first.words == "if"
    opens_with_it = first.kind == Kind.CONDITION and not (clause.is_asked or is_idle)
    return opens_with_it or bool(clause.kinds & MOVE_PARTS)


def _has_its_own_question(clauses: Sequence[Clause]) -> bool:
    """Say whether the mark belongs to a request or to small talk: "path, and how is Mum?"."""
    last = [clause for clause in clauses if clause.sentence == clauses[0].sentence][-1]
    is_idle = last.has(Kind.GREETING) or (last.has(Kind.SMALL_TALK) and last.has(Kind.QUESTION))
    return clauses[0].has(Kind.REQUEST) or (last.mood == Mood.CHATTER and is_idle)


def _is_plain_instruction(clause: Clause, place: Place) -> bool:
    before = place.before
    if clause.joiner == Kind.OR or clause.is_cut_off or _only_mentions_a_move(clause):
        return False
    if clause.only_rules_out and (before or place.following):
        return True
    if clause.has(*_UNCLEAR):
        return False
    if before and before.sentence == clause.sentence:
        # "Tea first, then the channel".
        is_unread = before.has(*TALK) or (before.mood == Mood.CHATTER and before.has(Kind.NOUN))
        if clause.joiner == Kind.THEN and is_unread:
            return False
        # "Roll a 5 and I take the channel".
        is_own = before.has(*POLITE, *TELLING, Kind.INTENT, Kind.KEEP, Kind.NOT)
        is_a_condition = before.mood == Mood.CHATTER and not is_own
        if clause.joiner == Kind.AND and is_a_condition and not place.is_after:
            return False
        # "Cy, row to e5" may be advice to Cy.
        is_a_call = before.mood == Mood.CHATTER and seat_called(before) is not None
        if is_a_call and before.line_number == clause.line_number:
            return clause.has(Kind.INTENT) or clause.says("i", "me", "my")
    return clause.kinds != {Kind.NUMBER} or _is_a_choice(clause, place)


def _cheers_on(clause: Clause, decision: SeatContext) -> bool:
    """Say whether an order names a player, as "keep going Bo" does, where no move acts on one."""
    is_named = any(t.kind == Kind.SEAT and t.value != decision.seat for t in clause.tokens)
    is_own = clause.has(Kind.INTENT, Kind.CHOICE) or (
        clause.only_rules_out and clause.has(Kind.PAST)
    )
    return is_named and decision.closing_move is None and not is_own


def _only_mentions_a_move(clause: Clause) -> bool:
    """Say whether known words make up no order: "Stone never stops", "silly to row to f5"."""
    words = [t for t in clause.tokens if t.words != "the" and t.kind != Kind.COURTESY]
    at = next((n for n, token in enumerate(words) if token.kind in MOVE_PARTS), 0)
    if not at or words[at].kind == Kind.SPACE:
        return False
    if words[at].kind == Kind.CHOICE:
        return words[at - 1].words in ("i am", "we are") and "ing " not in clause.text
    has_a_subject = words[0].kind == Kind.NOUN or words[0].words == "it"
    is_an_opinion = words[at - 1].words == "to" and words[0].kind in (Kind.FILLER, Kind.OK)
    return has_a_subject or (is_an_opinion and at < 4 and not clause.follows_on)


def _is_a_choice(number: Clause, place: Place) -> bool:
    """A bare number may be a date's or an address's, or may number a list of something else."""
    before, after = (
        other if other and other.line_number == number.line_number else None
        for other in (place.before, place.following)
    )
    if before and before.mood == Mood.CHATTER and before.has(*TALK, Kind.NOUN):
        return before.tokens[0].kind == Kind.GREETING
    if after is None or after.mood == Mood.INSTRUCTION or after.tokens[0].kind == Kind.GREETING:
        return True
    is_polite = after.kinds <= POLITE | {Kind.CORRECTION, Kind.NO}
    if number.is_exclaimed or is_polite or after.text.lower() in _SUPPOSING:
        return True
    if after.is_asked or after.has(Kind.SMALL_TALK):
        return False
    is_about_play = after.has(Kind.NOUN, Kind.SEAT) or after.says("he")
    if after.joiner == Kind.FULL_STOP:
        # Only "1." can open a list.
        is_told = after.has(*TELLING) and not after.has(Kind.QUESTION)
        return is_about_play and is_told and not number.says("1")
    is_a_reason = after.tokens[0].words == "for" and after.kinds <= LIGHT | TALK
    is_a_comment = is_a_reason or after.has(*TELLING, Kind.INTENT)
    return is_a_comment and after.joiner in (Kind.COMMA, Kind.REASON)


def _takes_it_back(clause: Clause, place: Place) -> bool:
    """Say whether a clause after a move unsettles it: "no, wait", "or not", "is that wise?"."""
    if clause.joiner == Kind.OR and not clause.has(Kind.SMALL_TALK):
        return True
    if clause.has(Kind.KEEP, Kind.NO) and clause.has(Kind.NOUN):
        return False
    if clause.has(Kind.CORRECTION) or clause.kinds - POLITE == {Kind.NO}:
        return place.is_after_all or clause.mood != Mood.CHATTER
    if clause.mood != Mood.CHATTER or clause.has(*SOCIABLE) or clause.kinds == {Kind.COURTESY}:
        return False
    points_back = clause.says(*_POINTING_BACK)
    if clause.is_asked or (clause.tokens[0].kind == Kind.QUESTION and points_back):
        return points_back or not clause.has(Kind.UNKNOWN, Kind.OTHERS, Kind.SEAT)
    is_short = len(clause.tokens) <= 3 and not clause.has(Kind.UNKNOWN)
    # "Too risky" speaks of the move, and "he is too close" of the reason for it.
    is_disliked = clause.has(Kind.DISLIKE) and not clause.has(*_SUBJECTS)
    return (is_disliked or clause.has(Kind.NOT, Kind.NO, Kind.HEDGE)) and (points_back or is_short)


def _may_be_meant(clause: Clause, place: Place, plan: StepList, decision: SeatContext) -> bool:
    """Say whether a remark or an aside could ask for something that is not in the plan."""
    is_vague = clause.kinds & MOVE_PARTS == {Kind.HINT} and not clause.has(Kind.NOUN, Kind.SEAT)
    if is_vague and not place.is_after and not place.shares_a_sentence:
        return False
    if clause.mood == Mood.ASIDE:
        # "Row to e5 and harpoon next turn": the rowing may be for next turn too.
        is_joined = clause.joiner in (Kind.AND, Kind.THEN, None) and place.shares_a_sentence
        if is_joined and place.is_after and not clause.has(Kind.OTHERS, Kind.INTENT):
            return True
        if not (place.is_after and decision.takes_several_moves) or _is_a_mere_report(clause):
            return False
    elif clause.has(Kind.QUESTION):
        return True
    is_new, is_against = _names_another_move(clause, plan), clause.has(Kind.DISLIKE, Kind.NOT)
    if decision.takes_several_moves:
        if place.is_after_the_end and is_new and _opens_with_dislike(clause):
            return False
        return is_new or is_against or clause.has(Kind.COUNT, Kind.AGAIN, Kind.ALL)
    if not place.is_after or is_new == is_against:
        return False
    # After "path", "the channel has Stone in it" explains, and "the channel is better" wavers.
    explains = clause.joiner == Kind.REASON or clause.has(Kind.NOUN, Kind.SMALL_TALK)
    favours = clause.has(Kind.PRAISE, Kind.HEARSAY, Kind.HEDGE, Kind.HINT) or clause.says(
        *_IN_FAVOUR
    )
    return is_against or favours or clause.joiner == Kind.BUT or not explains


def _opens_with_dislike(clause: Clause) -> bool:
    """Say whether a remark is like "too tired to row", which asks for nothing more."""
    said = [token for token in clause.tokens if token.kind not in {*LIGHT, *TALK, Kind.PAST}]
    return [token.kind for token in said] == [Kind.DISLIKE, Kind.ACTION] and " " in said[0].words


def _is_a_mere_report(aside: Clause) -> bool:
    """Say whether an aside is about another turn or player, as "I wanted to throw too" is not."""
    is_dated = aside.has(Kind.FUTURE) or any(t.words.startswith("last ") for t in aside.tokens)
    is_advice = aside.has(Kind.OTHERS) and aside.has(Kind.HEDGE) and not aside.says("me", "for me")
    return is_dated or is_advice or not aside.has(Kind.ACTION, Kind.SPACE, Kind.DONE)


def _names_another_move(clause: Clause, plan: StepList) -> bool:
    verbs = {verb for step in plan.steps for verb in step.verbs}
    spaces = {step.space for step in plan.steps}

    def is_planned(part: Token) -> bool:
        if part.kind in (Kind.ACTION, Kind.HINT):
            return not verbs.isdisjoint(part.value)
        return part.kind == Kind.SPACE and part.value in spaces

    parts = (token for token in clause.tokens if token.kind in (*MOVE_PARTS, Kind.NUMBER))
    return not all(map(is_planned, parts))

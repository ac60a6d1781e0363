"""Finds what, beside the steps themselves, is a reason to ask before playing.

Small talk must not hold a move up. But "only joking" or "then the spiky thing" must.
"""

from collections.abc import Iterator, Sequence

from games.engine.words.english import quoted
from games.mail.parsing.context import Decision
from games.mail.parsing.grammar.clauses import MOVE_PARTS, Clause, Mood
from games.mail.parsing.grammar.corrections import Plan
from games.mail.parsing.grammar.english import Kind

_SOCIABLE = (Kind.SMALL_TALK, Kind.GREETING, Kind.SORRY)
_TELLING = (Kind.STATEMENT, Kind.PAST, Kind.OTHERS, Kind.QUESTION, Kind.FUTURE, Kind.PRAISE)
_POLITE = {Kind.COURTESY, Kind.GREETING, Kind.SORRY, Kind.OK, Kind.YES, Kind.PRAISE, Kind.SEAT}
# An instruction with any of these is not played at once.
_UNCLEAR = (
    *(Kind.UNKNOWN, Kind.SMALL_TALK, Kind.HEDGE, Kind.SEQUENCE, Kind.QUESTION, Kind.PAST),
    *(Kind.STATEMENT, Kind.DISLIKE, Kind.HESITATION),
)
_CALLS = {"hey", "ok", "now", "come", "on", "go", "go on"}
_IN_FAVOUR = ("better", "best", "i like", "i love")
_SHRUGS = {"no idea", "do not know", "dunno", "not sure", "whatever", "never mind", "torn"}
_CONDITION = "We cannot play a move that has a condition."
_QUESTION = "That reads as a question."


def not_sure_of(clause: Clause) -> str:
    return f"We were not sure what you meant by {quoted(clause.text)}."


def doubts_about(clauses: Sequence[Clause], plan: Plan, decision: Decision) -> Iterator[str]:
    """Each reason not to play at once, as a sentence for the player."""
    orders = [n for n, clause in enumerate(clauses) if clause.mood == Mood.INSTRUCTION]
    sentences = {clauses[n].sentence for n in orders}
    for at, clause in enumerate(clauses):
        shares_a_sentence, is_after = clause.sentence in sentences, at > orders[0]
        before = clauses[at - 1] if at else None
        is_preamble = not (is_after or shares_a_sentence) and clause.mood != Mood.REMARK
        if clause.has(Kind.CONDITION) and (
            shares_a_sentence or (_opens_with_a_condition(clause) and not is_preamble)
        ):
            yield _CONDITION
        elif clause.mood == Mood.INSTRUCTION:
            if clause.is_asked and not _has_its_own_question(clauses[at:]):
                yield _QUESTION
            elif not _is_plain_instruction(clause, before, clauses[at + 1 : at + 2]):
                yield not_sure_of(clause)
        elif _hesitates(clause, shares_a_sentence, is_after):
            yield not_sure_of(clause)
        elif is_after and _takes_it_back(clause, is_last=at > orders[-1]):
            yield not_sure_of(clause)
        elif clause.mood == Mood.CHATTER:
            is_between = orders[0] < at < orders[-1]
            is_glued = clause.joiner is None or any(
                c.joiner is None for c in clauses[at + 1 : at + 2]
            )
            if shares_a_sentence and _calls_on_an_ally(clause, decision):
                yield not_sure_of(clause)
            elif shares_a_sentence and _colours_its_sentence(clause, is_glued):
                yield not_sure_of(clause)
            elif not is_after and not (clause.has(Kind.UNKNOWN) and _leads_to_a_step(clauses, at)):
                continue
            elif decision.takes_several_moves and _may_be_a_step(
                clause, shares_a_sentence, is_between
            ):
                yield not_sure_of(clause)
        elif _may_be_meant(clause, plan, decision, shares_a_sentence, is_after):
            yield _QUESTION if clause.has(Kind.QUESTION) else not_sure_of(clause)


def _hesitates(clause: Clause, shares_a_sentence: bool, is_after: bool) -> bool:
    """Say whether a clause holds the move back. "Not sure" before a firm move does not."""
    said = {token.words for token in clause.tokens if token.kind == Kind.HESITATION}
    if not said - (_SHRUGS if not is_after else {"whatever"}):
        return False
    return shares_a_sentence or not clause.has(Kind.SMALL_TALK)


def _opens_with_a_condition(clause: Clause) -> bool:
    """ "Only if Bo agrees" binds the move, and "ring me if it rains" does not."""
    is_idle = clause.has(Kind.SMALL_TALK) and clause.tokens[0].words == "if"
    first = next((t for t in clause.tokens if t.kind not in (Kind.FILLER, Kind.PICK)), None)
    is_opening = first is not None and first.kind == Kind.CONDITION and not clause.is_asked
    return bool(clause.kinds & MOVE_PARTS) or (
        is_opening and not (is_idle and clause.has(Kind.OTHERS))
    )


def _has_its_own_question(clauses: Sequence[Clause]) -> bool:
    """Say whether the mark belongs to a request or to small talk: "path, and how is Mum?"."""
    last = [clause for clause in clauses if clause.sentence == clauses[0].sentence][-1]
    is_idle = last.has(Kind.GREETING) or (last.has(Kind.SMALL_TALK) and last.has(Kind.QUESTION))
    return clauses[0].has(Kind.REQUEST) or (last.mood == Mood.CHATTER and is_idle)


def _is_plain_instruction(
    clause: Clause, before: Clause | None, following: Sequence[Clause]
) -> bool:
    if clause.only_rules_out and (before or following) and clause.joiner != Kind.OR:
        return True
    if clause.has(*_UNCLEAR) or clause.joiner == Kind.OR:
        return False
    is_next = clause.joiner == Kind.THEN and before and before.sentence == clause.sentence
    if (
        is_next
        and before
        and before.mood == Mood.CHATTER
        and before.has(Kind.UNKNOWN, Kind.SMALL_TALK)
    ):
        # "Tea first, then the channel".
        return False
    beside = before if before and before.line_number == clause.line_number else None
    calls = beside and beside.tokens[-1].kind == Kind.SEAT and beside.sentence == clause.sentence
    if beside and calls and beside.tokens[0].words in _CALLS | {beside.tokens[-1].words}:
        # "Cy, row to e5" may be advice to Cy.
        return clause.has(Kind.INTENT) or any(t.words in ("i", "me", "my") for t in clause.tokens)
    if clause.kinds != {Kind.NUMBER}:
        return True
    # A bare number may be a date's or an address's, or may number a list of something else.
    if beside and beside.mood == Mood.CHATTER and beside.has(Kind.UNKNOWN, Kind.SMALL_TALK):
        return beside.tokens[0].kind == Kind.GREETING
    return all(
        other.line_number != clause.line_number
        or other.mood == Mood.INSTRUCTION
        or other.kinds <= _POLITE | {Kind.CORRECTION, Kind.NO}
        or other.tokens[0].kind == Kind.GREETING
        or (
            other.joiner in (Kind.COMMA, Kind.REASON)
            and not other.is_asked
            and other.has(*_TELLING, Kind.INTENT)
        )
        for other in following
    )


def _takes_it_back(clause: Clause, *, is_last: bool) -> bool:
    """Say whether a clause after a move casts doubt on it: "no, wait", "or not", "is that wise?"."""
    if clause.joiner == Kind.OR and not clause.has(Kind.SMALL_TALK):
        return True
    if clause.has(Kind.KEEP, Kind.NO) and clause.has(Kind.NOUN):
        return False
    if clause.has(Kind.CORRECTION) or clause.kinds - _POLITE == {Kind.NO}:
        return is_last or clause.mood != Mood.CHATTER
    if clause.mood != Mood.CHATTER or clause.has(*_SOCIABLE):
        return False
    words = {token.words for token in clause.tokens}
    points_back = bool(
        words
        & {"it", "that", "this", "is that", "is it", "is this", "would that", "do it", "do that"}
    )
    if clause.is_asked:
        is_idle = clause.has(Kind.UNKNOWN, Kind.OTHERS, Kind.SEAT) or clause.kinds == {
            Kind.COURTESY
        }
        return points_back or not is_idle
    is_short = len(clause.tokens) <= 3 and not clause.has(Kind.UNKNOWN)
    return clause.has(Kind.NOT, Kind.NO, Kind.HEDGE) and (points_back or is_short)


def _calls_on_an_ally(clause: Clause, decision: Decision) -> bool:
    """ "Harpoon him, Cy!" may be advice to Cy."""
    *opening, name = clause.tokens
    side_of = decision.title.rules.side_of
    is_an_ally = name.kind == Kind.SEAT and side_of(name.value) == side_of(decision.seat)
    is_called = all(token.words in _CALLS for token in opening)
    return is_an_ally and name.value != decision.seat and is_called


def _colours_its_sentence(clause: Clause, is_glued: bool) -> bool:
    """Say whether chatter changes a move in its sentence: "maybe, e5", "I doubt I will stop"."""
    first = clause.tokens[0]
    if (
        (clause.has(Kind.HEARSAY) and len(clause.tokens) < 6)
        or first.kind == Kind.SEQUENCE
        or first.words in ("once", "should")
    ):
        return True
    if clause.has(*_SOCIABLE):
        return first.words in ("on", "in", "at", "by", "next") and len(clause.tokens) <= 3
    is_a_mere_marker = not clause.follows_on and not clause.has(
        Kind.UNKNOWN, Kind.OTHERS, Kind.STATEMENT, Kind.INTENT, Kind.NOUN, Kind.SEAT
    )
    if is_a_mere_marker and clause.has(Kind.HEDGE, Kind.FUTURE, Kind.NOT, Kind.HEARSAY, Kind.PAST):
        return True
    is_a_quip = first.kind == Kind.COURTESY
    return is_glued and clause.has(Kind.UNKNOWN) and not (clause.has(Kind.STATEMENT) or is_a_quip)


def _leads_to_a_step(clauses: Sequence[Clause], at: int) -> bool:
    """Say whether chatter above the first move could be an earlier one: "zap him, then end"."""
    clause, following = clauses[at : at + 2]
    is_a_heading = following.joiner == Kind.BUT or clause.line[clause.tokens[-1].end :][:1] == ":"
    return not is_a_heading


def _may_be_a_step(clause: Clause, shares_a_sentence: bool, is_between: bool) -> bool:
    """Say whether chatter could be a move in words that we do not know."""
    if clause.kinds <= _POLITE | {Kind.CORRECTION, Kind.NO, Kind.NOW, Kind.INTENT}:
        return False
    if (
        clause.tokens[0].kind in (Kind.GREETING, Kind.KEEP, Kind.NOT)
        or clause.joiner == Kind.REASON
    ):
        return False
    is_denied = clause.has(Kind.KEEP, Kind.NOT, Kind.NO) and not clause.has(Kind.UNKNOWN)
    if is_denied or any(token.words in ("can not", "nothing") for token in clause.tokens[:2]):
        return False
    is_about_the_game = clause.has(Kind.NOUN, Kind.SEAT, Kind.COUNT, Kind.AGAIN, Kind.DIRECTION)
    if clause.has(*_SOCIABLE):
        return clause.follows_on and shares_a_sentence and clause.has(Kind.NOUN)
    if clause.has(*_TELLING):
        return clause.joiner == Kind.THEN and not clause.has(Kind.FUTURE)
    if _is_a_name(clause):
        return is_between or clause.follows_on
    is_an_order = (clause.has(Kind.INTENT) and clause.tokens[0].words != "i am") or any(
        t.words in ("it", "use", "play") for t in clause.tokens
    )
    is_linked = clause.follows_on or is_between or (shares_a_sentence and clause.has(Kind.UNKNOWN))
    return is_linked or is_about_the_game or (is_an_order and clause.has(Kind.UNKNOWN))


def _is_a_name(clause: Clause) -> bool:
    is_short = len(clause.tokens) <= 3 and clause.kinds <= {Kind.UNKNOWN, Kind.COURTESY}
    return is_short and clause.text[0].isupper()


def _may_be_meant(
    clause: Clause, plan: Plan, decision: Decision, shares_a_sentence: bool, is_after: bool
) -> bool:
    """Say whether a remark or an aside could ask for a move that is not in the plan."""
    if clause.mood == Mood.ASIDE:
        # "Row to e5 and harpoon next turn": the rowing may be for next turn too.
        is_joined = clause.joiner in (Kind.AND, Kind.THEN, None) and shares_a_sentence and is_after
        if is_joined and not clause.has(Kind.OTHERS, Kind.INTENT):
            return True
        # "Row to e5. I wanted to throw too" is no mere report.
        is_dated = clause.has(Kind.FUTURE) or any(
            t.words.startswith("last ") for t in clause.tokens
        )
        if is_dated or not (is_after and decision.takes_several_moves):
            return False
        is_for_someone = (
            clause.has(Kind.OTHERS) and clause.has(Kind.HEDGE) and "me" not in clause.text.split()
        )
        if is_for_someone or not clause.has(Kind.ACTION, Kind.SPACE):
            return False
    elif clause.has(Kind.QUESTION):
        return True
    parts = [token for token in clause.tokens if token.kind in (*MOVE_PARTS, Kind.NUMBER)]
    verbs = {verb for step in plan.steps for verb in step.verbs}
    spaces = {step.space for step in plan.steps}
    is_new = any(
        token.value not in spaces
        if token.kind == Kind.SPACE
        else token.kind not in (Kind.ACTION, Kind.HINT) or not verbs & set(token.value)
        for token in parts
    )
    is_against = clause.has(Kind.DISLIKE, Kind.NOT)
    if decision.takes_several_moves:
        return is_new or is_against or clause.has(Kind.COUNT, Kind.AGAIN, Kind.ALL)
    # After a firm choice, "the channel is cold" explains it, and "the channel is better" wavers.
    favours = clause.has(Kind.PRAISE, Kind.HEARSAY, Kind.HEDGE, Kind.HINT) or any(
        token.words in _IN_FAVOUR for token in clause.tokens
    )
    wavers = (
        favours
        or clause.joiner == Kind.BUT
        or not clause.has(Kind.NOUN, Kind.SMALL_TALK)
        and not clause.joiner == Kind.REASON
    )
    return is_after and (wavers and not is_against if is_new else is_against)

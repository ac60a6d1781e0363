"""A step: what a player said about one move."""

from dataclasses import dataclass, field

from games.engine.contract.vocabulary import Target
from games.mail.parsing.context import Moves, SeatContext
from games.mail.parsing.grammar.clauses import Clause
from games.mail.parsing.grammar.english import Kind

AS_MANY_AS_POSSIBLE = -1
SILENT = (Kind.COURTESY, Kind.PICK, Kind.FILLER)


@dataclass
class Step:
    """A description of a move. What is None or empty was not said."""

    clause: Clause
    # The move is one of these. `verb_words` are the words that said so.
    verbs: tuple[str, ...] = ()
    verb_words: frozenset[str] = field(default_factory=frozenset)
    space: str | None = None
    seat: int | None = None
    card: str | None = None
    number: int | None = None
    direction: str | None = None
    distance: int | None = None
    count: int | None = None
    # The very move, when a numbered choice or "yes" stands for it.
    move: str | None = None
    is_stay: bool = False
    is_again: bool = False
    is_hint: bool = False
    is_negated: bool = False
    # The kind of the word, such as "actually", that came just before it.
    corrected_by: Kind | None = None
    # It may be proposed, but not played.
    is_unsure: bool = False

    def shares_a_verb(self, verbs: tuple[str, ...]) -> bool:
        return any(verb in verbs for verb in self.verbs)


def steps_for(moves: Moves, clause: Clause, decision: SeatContext) -> list[Step]:
    """The steps that stand for some moves in notation."""
    return [Step(clause, (split_move(move, decision)[0],), move=move) for move in moves]


def split_move(move: str, decision: SeatContext) -> tuple[str, str]:
    """A move's verb and its target."""
    verb, _, target = (move, "", "") if move in decision.vocabulary.verbs else move.rpartition(" ")
    return verb, target


def takes(step: Step, target: Target, decision: SeatContext) -> bool:
    """Say whether every verb that the step may mean has this kind of target."""
    return {decision.vocabulary.verbs.get(verb) for verb in step.verbs} == {target}


def is_a_bare_card(step: Step, decision: SeatContext) -> bool:
    """Say whether a step's clause names a card and no more, as the tail of a list does."""
    kinds = step.clause.kinds - {*SILENT, Kind.NUMBER, Kind.COUNT, Kind.NOUN}
    has_an_object = any(token.words in ("him", "it", "them") for token in step.clause.tokens)
    is_a_card = len(step.verbs) == len(step.verb_words) == 1 and not takes(
        step, Target.CARD, decision
    )
    is_closing = step.verbs == (decision.closing_move,)
    return (
        is_a_card
        and kinds <= {Kind.ACTION, Kind.HINT}
        and not (step.space or has_an_object or is_closing)
    )


def lacks_a_card(step: Step, decision: SeatContext) -> bool:
    """Say whether a step is like "discard", with its card still to be named."""
    return takes(step, Target.CARD, decision) and not (step.card or step.move)


def has_an_article(step: Step) -> bool:
    return step.clause.tokens[0].words in ("the", "a", "my", "one", "both", "two", "that")


def is_one_choice(steps: list[Step]) -> bool:
    """Say whether some steps all come from one number, and not from a row such as "7 8 13"."""
    clause = steps[0].clause
    numbers = sum(token.kind in (Kind.NUMBER, Kind.CHOICE) for token in clause.tokens)
    return numbers == 1 and all(step.move and step.clause is clause for step in steps)

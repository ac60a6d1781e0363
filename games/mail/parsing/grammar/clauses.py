"""Groups tokens into sentences and clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.tokens import Token

MOVE_PARTS = {Kind.ACTION, Kind.SPACE, Kind.CHOICE, Kind.STAY, Kind.DONE, Kind.HINT}
# These can stand beside a number that is a choice, as in "I'll take 2, thanks".
AROUND_A_CHOICE = {
    *(Kind.PICK, Kind.INTENT, Kind.NOW, Kind.COURTESY, Kind.GREETING, Kind.OK, Kind.YES),
    *(Kind.CORRECTION, Kind.SORRY, Kind.NO, Kind.NOT, Kind.INSTEAD_OF, Kind.HEDGE, Kind.REQUEST),
}
# These are more often part of some other phrase: "right then", "tie him up".
VAGUE_DIRECTIONS = {"right", "up", "down", "up to", "onto"}
_JOINERS = {Kind.COMMA, Kind.THEN, Kind.AND, Kind.BUT, Kind.OR, Kind.REASON}
_ENDS = {Kind.FULL_STOP, Kind.QUESTION_MARK}
# These reach over a following "I will": "Bo thinks I will stop".
_FRAMING = {
    *(Kind.NOT, Kind.HEDGE, Kind.HEARSAY, Kind.CONDITION, Kind.QUESTION, Kind.FUTURE),
    Kind.HESITATION,
}
_PURPOSES = ("get", "be", "stay", "make", "give", "set", "try", "put", "line up", "have", "help")
_VERDICTS = ("is ", "looks", "sounds", "seems", "suits", "works", "will do")
_LEADING_ON = ("and", "and then", "but", "or", "the", "to", "my")
LIGHT = {Kind.PICK, Kind.FILLER, Kind.COURTESY, Kind.INTENT}
TALK = {Kind.UNKNOWN, Kind.SMALL_TALK}

Line = tuple[str, list[Token]]


class Mood(Enum):
    INSTRUCTION = auto()
    # "The channel looks good", "Bo says to stop", "should I stop?": it may be what they want.
    REMARK = auto()
    # It tells of a past or future move, or of someone else's.
    ASIDE = auto()
    # It names no part of a move.
    CHATTER = auto()


@dataclass
class Clause:
    line: str
    line_number: int
    # Clauses of one sentence have the same number.
    sentence: int
    # What joins it to the clause before: FULL_STOP opens a sentence, and None is no mark at all.
    joiner: Kind | None
    tokens: list[Token] = field(default_factory=list)
    # Its sentence ends with a question mark.
    is_asked: bool = False
    # A "but" comes before it, or an "and" that leads nowhere comes after it.
    is_contrast: bool = False
    is_cut_off: bool = False
    mood: Mood = Mood.CHATTER

    @property
    def text(self) -> str:
        return self.line[self.tokens[0].start : self.tokens[-1].end]

    @property
    def kinds(self) -> set[Kind]:
        return {token.kind for token in self.tokens}

    def has(self, *kinds: Kind) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def says(self, *phrases: str) -> bool:
        return any(token.words in phrases for token in self.tokens)

    @property
    def follows_on(self) -> bool:
        """It is joined to the clause before by "and" or "then"."""
        return self.joiner in (Kind.AND, Kind.THEN)

    @property
    def is_exclaimed(self) -> bool:
        return self.line.startswith("!", self.tokens[-1].end)

    @property
    def only_rules_out(self) -> bool:
        """It opens with "not" and one move, so the words after those can add nothing."""
        said = [token.kind for token in self.tokens if token.kind not in LIGHT]
        is_opened = said[:1] in ([Kind.NOT], [Kind.NO], [Kind.KEEP]) and len(said) > 1
        is_one_move = sum(kind in (Kind.ACTION, Kind.SPACE, Kind.CHOICE) for kind in said) == 1
        return is_opened and is_one_move and said[1] == Kind.ACTION

    @property
    def is_a_number(self) -> bool:
        """It is a number and no more than politeness, so the number is a choice."""
        is_age = self.tokens[0].words in ("i am", "we are") and not self.has(Kind.PICK)
        return self.kinds - AROUND_A_CHOICE - {Kind.COUNT} == {Kind.NUMBER} and not is_age


def clauses_of(lines: Sequence[Line]) -> list[Clause]:
    """Split lines of tokens at punctuation and joining words. A line's end ends its sentence."""
    clauses: list[Clause] = []
    sentence, joiner = 0, Kind.FULL_STOP
    for number, (line, tokens) in enumerate(lines):
        is_open = False
        for at, token in enumerate(tokens):
            if token.kind in _ENDS:
                for clause in _of_sentence(clauses, sentence):
                    clause.is_asked = token.kind == Kind.QUESTION_MARK
                sentence, joiner, is_open = sentence + 1, Kind.FULL_STOP, False
            elif token.kind in _JOINERS:
                is_weaker = not is_open and token.kind == Kind.COMMA
                joiner, is_open = joiner if is_weaker else token.kind, False
            elif is_open and _begins_a_reason(tokens[at : at + 4], clauses[-1]):
                joiner, is_open = Kind.REASON, False
            elif is_open and not _begins_a_clause(token, clauses[-1]):
                clauses[-1].tokens.append(token)
            else:
                clauses.append(Clause(line, number, sentence, None if is_open else joiner, [token]))
                clauses[-1].is_contrast = at > 0 and tokens[at - 1].words in ("but", "however")
                is_open = True
        # "Bo said:" and "row to e5 and" go on in the next line.
        if is_open or not tokens or (joiner == Kind.COMMA and tokens[-1].words != ":"):
            is_led_into = not tokens and joiner != Kind.FULL_STOP
            sentence, joiner = (sentence, joiner) if is_led_into else (sentence + 1, Kind.FULL_STOP)
    words = [token.words for _, tokens in lines for token in tokens if token.words != "..."]
    if clauses and (words[-1] in _LEADING_ON or words[-2:] == [",", "then"]):
        clauses[-1].is_cut_off = True
    return clauses


def _of_sentence(clauses: list[Clause], sentence: int) -> Iterator[Clause]:
    for clause in reversed(clauses):
        if clause.sentence != sentence:
            return
        yield clause


def _begins_a_reason(tokens: Sequence[Token], current: Clause) -> bool:
    """Find where a move ends and its purpose begins: "row to e5 to get closer"."""
    first, *rest = tokens
    if first.words not in ("to", "where", "which") or not current.has(Kind.ACTION, Kind.SPACE):
        return False
    is_a_purpose = bool(rest) and (
        rest[0].kind in (Kind.NOT, Kind.KEEP, Kind.UNKNOWN) or rest[0].words in _PURPOSES
    )
    return first.words != "to" or (is_a_purpose and all(t.kind != Kind.SPACE for t in rest))


def _begins_a_clause(token: Token, current: Clause) -> bool:
    """Find the breaks in text with no punctuation: "hope you are well I will take the path"."""
    if token.kind == Kind.INTENT or (token.kind == Kind.NOW and current.has(Kind.PAST)):
        is_suffix = token.words.startswith(_VERDICTS) or current.tokens[-1].kind == Kind.STATEMENT
        return not (is_suffix or current.kinds & _FRAMING or current.kinds <= AROUND_A_CHOICE)
    if token.kind == Kind.GREETING or token.words in ("hope", "i hope", "lol", "haha", "lmao"):
        return bool(current.kinds & {*MOVE_PARTS, Kind.NUMBER})
    if token.kind in (*MOVE_PARTS, Kind.NUMBER, Kind.PICK):
        # "Hi Bo move e5".
        is_greeting = current.tokens[0].kind in (Kind.GREETING, Kind.SORRY)
        return is_greeting and len(current.tokens) == 2 and current.tokens[1].kind == Kind.SEAT
    return False

"""Finds a numbered choice that is named by its label or its sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.chatter import seat_called
from games.mail.parsing.grammar.clauses import LIGHT, MOVE_PARTS, Clause, Line, Mood, clauses_of
from games.mail.parsing.grammar.described_choices import AROUND_A_LABEL, wanted_and_refused
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.moods import set_moods
from games.mail.parsing.grammar.steps import split_move
from games.mail.parsing.grammar.tokens import Token

_BREAKS = {Kind.COMMA, Kind.FULL_STOP, Kind.QUESTION_MARK, Kind.BUT, Kind.REASON, Kind.GREETING}
_POLITE = {Kind.COMMA, Kind.FULL_STOP, Kind.GREETING, Kind.COURTESY, Kind.PICK, Kind.OK}
_FIRM = {*_POLITE, Kind.INTENT, Kind.NOW, Kind.YES}
# As labels, these need to stand quite alone: "Help, I am lost", "Look, I am busy".
_EXCLAMATIONS = ("help", "look")
# The ways in which a player says a label's words back.
_ECHOES = {
    "your": "(your|my|our|the)",
    "toward": "towards?",
    "another": "(another|the other)",
}
_MOST_LINES = 2
_NUMBERS, _MOVES = (Kind.NUMBER, Kind.CHOICE), (Kind.ACTION, Kind.STAY)


def with_named_choices(lines: Sequence[Line], decision: SeatContext) -> list[Line]:
    """Put one `CHOICE` token in the place of each copied sentence and each label."""
    marked = [(line, list(tokens)) for line, tokens in lines]
    offered = list(enumerate(decision.offered, 1))
    for number, choice in sorted(offered, key=lambda one: -len(one[1].text)):
        label, moves = _pattern(choice.kind), _pattern(" ".join(choice.moves))
        sentence = rf"(?:^|(?<=[.:!\])\d-]) )\W?({label}\W+)?{_pattern(choice.text)}(\W+{moves})?"
        for tokens, span in _found(sentence, marked):
            tokens[span] = [_as_one(tokens[span], Kind.CHOICE, number)]
    labelled = [(number, choice.kind) for number, choice in offered if choice.kind]
    clauses = clauses_of(marked if labelled else [])
    set_moods(clauses, decision.seat)
    for number, kind in sorted(labelled, key=lambda one: -len(one[1])):
        # "Attack" may also be short for "Attack and rope".
        alike = [other for other, longer in labelled if kind in longer]
        label = rf"\W?{_pattern(kind)}"
        called = rf"the {label}\W? one|{label}\W? (option|choice)|(option|choice) {label}(?=\W*$)"
        for tokens, span in _found(called, marked):
            tokens[span] = [_as_one(tokens[span], Kind.CHOICE, number, is_guess=len(alike) > 1)]
        # "Flee to i6" may be that whole choice, or only its first move.
        if (choice := decision.offered[number - 1]).moves[1:] and choice.space:
            for tokens, span in _found(rf"{label} (to|at|on|in) {choice.space}(?=\W*$)", marked):
                if tokens[span.start].kind not in _MOVES and _stands_alone(tokens, span):
                    tokens[span] = [_as_one(tokens[span], Kind.CHOICE, number, is_guess=True)]
        inflected = re.sub(r"^(\w+?)e?\b", r"\1(e?|e?ing)", _pattern(kind))
        for tokens, span in _found(rf"(the )?{inflected}", marked):
            if _stands_alone(tokens, span):
                tokens[span] = _read_label(number, alike, tokens[span], marked, clauses, decision)
    return marked


def _stands_alone(tokens: list[Token], label: slice) -> bool:
    """Tell "Charge!" and "attack the whale" from the everyday word in "charge Bo"."""
    objects = set() if tokens[label.start].kind in _MOVES else {Kind.NOUN, Kind.SEAT}
    before = _kinds_to_a_break(tokens[: label.start][::-1]) - {*_NUMBERS}
    return before | (_kinds_to_a_break(tokens[label.stop :]) - objects) <= AROUND_A_LABEL


def _read_label(
    number: int,
    alike: list[int],
    label: list[Token],
    lines: Sequence[Line],
    clauses: Sequence[Clause],
    decision: SeatContext,
) -> list[Token]:
    """What a label comes to: the echo of a number, a choice, or the word of a move."""
    numbers = [(line, at) for _, line in lines for at in range(len(line)) if _opens(line, at)]
    if len(numbers) == 1 and (given := numbers[0][0][numbers[0][1]]).value in alike:
        numbers[0][0][numbers[0][1]] = replace(given, kind=Kind.CHOICE)
        return [_as_one(label, Kind.COURTESY, number)]
    orders = (one for one in clauses if one.mood == Mood.INSTRUCTION or one.has(Kind.SPACE))
    wanted, refused = wanted_and_refused(list(orders))
    # "Flee, no harpoons" names no other move.
    refused = [token for token in refused if token.kind not in (Kind.ACTION, Kind.HINT)]
    others = {token.kind for token in (*wanted, *refused) if token not in label}
    text, line = next((text, line) for text, line in lines if label[0] in line)
    typed, moves = text[label[0].start : label[-1].end], decision.choices[number - 1]
    # A notice prints `smash` as a move and "Smash" as a label. Only the first is sure.
    is_notation = typed in decision.title.rules.legal(decision.position, decision.seat)
    is_the_move = label[-1].kind == Kind.ACTION and moves == (label[-1].words,)
    has_more = others & {*MOVE_PARTS, Kind.DIRECTION} - {Kind.CHOICE}
    if has_more and text[label[-1].end :].startswith(":"):
        # A heading, as in "Flee: row to c6". With other spaces it heads a turn of their own.
        spaces = {t.value for _, tokens in lines for t in tokens if t.kind == Kind.SPACE}
        if spaces <= {split_move(move, decision)[1] for move in moves}:
            return [_as_one(label, Kind.CHOICE, number, is_guess=len(moves) > 1)]
        return [_as_one(label, Kind.COURTESY, number)]
    if has_more or ((is_notation or is_the_move) and not numbers):
        return label
    is_one_verb = label[-1].kind in _MOVES and all(one.kind in LIGHT for one in label[:-1])
    is_ambiguous = len(moves) > 1 and (is_one_verb or len(alike) > 1)
    # "Smashing" may name nothing.
    is_firm = not typed.lower().endswith("ing") and _is_chosen(label, (text, line))
    return [_as_one(label, Kind.CHOICE, number, is_guess=is_ambiguous or not is_firm)]


def _is_chosen(label: list[Token], line: Line) -> bool:
    """Tell "I shall flee" and "Flee, I am hurt" from "flee, you fools" and "so far, so good"."""
    rest = [token for token in line[1] if token not in label]
    if all(token.kind in _POLITE for token in rest):
        return True
    if label[-1].words in _EXCLAMATIONS or any(token.kind == Kind.FUTURE for token in rest):
        return False
    clauses = clauses_of([(line[0], [t for t in line[1] if t in rest or t is label[0]])])
    own = next(clause for clause in clauses if label[0] in clause.tokens)
    if any(t.kind not in _FIRM and t.words != "to" for t in own.tokens if t is not label[0]):
        return False
    others = [clause for clause in clauses if clause is not own]
    if (label[-1].kind == Kind.STAY and own.says("for now")) or any(
        # "I have to flee, my taxi is here", and "Flee. North is best".
        (one.sentence == own.sentence and one.has(Kind.SMALL_TALK) and not one.has(Kind.SORRY))
        or one.tokens[0].kind == Kind.DIRECTION
        for one in others
    ):
        return False
    if own.has(Kind.INTENT):
        return True
    return own.joiner != Kind.BUT and not any(
        _calls_someone(clause, before, clause.sentence == own.sentence)
        for before, clause in zip([own, *clauses], clauses, strict=False)
        if clause is not own
    )


def _calls_someone(clause: Clause, before: Clause, is_beside_the_label: bool) -> bool:
    """Say whether a clause may turn a label into advice or a taunt, as "Cy" and "you fools" do."""
    if seat_called(clause) is not None:
        return not before.has(Kind.GREETING, Kind.SORRY) or before.sentence != clause.sentence
    if clause.tokens[0].kind in (Kind.GREETING, Kind.SORRY) or clause.kinds <= _POLITE:
        return False
    is_telling = clause.has(Kind.STATEMENT, Kind.PAST, Kind.INTENT) or clause.says("i", "we")
    return is_beside_the_label and (clause.says("you", "your") or not is_telling)


def _pattern(text: str) -> str:
    words = (_ECHOES.get(word, word) for word in re.findall(r"\w+", text))
    return r"\W+".join(words).replace(r"\W+and\W+", r"\W+(and\W+|n )?")


def _found(pattern: str, lines: Sequence[Line]) -> Iterator[tuple[list[Token], slice]]:
    """The first place in each of a few lines where whole tokens match a pattern."""
    compiled = re.compile(rf"(?:{pattern})\b", re.IGNORECASE)
    matches = ((found, tokens) for line, tokens in lines if (found := compiled.search(line)))
    for found, tokens in islice(matches, _MOST_LINES):
        start, end = found.span()
        inside = [at for at, t in enumerate(tokens) if t.start < end and t.end > start]
        if not inside or tokens[inside[0]].start < start:
            continue
        # "Stay where I am" says no more than "Stay".
        if tokens[inside[-1]].end <= end or tokens[inside[-1]].kind == Kind.STAY:
            is_taken = len(inside) == 1 and tokens[inside[0]].kind in (Kind.CHOICE, Kind.COURTESY)
            yield from [] if is_taken else [(tokens, slice(inside[0], inside[-1] + 1))]


def _as_one(tokens: Sequence[Token], kind: Kind, number: int, *, is_guess: bool = False) -> Token:
    return Token(kind, f"choice {number}", number, tokens[0].start, tokens[-1].end, is_guess)


def _kinds_to_a_break(tokens: Sequence[Token]) -> set[Kind]:
    return set(takewhile(lambda kind: kind not in _BREAKS, (token.kind for token in tokens)))


def _opens(tokens: Sequence[Token], at: int) -> bool:
    """Say whether a number opens its clause, unlike those in "charge 1" and "2 cards"."""
    if tokens[at].kind not in _NUMBERS or any(t.kind == Kind.NOUN for t in tokens[at + 1 : at + 2]):
        return False
    return _kinds_to_a_break(tokens[:at][::-1]) <= AROUND_A_LABEL

"""Finds a numbered choice that is named by its label, its sentence or a description."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from games.mail.parsing.context import Moves, SeatContext
from games.mail.parsing.grammar.clauses import LIGHT, MOVE_PARTS, Clause, Line
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.lexicon import Lexicon
from games.mail.parsing.grammar.steps import split_move
from games.mail.parsing.grammar.tokens import Token, tokens_of
from games.mail.parsing.typos import close_matches

_BREAKS = {Kind.COMMA, Kind.FULL_STOP, Kind.QUESTION_MARK, Kind.BUT, Kind.REASON, Kind.GREETING}
_AROUND = {*LIGHT, Kind.NOW, Kind.OK, Kind.YES, Kind.HEDGE, Kind.CORRECTION}
_POLITE = {Kind.COMMA, Kind.FULL_STOP, Kind.GREETING, Kind.COURTESY, Kind.PICK, Kind.OK}
_MOST_LINES = 2
_NUMBERS, _MOVES = (Kind.NUMBER, Kind.CHOICE), (Kind.ACTION, Kind.STAY)
_POINTING = re.compile(
    r"(?i)\b((the one|option|choice) (that|which|where|with|to|for)|the (\w+ ){1,3}(one|option))\b"
)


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
    for number, kind in sorted(labelled, key=lambda one: -len(one[1])):
        # "Attack" may also be short for "Attack and rope".
        alike = [other for other, longer in labelled if kind in longer]
        label = rf"\W?{_pattern(kind)}"
        for tokens, span in _found(rf"the {label}\W? one|{label}\W? (option|choice)", marked):
            tokens[span] = [_as_one(tokens[span], Kind.CHOICE, number, is_guess=len(alike) > 1)]
        inflected = re.sub(r"^(\w+?)e?\b", r"\1(e?|e?ing)", _pattern(kind))
        for tokens, span in _found(rf"(the )?{inflected}", marked):
            if _stands_alone(tokens, span):
                tokens[span] = _read_label(number, alike, tokens[span], marked, decision)
    return marked


def _stands_alone(tokens: list[Token], label: slice) -> bool:
    """Tell "Charge!" and "attack the whale" from the everyday word in "charge Bo"."""
    objects = set() if tokens[label.start].kind in _MOVES else {Kind.NOUN, Kind.SEAT}
    before = _kinds_to_a_break(tokens[: label.start][::-1]) - {*_NUMBERS}
    return before | (_kinds_to_a_break(tokens[label.stop :]) - objects) <= _AROUND


def _read_label(
    number: int, alike: list[int], label: list[Token], lines: Sequence[Line], decision: SeatContext
) -> list[Token]:
    """What a label comes to: the echo of a number, a choice, or the word of a move."""
    numbers = [(line, at) for _, line in lines for at in range(len(line)) if _opens(line, at)]
    if len(numbers) == 1 and (given := numbers[0][0][numbers[0][1]]).value in alike:
        numbers[0][0][numbers[0][1]] = replace(given, kind=Kind.CHOICE)
        return [_as_one(label, Kind.COURTESY, number)]
    others = {token.kind for _, line in lines for token in line if token not in label}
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
    is_ambiguous = len(moves) > 1 and (label[-1].kind in _MOVES or len(alike) > 1)
    # "So far so good" and "smashing" may name nothing.
    is_loose = any(t.kind not in _POLITE and t not in label for t in line) or "ing" in typed.lower()
    return [_as_one(label, Kind.CHOICE, number, is_guess=is_ambiguous or is_loose)]


def choices_described(
    clauses: Sequence[Clause], decision: SeatContext, lexicon: Lexicon
) -> list[Moves]:
    """The choices whose sentences have most in common with "the one that does 5 damage"."""
    tokens = [token for clause in clauses for token in clause.tokens]
    labels = [choice.kind.lower() for choice in decision.offered if len(choice.kind) > 4]
    said = _subjects(tokens)
    said |= {t.value[0] for t in tokens if t.kind in (Kind.ACTION, Kind.HINT) and not t.value[1:]}
    said |= {label for token in tokens[:20] for label in close_matches(token.words, labels)}
    shared = []
    for one in decision.offered:
        verbs = (split_move(move, decision)[0] for move in one.moves)
        words = {one.kind.lower(), *verbs, *_subjects(tokens_of(one.text, lexicon))}
        shared.append(len(said & words))
    best = [moves for moves, n in zip(decision.choices, shared, strict=False) if n == max(shared)]
    # Of those that fit alike, the one that does least else.
    return [min(best, key=len)] if len(best) < len(shared) else []


def points_at_a_choice(clause: Clause) -> bool:
    """Say whether a clause opens like "the one with the rope", unlike "throw the one with..."."""
    found = _POINTING.search(clause.line, clause.tokens[0].start)
    if not found or found.start() >= clause.tokens[-1].end or clause.has(Kind.CHOICE):
        return False
    return all(token.kind in _AROUND for token in clause.tokens if token.end <= found.start())


def _subjects(tokens: Sequence[Token]) -> set[str]:
    """The spaces, figures and rarer words that can tell one choice from another."""
    telling = (Kind.HINT, Kind.SPACE, Kind.STAY, Kind.DIRECTION, Kind.MANNER, Kind.UNKNOWN)
    figures = {t.words for t in tokens if t.words[0].isdecimal() and t.kind != Kind.NUMBER}
    return figures | {token.words for token in tokens if token.kind in telling}


def _pattern(text: str) -> str:
    return r"\W+".join(re.findall(r"\w+", text)).replace(r"\W+and\W+", r"\W+(and\W+|n )?")


def _found(pattern: str, lines: Sequence[Line]) -> Iterator[tuple[list[Token], slice]]:
    """The first place in each of a few lines where whole tokens match a pattern."""
    compiled = re.compile(rf"(?:{pattern})\b", re.IGNORECASE)
    matches = ((found, tokens) for line, tokens in lines if (found := compiled.search(line)))
    for found, tokens in islice(matches, _MOST_LINES):
        start, end = found.span()
        inside = [at for at, t in enumerate(tokens) if t.start < end and t.end > start]
        if inside and tokens[inside[0]].start >= start and tokens[inside[-1]].end <= end:
            is_taken = len(inside) == 1 and tokens[inside[0]].kind in (Kind.CHOICE, Kind.COURTESY)
            yield from [] if is_taken else [(tokens, slice(inside[0], inside[-1] + 1))]


def _as_one(tokens: Sequence[Token], kind: Kind, number: int, *, is_guess: bool = False) -> Token:
    return Token(kind, f"choice {number}", number, tokens[0].start, tokens[-1].end, is_guess)


def _kinds_to_a_break(tokens: Sequence[Token]) -> set[Kind]:
    return set(takewhile(lambda kind: kind not in _BREAKS, (token.kind for token in tokens)))


def _opens(tokens: Sequence[Token], at: int) -> bool:
    """Say whether a number opens its clause, as the 1 in "charge 1" does not."""
    return tokens[at].kind in _NUMBERS and _kinds_to_a_break(tokens[:at][::-1]) <= _AROUND

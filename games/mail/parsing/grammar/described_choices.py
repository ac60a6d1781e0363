"""Finds the numbered choice that a description fits, as "the one without the rope" does."""

import re
from collections.abc import Sequence
from itertools import takewhile

from games.engine.words.typos import close_matches
from games.mail.parsing.context import Moves, SeatContext
from games.mail.parsing.grammar.clauses import LIGHT, MOVE_PARTS, Clause
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.lexicon import Lexicon
from games.mail.parsing.grammar.steps import split_move
from games.mail.parsing.grammar.tokens import Token, tokens_of

_NEGATIONS = (Kind.NOT, Kind.NO, Kind.KEEP)
_WINNING = re.compile(r"\b(win(s|ning|ner)?|victory|ftw)$")
_POINTING = re.compile(
    r"(?i)\b((the one|option|choice) "
    r"(that|which|where|with|without|to|for)|the (\w+ ){1,3}(one|option))\b"
)
AROUND_A_LABEL = {*LIGHT, Kind.NOW, Kind.OK, Kind.YES, Kind.HEDGE, Kind.CORRECTION}


def choices_described(
    clauses: Sequence[Clause], decision: SeatContext, lexicon: Lexicon
) -> list[Moves]:
    """The choices whose sentences have most in common with "the one that does 5 damage"."""
    tokens, refused = wanted_and_refused(clauses)
    labels = [choice.kind.lower() for choice in decision.offered if len(choice.kind) > 4]
    said = _subjects(tokens)
    said |= {t.value[0] for t in tokens if t.kind in (Kind.ACTION, Kind.HINT) and not t.value[1:]}
    said |= {label for token in tokens[:20] for label in close_matches(token.words, labels)}
    said |= {*map(_bare, tokens)} & {*labels}
    unwanted = {verb for token in refused if token.kind == Kind.ACTION for verb in token.value}
    shared, ruled_out = {}, set[str]()
    for one in decision.offered:
        verbs = {split_move(move, decision)[0] for move in one.moves}
        words = {
            one.kind.lower(),
            *one.kind.lower().split()[:1],
            *verbs,
            *_subjects(tokens_of(one.text, lexicon)),
        }
        if verbs & unwanted:
            ruled_out.update(one.moves)
        else:
            shared[one.moves] = len(said & words)
    best = [moves for moves, count in shared.items() if count == max(shared.values())]
    if not 0 < len(best) < len(decision.offered):
        return []
    # Of those that fit alike, the nearest to what was ruled out, or the one that does least else.
    return [min(best, key=lambda moves: (-len(ruled_out.intersection(moves)), len(moves)))]


def narrowed_label(clauses: Sequence[Clause], decision: SeatContext) -> Clause | None:
    """The clause with the label in "attack, but no rope" or "the attack with the rope"."""
    labels = {choice.kind.lower() for choice in decision.offered}
    wanted, refused = wanted_and_refused(clauses)
    named = [token for token in wanted if token.kind in MOVE_PARTS or _bare(token) in labels]
    if not 0 < len(named) <= 2:
        return None
    label, *cards = named
    if label.kind in (Kind.ACTION, Kind.STAY) or _bare(label) not in labels:
        return None
    if cards:
        is_singled_out = label.kind == Kind.NOUN or any(t.words in ("just", "only") for t in wanted)
        is_narrowed = is_singled_out and cards[0].kind == Kind.ACTION
    else:
        is_narrowed = any(token.kind == Kind.ACTION for token in refused)
    return next(one for one in clauses if label in one.tokens) if is_narrowed else None


def _bare(token: Token) -> str:
    return token.words.removeprefix("the ")


def wanted_and_refused(clauses: Sequence[Clause]) -> tuple[list[Token], list[Token]]:
    """The tokens that come before a "not" or a "without" in their clause, and the rest."""
    wanted: list[Token] = []
    refused: list[Token] = []
    for clause in clauses:
        before = list(takewhile(lambda token: token.kind not in _NEGATIONS, clause.tokens))
        wanted += before
        refused += clause.tokens[len(before) :]
    return wanted, refused


def points_at_a_choice(clause: Clause) -> bool:
    """Say whether a clause opens like "the one with the rope", unlike "throw the one with..."."""
    found = _POINTING.search(clause.line, clause.tokens[0].start)
    if not found or found.start() >= clause.tokens[-1].end or clause.has(Kind.CHOICE):
        return False
    return all(
        token.kind in AROUND_A_LABEL for token in clause.tokens if token.end <= found.start()
    )


def _subjects(tokens: Sequence[Token]) -> set[str]:
    """The spaces, figures and rarer words that can tell one choice from another."""
    telling = (Kind.HINT, Kind.SPACE, Kind.STAY, Kind.DIRECTION, Kind.MANNER, Kind.UNKNOWN)
    figures = {t.words for t in tokens if t.words[0].isdecimal() and t.kind != Kind.NUMBER}
    winning = {"win" for token in tokens if _WINNING.search(token.words)}
    return figures | winning | {token.words for token in tokens if token.kind in telling}

"""Mends words that are all but a move: "harpon", "mvoe e5", "charge1"."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.refusals import UnreadableMove
from games.engine.words.typos import likely_meant
from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.clauses import MOVE_PARTS, Clause
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.lexicon import Lexicon
from games.mail.parsing.grammar.tokens import Token, tokens_of

# Bounds the time that a long mail takes.
_MOST_CLAUSES = 12


def mend_spelling(clauses: Sequence[Clause], decision: SeatContext, lexicon: Lexicon) -> None:
    """Mend clauses with few unknown words. Among many, "bath" is likely no misspelt "path"."""
    doubtful = [
        clause
        for clause in clauses
        if 0 < sum(token.kind == Kind.UNKNOWN for token in clause.tokens) <= 3
        and not clause.has(Kind.SMALL_TALK)
    ]
    for clause in doubtful[:_MOST_CLAUSES]:
        if move := _as_notation(clause, decision):
            start, end = clause.tokens[0].start, clause.tokens[-1].end
            clause.tokens = [replace(t, start=start, end=end) for t in tokens_of(move, lexicon)]
        elif not _is_a_signed_name(clause, clauses):
            mended = [_mended(token, lexicon) for token in clause.tokens]
            is_whole = all(token.kind != Kind.UNKNOWN for token in mended)
            is_talk = clause.has(Kind.STATEMENT, Kind.OTHERS, Kind.GREETING, Kind.QUESTION)
            is_long = any(token.is_guess and len(token.words) > 6 for token in mended)
            if (is_whole and not is_talk) or is_long or clause.kinds & MOVE_PARTS:
                clause.tokens = mended


def _as_notation(clause: Clause, decision: SeatContext) -> str | None:
    """The move, if the title's own notation reads the whole clause."""
    words = [token.words for token in clause.tokens if token.kind != Kind.COURTESY]
    if len(words) > 4:
        return None
    try:
        return decision.title.words.read_move(decision.position, " ".join(words)[:100])
    except UnreadableMove:
        return None


def _is_a_signed_name(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """A capitalised word alone on the last line, such as "Cath", is a name."""
    is_last_line = (
        clause is clauses[-1] and len(clauses) > 1 and clause.text == clause.line.rstrip(".")
    )
    if not (is_last_line and clause.text.istitle() and len(clause.tokens) == 1):
        return False
    follows_a_gap = clause.line_number > clauses[-2].line_number + 1
    return follows_a_gap or clauses[-2].tokens[-1].words in ("end", "stop")


def _mended(token: Token, lexicon: Lexicon) -> Token:
    if token.kind != Kind.UNKNOWN or not (close := likely_meant(token.words, lexicon.action_words)):
        return token
    return replace(
        token, kind=Kind.HINT, value=lexicon.phrases[close[0],].value, words=close[0], is_guess=True
    )

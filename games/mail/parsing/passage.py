"""Reads one passage of new text: its commands, its moves and its signature."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.engine.words.english import quoted
from games.mail.parsing import signatures
from games.mail.parsing.command_lines import is_a_slogan, take_commands
from games.mail.parsing.context import Reply, ReplyContext
from games.mail.parsing.grammar.clauses import AROUND_A_CHOICE, MOVE_PARTS, TALK, Line
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.lexicon import Lexicon
from games.mail.parsing.grammar.reading import read_moves
from games.mail.parsing.grammar.tokens import Token, tokens_of

MAX_COMMANDS = 10
# More new text than this is not read, and a move in it is only proposed.
MOST_WORDS, MOST_LINES = 400, 100
_LIST_MARK = re.compile(r"(?:[Ss]tep )?([0-9]{1,2})[.):] +(?=[^\W\d])")
_WORD_OR_MARK = re.compile(r"[^\W_]{1,20}|[^\w\s]")
_BULLET = re.compile(r"[-*\u2022] ")
# A numbered choice as we print it.
_OUR_CHOICE = re.compile(r'\[[0-9]+\] .*: ".*"$')
_INLINE_FOOTER = re.compile(r"(?i)(?<=\S) ?sent from my \w+( \w+)?\W*$")
_POLITE = {
    *(Kind.COURTESY, Kind.GREETING, Kind.COMMA, Kind.FULL_STOP, Kind.SEAT, Kind.YES, Kind.OK),
}
_AFTERTHOUGHTS = ("i", "forgot", "too", "as well", "also", "afterwards", "instead", "sorry")


def read_passage(lines: Sequence[str], context: ReplyContext, lexicon: Lexicon) -> Reply:
    """Read the lines that a player typed in one place."""
    found = Reply()
    body, doubt = _body_of(_without_list_marks(lines), context, lexicon, found)
    reply = read_moves(body, context.decision, lexicon) if context.decision else Reply()
    if doubt or found.problem:
        readings = [tuple(reply.moves)] if reply.moves else reply.readings
        problem = found.problem or reply.problem or (doubt if readings else "")
        reply = replace(reply, moves=[], readings=readings, problem=problem)
    if context.decision and not reply.is_about_a_move:
        # "Help" is a command, and may also be a choice's label.
        said = {name for name, _ in found.commands}
        for choice in context.decision.offered if said else ():
            if choice.kind.lower() in said:
                problem = f"{quoted(choice.kind)} is both a command and one of your choices."
                reply = Reply([], [choice.moves], problem, typed=[choice.kind])
    reply.typed, reply.commands = found.typed + reply.typed, found.commands
    reply.first_line = next((line for line, tokens in body if tokens), "")
    reply.has_more_text = bool(reply.problem) or any(
        {token.kind for token in tokens} - _POLITE and not signatures.is_sign_off(line)
        for line, tokens in body
        if line not in lines or reply.is_about_a_move or _hesitates(tokens)
    )
    if len(reply.commands) > MAX_COMMANDS:
        return Reply(problem=f"A mail can hold {MAX_COMMANDS} commands at most.")
    return reply


def _body_of(
    lines: Sequence[str], context: ReplyContext, lexicon: Lexicon, found: Reply
) -> tuple[list[Line], str]:
    """The lines that may hold moves, and any reason that they give to ask before playing.

    Commands go into `found`. Of a signature, only postscripts are read, and lines that are
    nothing but a move.
    """
    body: list[Line] = []
    doubt, words = "", 0
    is_signed = is_dashed = has_asked = has_chatted = False
    for number, line in enumerate(lines):
        words += len(_WORD_OR_MARK.findall(line))
        if words > MOST_WORDS or number > MOST_LINES:
            return body, doubt if is_signed else "That reply was too long for us to read it all."
        line = _INLINE_FOOTER.sub("", line)
        tokens = tokens_of(line, lexicon)
        kinds = {token.kind for token in tokens}
        names_a_move = bool(kinds & MOVE_PARTS) or kinds - _POLITE - AROUND_A_CHOICE == {
            Kind.NUMBER
        }
        is_a_move = names_a_move and not kinds & TALK
        if signatures.is_postscript(line):
            is_signed = is_dashed = has_chatted = False
            line = signatures.without_postscript_mark(line)
            tokens = tokens_of(line, lexicon)
        elif signatures.is_dashed_name(line) and not is_a_move:
            is_signed = is_dashed = True
        elif (
            signatures.is_footer(line)
            or (has_asked and is_a_slogan(line))
            or (not is_a_move and number and signatures.is_own_name(line, context.own_names))
        ):
            is_signed = True
        if is_signed:
            takes_back = bool(kinds & {Kind.CORRECTION, Kind.HESITATION}) and not kinds & TALK
            if (is_a_move or takes_back or _goes_on(tokens)) and not is_dashed:
                doubt = f"We were not sure whether {quoted(line)} is a part of your move."
                body.append((line, tokens))
            continue
        # Below a move and some talk, "Say it with flowers" is a signature's.
        may_command = not (has_asked and has_chatted) or line[:1].islower()
        rest = take_commands(line, context, lexicon, found) if may_command else line
        body.append((rest, tokens if rest == line else tokens_of(rest, lexicon)))
        if _OUR_CHOICE.match(line):
            doubt = "That line is one of ours, so it may only have been quoted."
        is_signed = has_asked and not names_a_move and signatures.is_sign_off(line)
        has_chatted = has_chatted or (
            has_asked and rest == line and bool(line) and not names_a_move
        )
        has_asked = has_asked or names_a_move or bool(found.commands)
    return body, doubt


def _hesitates(tokens: Sequence[Token]) -> bool:
    return any(t.kind in (Kind.HESITATION, Kind.CORRECTION, Kind.BUT) for t in tokens[:3])


def _goes_on(tokens: Sequence[Token]) -> bool:
    """Say whether a line below a name is an afterthought, such as "Oh, and end my turn"."""
    kinds = [token.kind for token in tokens if token.kind not in (Kind.COURTESY, Kind.COMMA)]
    if set(kinds[:1]) & {Kind.AND, Kind.THEN, Kind.CORRECTION, Kind.NO, Kind.INTENT}:
        return True
    is_personal = any(token.words in _AFTERTHOUGHTS for token in tokens)
    names_a_move = (MOVE_PARTS - {Kind.HINT}) & set(kinds) and Kind.PAST not in kinds
    return bool(names_a_move) and (is_personal or Kind.INTENT in kinds)


def _without_list_marks(lines: Sequence[str]) -> list[str]:
    """Write "then" in place of the marks of a list that counts from 1, which are no choices."""
    marks = [_LIST_MARK.match(line) for line in lines]
    numbers = [int(mark[1]) for mark in marks if mark]
    has_a_space = any(
        re.match(r"[^,.;]*\b[a-zA-Z][0-9]", mark.string[mark.end() :]) for mark in marks if mark
    )
    if numbers[:2] != [1, 2] and not (numbers == [1] and has_a_space):
        return [_BULLET.sub("", line, 1) if _BULLET.match(line) else line for line in lines]
    return [
        line if mark is None else "then " * (mark[1] != "1") + line[mark.end() :]
        for line, mark in zip(lines, marks, strict=True)
    ]

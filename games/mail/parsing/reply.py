"""Reads the moves and commands in a reply."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from operator import itemgetter

from games.mail.parsing import html_text, new_text
from games.mail.parsing.command_lines import opens_with_a_command
from games.mail.parsing.context import Reply, ReplyContext, Takes
from games.mail.parsing.grammar.clauses import MOVE_PARTS
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.lexicon import Lexicon
from games.mail.parsing.grammar.tokens import tokens_of
from games.mail.parsing.mime import HTML, PLAIN, Mail
from games.mail.parsing.passage import read_passage

_MOST_PASSAGES, _MOST_RUNS = 20, 3
_IN_TWO_PLACES = "There were moves both above and below the quoted text."
_OPENINGS = ([Kind.GREETING], [Kind.QUESTION], [Kind.STATEMENT], [Kind.SORRY], [Kind.COURTESY])
_IN_A_LIST = {*MOVE_PARTS, Kind.NUMBER, Kind.COMMA, Kind.FULL_STOP, Kind.THEN, Kind.AND}


def read_reply(mail: Mail, context: ReplyContext) -> Reply:
    """Read the plain part, and the HTML if that fails: some apps glue plain lines together."""
    texts = mail.texts(PLAIN)
    plain = _joined(texts)
    reply = read_text(plain, context, mail.site_names)
    if not (reply.is_empty or reply.problem) or (html := mail.texts(HTML)) == texts:
        return reply
    other = _joined(html)
    top, other_top = _first_line(plain), _first_line(other)
    is_glued = top != other_top and top.startswith(other_top)
    if is_glued or (reply.is_empty and (top != other_top or not reply.first_line)):
        second = read_text(other, context, mail.site_names)
        return reply if second.is_empty and reply.first_line else second
    return reply


def read_commands(mail: Mail, commands: Mapping[str, Takes]) -> Reply:
    """Read a reply to a mail that is about no match."""
    return read_reply(mail, ReplyContext(commands))


def read_text(body: str, context: ReplyContext, site_names: Collection[str] = ()) -> Reply:
    """Read what was newly typed: above the quote, or else within and below it."""
    lexicon = Lexicon(context)
    passages = new_text.passages(
        body,
        site_names,
        partial(_is_typed, context, lexicon),
        partial(_stands_alone, context, lexicon),
    )
    top = next(passages)
    below = [line for lines in islice(passages, _MOST_PASSAGES) for line in lines]
    reply = read_passage(top, context, lexicon)
    if not any(below):
        return reply
    if reply.is_empty:
        lower = read_passage(below, context, lexicon)
        return reply if lower.is_empty and reply.first_line else lower
    whole = read_passage([*top, "", *below], context, lexicon)
    if not reply.moves:
        return whole
    # What stands below the quote may go on with the turn, or may be a footer.
    readings = [tuple(whole.moves)] if whole.moves else whole.readings
    if readings in ([], [tuple(reply.moves)]):
        return reply
    return replace(whole, moves=[], readings=readings, problem=_IN_TWO_PLACES)


def _joined(texts: list[tuple[str, str]]) -> str:
    """The parts of a body as one text. A run of HTML parts is one page that was cut up."""
    runs = (
        (kind, "\n".join(text for _, text in run)) for kind, run in groupby(texts, itemgetter(0))
    )
    return "\n".join(
        html_text.text_of(text) if kind == HTML else text for kind, text in islice(runs, _MOST_RUNS)
    )


def _first_line(text: str) -> str:
    return " ".join(text.lstrip()[:500].partition("\n")[0].split())


def _is_typed(context: ReplyContext, lexicon: Lexicon, line: str) -> bool:
    """Say whether a line that looks like a header or a date opens with a move or a command."""
    kinds = (token.kind for token in tokens_of(line[:60], lexicon))
    first = next((kind for kind in kinds if kind not in (Kind.PICK, Kind.INTENT, Kind.COMMA)), None)
    return first in (Kind.ACTION, Kind.SPACE) or opens_with_a_command(line, context)


def _stands_alone(context: ReplyContext, lexicon: Lexicon, before: str, line: str) -> bool:
    """Say whether a line below a long one was typed there, and is not its wrapped tail."""
    kinds = [token.kind for token in tokens_of(line[:80], lexicon)]
    is_a_list = set(kinds) <= _IN_A_LIST and (" " in line or line.isdecimal())
    if opens_with_a_command(before, context):
        return is_a_list
    if opens_with_a_command(line, context) or (line[0].isupper() and kinds[:1] in _OPENINGS):
        return True
    return is_a_list and not any(token.kind in MOVE_PARTS for token in tokens_of(before, lexicon))

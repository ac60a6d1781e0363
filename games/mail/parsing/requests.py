"""Reads what a fresh mail asks for: `matches`, `help`, or `new GAME with ...`."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from games.engine.contract.bots import LEVELS, read_level
from games.engine.words.english import slug
from games.mail.parsing import html_text, new_text, signatures
from games.mail.parsing.mime import HTML, PLAIN, Mail
from games.titles import TITLES

# Stands for the writer among the seats. No name can hold its brackets.
WRITER = "(me)"
_MOST_LINES, _LONGEST_LINE, _MOST_SENTENCES, _MOST_TITLE_WORDS = 6, 1000, 4, 5

_FLAGS = re.IGNORECASE
_SUBJECT_MARKS = re.compile(r"^((re|fwd?|aw) ?: ?)+", _FLAGS)
_OPENING = re.compile(
    r"^\W*((hi|hello|hey|dear)( spyhop| there)?\b\W*)?(please\W+)?"
    r"((can|could|may) (i|we|you)|(i|we)(.d| would)? (like|love|want)( to)?|let.?s)?"
    r"\W*(please\W+)?",
    _FLAGS,
)
_CLOSING = re.compile(
    r"([\s,.!?]{1,5}(please|pls|thanks|thank you|cheers)){0,3}[\s,!?]{0,9}$", _FLAGS
)
_SENTENCE_END = re.compile(r"(?<=\w\w\w[.!?])(?<!\bmrs\.|\brev\.)(?<!\bprof\.) +", _FLAGS)
_MATCHES = re.compile(
    r"((show|list|send|see|have|what are)( me)? )?(all )?(my |the )?(matches|games)\W*", _FLAGS
)
_HELP = re.compile(r"((send|have|get|i need) )?(some )?help( me)?\W*", _FLAGS)
_BOARD = re.compile(r"board ([\w-]+)\W*|(?:number |#)?([0-9]{1,2})\W*", _FLAGS)
_NEW = re.compile(
    r"(?P<verb>(start|play|create|set up|make|have|begin)\W+)?(an? )?(?P<new>new\b\W*)?"
    r"((game|match)\b( of\b)?\W*)?(?P<game>.*?)( (game|match))?"
    r"(\W{0,5}\b(with|against|vs|versus)\b[.:]?(?P<players>.*))?",
    _FLAGS,
)
_VARIANT_IDS = "|".join(
    sorted({one.id for title in TITLES.values() for one in title.built_in_variants})
)
# A variant's name alone could be a player's, so among the players it needs more than that.
_VARIANT = re.compile(rf"\b({_VARIANT_IDS})\b", _FLAGS)
_MARKED_VARIANT = re.compile(
    rf"(?:\b(?:using|under|with|on|in|by|and) )?(?:\bthe )?"
    rf"(?:\(({_VARIANT_IDS})(?: rules| variant)?\)|\b({_VARIANT_IDS}) (?:rules|variant)\b"
    rf"|\bvariant:? ({_VARIANT_IDS})\b)",
    _FLAGS,
)
_GOES_ON = re.compile(r"(,|&|\band|\bwith:?|\bagainst:?)$", _FLAGS)
_CONTINUES = re.compile(r"(with|against|vs|and)\b|[-*\u2022] ", _FLAGS)
_QUOTED_NAME = re.compile(r'"[^"]*" ?(?=<)')
_AND = re.compile(r"(?:^|\s)(?:and|&|\+|plus)(?:\s|$)", _FLAGS)
_COUNTS = {"a": 1, "an": 1, "the": 1, "another": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_BOTS = re.compile(
    rf"(?:(?P<count>{'|'.join(_COUNTS)}|[1-9]) )?(?:(?P<level>\w+) )?"
    r"(?P<noun>(?:bot|robot|computer)s?)(?: ?[:(] ?(?P<named>\w+)\)?)?"
)


@dataclass(frozen=True)
class Request:
    """What a mail asks for. `subject` is a game, or a match's id or number, as it was typed."""

    command: Literal["matches", "help", "new", "board"]
    subject: str = ""
    # For "new", the list of the other players.
    players: str = ""
    # For "new", the id of a built-in variant, if one is named.
    variant: str = ""

    @property
    def names_a_game(self) -> bool:
        return self.command == "new" and slug(self.subject) in TITLES


def read_request(mail: Mail, *, reads_subject: bool) -> Request | None:
    """Find the request in a mail's subject or first lines. One that names a game comes first."""
    subject = _SUBJECT_MARKS.sub("", mail.words("Subject")[:_LONGEST_LINE])
    subject = unicodedata.normalize("NFKC", subject) if reads_subject else ""
    body = _typed_lines(mail)
    found = [one for line in _joined([subject, *body]) for one in _requests_in(line)]
    if body and (whole := _request_of(f"{subject} {body[0]}")) and whole.names_a_game:
        # "New game" as the subject, and "White Whale with Ben" below it.
        found.append(whole)
    with_games = [one for one in found if one.names_a_game]
    return next(iter([one for one in with_games if one.players] or with_games or found), None)


def read_players(text: str, is_name: Callable[[str], bool], usual_level: str) -> list[str]:
    """Turn "Ben, a@b.org and two bots" into seats as REST takes them. Raises `BadInput`.

    `is_name` says whether a player has a name, since a name may hold "and" or end with a dot.
    """
    seats: list[str] = []
    for piece in map(str.strip, re.split(r"[,;]", _QUOTED_NAME.sub("", text))):
        for item in [piece] if is_name(piece) else map(str.strip, _AND.split(piece)):
            bare = item.strip(" .!?\"'\u201c\u201d")
            name = item if is_name(item) else bare
            seats += _seats_in(bare, name, is_name, usual_level) if bare else []
    return seats


def _seats_in(bare: str, name: str, is_name: Callable[[str], bool], usual_level: str) -> list[str]:
    words = bare.casefold()
    if words in ("me", "myself"):
        return [WRITER]
    if is_name(name):
        return [name]
    if bots := _BOTS.fullmatch(words):
        count = bots["count"] or "1"
        level = read_level(bots["named"] or bots["level"] or usual_level)
        return [f"bot:{level}"] * (_COUNTS.get(count) or int(count))
    if (level := re.sub(r"^an? ", "", words)) in LEVELS:
        return [f"bot:{level}"]
    return [name]


def _typed_lines(mail: Mail) -> list[str]:
    """The first lines above any quote or signature."""
    texts = mail.texts(PLAIN)[:2]
    text = "\n".join(html_text.text_of(one) if kind == HTML else one for kind, one in texts)
    # A line with an address in it is more likely a list of players than the head of a quote.
    top = next(
        new_text.passages(text, mail.site_names, lambda line: "wrote" not in line, _stands_alone)
    )
    lines: list[str] = []
    for line in filter(None, top):
        if signatures.is_footer(line) or (lines and signatures.is_sign_off(line)):
            break
        lines.append(line[:_LONGEST_LINE])
    return lines[:_MOST_LINES]


def _stands_alone(before: str, line: str) -> bool:
    return signatures.is_sign_off(line) or signatures.is_footer(line)


def _joined(lines: list[str]) -> list[str]:
    """Join a list of players that runs over several lines."""
    joined: list[str] = []
    for line in filter(None, lines):
        is_a_list = joined and (last := _request_of(joined[-1])) and last.command == "new"
        if is_a_list and (_GOES_ON.search(joined[-1]) or _CONTINUES.match(line)):
            joined[-1] += " " + re.sub(r"^[-*\u2022] ", ", ", line)
        else:
            joined.append(line)
    return joined


def _requests_in(line: str) -> list[Request]:
    sentences = _SENTENCE_END.split(line[:_LONGEST_LINE])[:_MOST_SENTENCES]
    return [request for one in sentences if (request := _request_of(one))]


def _request_of(sentence: str) -> Request | None:
    text = _CLOSING.sub("", _OPENING.sub("", sentence[:_LONGEST_LINE]))
    if _MATCHES.fullmatch(text):
        return Request("matches")
    if _HELP.fullmatch(text):
        return Request("help")
    if board := _BOARD.fullmatch(text):
        return Request("board", board[1] or board[2])
    text, variant = _without_variant(text)
    if (new := _NEW.fullmatch(text)) and (new["new"] or new["verb"]):
        game, others = _split_game(new["game"].strip(" .,\"'"))
        players = ", ".join(filter(None, (others, new["players"]))).strip()
        request = Request("new", game, players, variant)
        return request if new["new"] or request.names_a_game else None
    return None


def _without_variant(text: str) -> tuple[str, str]:
    """Take a variant out of a request: "new standard White Whale", or "..., standard rules"."""
    found = _MARKED_VARIANT.search(text)
    if not found and (new := _NEW.fullmatch(text)):
        if new["players"]:
            found = _VARIANT.search(text, 0, new.start("players"))
        else:
            found = _VARIANT.match(text, new.start("game"))
    if not found:
        return text, ""
    rest = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())
    return rest, found[found.lastindex or 0].lower()


def _split_game(text: str) -> tuple[str, str]:
    """Part a game from the players that follow it with no "with", as in "Free Willy: Ben"."""
    words = text.split()
    for count in range(1, min(len(words), _MOST_TITLE_WORDS + 1)):
        if slug(game := " ".join(words[:count]).rstrip(":,")) in TITLES:
            return game, " ".join(words[count:])
    return text, ""

"""Takes the commands, such as "say" and "away 7", out of a line."""

import re
from collections.abc import Iterator

from games.engine.words.english import quoted, typed_words
from games.engine.words.typos import close_matches
from games.mail.parsing.context import Reply, ReplyContext, Takes
from games.mail.parsing.everyday_commands import everyday_command
from games.mail.parsing.grammar.clauses import MOVE_PARTS
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.lexicon import Lexicon
from games.mail.parsing.grammar.tokens import tokens_of

_SEPARATOR = re.compile(r"[,;]|[.!?]+(?=\s|$)|\s(?:and )?then\s|\sand\s", re.IGNORECASE)
_COURTESY = re.compile(r"(^| )(please|thanks|thank you|cheers|x+)$|^(love|from)( \w+){0,2}$")
_INTENT = re.compile(
    r"^(yes )?(please )?(i( will|.ll| want to|( would|.d) (like|love) to)? )?(?=(join|resign)$)"
)
_OWN_WORD = re.compile(r"(?i)^\W*(time ?zone|[a-z]+)[:,]? *")
# What signatures and adverts begin with: "Team Leader", "Say hello to our winter offers!".
_NO_TALK = re.compile(
    r"Say (?i:(hello|hi|goodbye|yes|no|thanks) (to|with)\b|it with\b|.*\b(our|www|https?)\b)"
    r"|Team (?i:lead|manager|member|assistant|captain|coach|coordinator|supervisor|admin|building)"
    r"|Team ([A-Z][\w.]*[ ,]*|(of|at|for|and|[&|/-]) )+$|TEAM [A-Z ,&|]+$"
)
# These change nothing, so they may be asked as questions.
_ASKABLE = ("help", "board", "rules")
# "Away from the boats", "ahead to e5", "help Cy".
_ALSO_SAID_OF_MOVES = ("away", "ahead", "help")
_NEEDING_WORDS = ("away", "ahead", "quiet", "notices", "receipts")
# Words that are close to "rematch" or "receipts".
_NOT_MISSPELT = ("match", "watch", "rewatch", "recipes", "receives")
_MOST_ITEMS, _MOST_WORDS = 60, 2


def take_commands(line: str, context: ReplyContext, lexicon: Lexicon, reply: Reply) -> str:
    """Add a line's commands to a reply, and return the rest of the line."""
    rest: list[str] = []
    is_in_chatter = False
    for start, item, separator in _items(line):
        meant_as = everyday_command(item, line, is_question="?" in separator)
        if meant_as and meant_as[0] in context.commands:
            reply.commands.append(meant_as)
            continue
        name, words = _split(item)
        takes = context.commands.get(name)
        # In the middle of talk, as in "nice and quiet", such a word is no command.
        if is_in_chatter or (rest and not words and name in _NEEDING_WORDS):
            takes = None
        if takes == Takes.TEXT and not is_a_slogan(line[start:].strip()):
            reply.commands.append((name, _OWN_WORD.sub("", line[start:])))
            return "".join(rest)
        if takes and _can_follow(name, words, context, lexicon):
            if "?" in separator and name not in _ASKABLE:
                reply.typed.append(f"{item.strip()}?")
                reply.problem = 'That is a question. To do it, write it with no "?".'
            else:
                said = _COURTESY.sub("", _OWN_WORD.sub("", item.strip())) if words else ""
                reply.commands.append((name, said))
            continue
        if name == "ahead" and takes:
            item = _OWN_WORD.sub("", item)
        elif not rest and (meant := _misspelt(name, words, context, lexicon)):
            reply.typed.append(item.strip())
            reply.problem = f'{quoted(item)} is not a command. Did you mean "{meant}"?'
        rest.append(item + separator)
        is_in_chatter = is_in_chatter or (len(words) > 1 and not _names_a_move(item, lexicon))
    return "".join(rest)


def is_a_slogan(line: str) -> bool:
    """Say whether a line only looks like talk, as "Team Leader" does."""
    return bool(_NO_TALK.match(line[:200]))


def opens_with_a_command(line: str, context: ReplyContext) -> bool:
    return _split(_SEPARATOR.split(line, maxsplit=1)[0])[0] in context.commands


def _items(line: str) -> Iterator[tuple[int, str, str]]:
    """Each item of a line, with where it starts and the separator after it."""
    start = 0
    for separator in [*list(_SEPARATOR.finditer(line))[:_MOST_ITEMS], None]:
        yield (
            start,
            line[start : separator.start() if separator else None],
            separator[0] if separator else "",
        )
        start = separator.end() if separator else start


def _split(item: str) -> tuple[str, list[str]]:
    """An item's first word and the others, without smileys or a closing "please"."""
    words = [word for word in typed_words(item[:200].replace(": ", " ")) if re.search(r"\w", word)]
    text = _INTENT.sub("", _COURTESY.sub("", " ".join(words)))
    name, *rest = text.replace("time zone", "timezone").split() or [""]
    return re.sub(r"\W+$", "", name), rest


def _can_follow(name: str, words: list[str], context: ReplyContext, lexicon: Lexicon) -> bool:
    """Say whether these words make a command, and not a move or a sentence that begins alike."""
    if context.commands[name] != Takes.WORDS or name == "timezone" or words[:1] == ["as"]:
        return context.commands[name] == Takes.WORDS or not (
            words or context.commands[name] == Takes.TEXT
        )
    orders = context.decision.title.rules.orders if context.decision else {}
    if name in orders:
        # "Dodge auto" is a standing order, and "dodge it" is a move.
        choice, choices = "-".join(words), orders[name].choices
        return choice in choices or (len(choice) > 3 and bool(close_matches(choice, choices)))
    kinds = {token.kind for token in tokens_of(" ".join(words), lexicon)}
    if name in _ALSO_SAID_OF_MOVES and kinds & {*MOVE_PARTS, Kind.FROM, Kind.SEAT, Kind.PICK}:
        return False
    has_figures = any(word[0].isdigit() for word in words[:3])
    return len(words) <= _MOST_WORDS or has_figures or words[0] in ("me", "the", "this", "i")


def _names_a_move(text: str, lexicon: Lexicon) -> bool:
    return any(t.kind in (*MOVE_PARTS, Kind.NUMBER) for t in tokens_of(text[:200], lexicon))


def _misspelt(name: str, words: list[str], context: ReplyContext, lexicon: Lexicon) -> str | None:
    """The command that an unknown word is one slip away from."""
    if (name,) in lexicon.phrases or name in (*context.commands, *_NOT_MISSPELT) or len(name) > 16:
        return None
    for command in close_matches(name, context.commands):
        # Short words have many neighbours ("May", "On"), so only swapped letters count.
        is_alike = len(command) > 5 or (len(name) > 2 and sorted(command) == sorted(name))
        if is_alike and (len(words) <= 1 or context.commands[command] == Takes.TEXT):
            return command
    return None

"""Reading the moves and commands in a reply."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from games.engine.refusals import UnreadableMove
from games.engine.words import quoted, typed_words
from games.mail.reading import html_text, new_text, typos
from games.mail.reading.mime import Mail

MAX_MOVES, MAX_COMMANDS = 50, 10
_MOST_GREETING_LINES, _MOST_PASSAGES = 10, 20

# What may follow a command's word: nothing, a few words, or the rest of the line.
Takes = Literal["nothing", "words", "text"]

_SEPARATOR = re.compile(r"\s*(?:[,;]|[.!?]+(?=\s|$)|\s(?:and )?then\s|\sand\s)\s*", re.IGNORECASE)
_NUMBER = re.compile(r"(?:choice|number|option)? ?[#\[(]?([0-9]{1,3})[\])]?")
_COURTESY = re.compile(r"(^| )(please|thanks|thank you|cheers|x+)$|^(love|from)( \w+){0,2}$")
_SPACE = re.compile(r"[a-z][0-9]{1,2}")
_AHEAD = re.compile(r"ahead\b:? *", re.IGNORECASE)


@dataclass(frozen=True)
class Vocabulary:
    """What a reply to one mail can say. `read_move` raises `UnreadableMove`."""

    verbs: Sequence[str]
    read_move: Callable[[str], str]
    choices: Sequence[str]
    commands: Mapping[str, Takes]
    # The writer's own names, which sign a mail and are no misspelt move.
    names: Sequence[str] = ()


@dataclass
class Reply:
    """What was asked for. With a `problem`, no move may be played."""

    moves: list[str] = field(default_factory=list)
    commands: list[tuple[str, str]] = field(default_factory=list)
    problem: str = ""
    # The moves as they were typed, and any lines above them.
    typed: list[str] = field(default_factory=list)
    greeting: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.typed or self.commands)


def read_reply(mail: Mail, vocabulary: Vocabulary) -> Reply:
    """Read the plain part, and the HTML if that fails: some clients glue plain lines together."""
    plain = read_text(mail.body("text/plain"), vocabulary)
    if (plain.is_empty or plain.problem) and (html := mail.body("text/html")):
        other = read_text(html_text.text_of(html), vocabulary)
        if plain.is_empty or not (other.is_empty or other.problem):
            return plain if other.is_empty and plain.greeting else other
    return plain


def read_text(body: str, vocabulary: Vocabulary) -> Reply:
    """Read the first stretch of new text that asks for anything."""
    stretches = new_text.passages(body, lambda line: _Reader(vocabulary).opens_item(line))
    replies = []
    for _, lines in zip(range(_MOST_PASSAGES), stretches, strict=False):
        replies.append(_Reader(vocabulary).read(lines))
        if not replies[-1].is_empty:
            return replies[-1]
    return next((reply for reply in replies if reply.greeting), replies[0])


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.words, self.reply = vocabulary, Reply()
        self.follows_a_gap = False

    def read(self, lines: Sequence[str]) -> Reply:
        reply = self.reply
        for before, line in zip(["", *lines], lines, strict=False):
            self.follows_a_gap = not before
            if line and not self._read_line(line):
                if not reply.is_empty or len(reply.greeting) == _MOST_GREETING_LINES:
                    break
                reply.greeting.append(line)
        # "I go to e5" above "end" is no greeting: playing the rest alone would waste the turn.
        for line in reply.greeting if reply.moves else ():
            if any(_SPACE.fullmatch(word.strip(",.")) for word in typed_words(line)):
                self._refuse(self._why_not(line))
        if len(reply.typed) > MAX_MOVES or len(reply.commands) > MAX_COMMANDS:
            reply.typed, reply.commands = reply.typed[:MAX_MOVES], []
            reply.problem = (
                f"A mail can hold {MAX_MOVES} moves and {MAX_COMMANDS} commands at most."
            )
        return reply

    def opens_item(self, line: str) -> bool:
        """Say whether a line opens with a move or command in words. A number may be a date's."""
        first = next(_items(line), ("", "", ""))[0]
        return not first.isdecimal() and self._take(first, line)

    def _read_line(self, line: str) -> bool:
        """Take what a line asks for, and say whether the next may ask for more."""
        is_taken, separator = False, ""
        for number, (item, rest, following) in enumerate(_items(line)):
            moves_before = len(self.reply.typed)
            if self._take(item, rest):
                is_taken = True
                if self.words.commands.get(_first_word(item)) == "text":
                    break
            elif _COURTESY.fullmatch(" ".join(typed_words(item))) and is_taken:
                continue
            elif self._is_slip(item, is_whole_line=number == 0 and not following.startswith(",")):
                is_taken = True
            elif is_taken and separator in (",", ";") and moves_before:
                self._add_move(item)
            # A word or two of greeting may share the first line.
            elif number or not self.reply.is_empty or len(item.split()) > 2:
                return False
            separator = following
        return is_taken

    def _take(self, item: str, rest_of_line: str) -> bool:
        words = _COURTESY.sub("", " ".join(typed_words(item.replace(": ", " ")))).split()
        if not words:
            return False
        text, name = " ".join(words), words[0].rstrip(":")
        if name == "ahead" and self._is_move(_AHEAD.sub("", text)):
            text = _AHEAD.sub("", text)
        if self._is_move(text):
            self._add_move(text)
            return True
        text = text.replace("time zone", "timezone")
        name = text.split()[0].rstrip(":")
        takes = self.words.commands.get(name)
        if takes is None or (takes == "nothing" and words[1:]):
            return False
        source = rest_of_line if takes == "text" else item
        said = re.sub(r"(?i)^\W*(time ?zone|[a-z]+)[:,]? *", "", source)
        self.reply.commands.append((name, said if takes == "text" else _COURTESY.sub("", said)))
        return True

    def _is_move(self, text: str) -> bool:
        begins = any(f"{text} ".startswith(f"{verb} ") for verb in self.words.verbs)
        return begins or bool(_NUMBER.fullmatch(text)) or not self._why_not(text)

    def _add_move(self, text: str) -> None:
        choices = self.words.choices
        self.reply.typed.append(text)
        if not (number := _NUMBER.fullmatch(text)):
            if why := self._why_not(text):
                self._refuse(why)
            else:
                self.reply.moves.append(self.words.read_move(text))
        elif 1 <= int(number[1]) <= len(choices):
            self.reply.moves.append(choices[int(number[1]) - 1])
        else:
            offered = f"run from 1 to {len(choices)}" if choices else "were none"
            self._refuse(f"There is no choice {number[1]}: in that mail they {offered}.")

    def _is_slip(self, item: str, *, is_whole_line: bool) -> bool:
        """Refuse the list if an item is all but a move or command, and say whether it is."""
        word, *rest = typed_words(item) or [""]
        is_parting = self.follows_a_gap and not self.reply.is_empty and item.istitle()
        is_addressing = self.reply.is_empty and not is_whole_line and not rest and item.istitle()
        if word in self.words.names or (is_whole_line and is_parting and not rest) or is_addressing:
            return False
        verbs = {verb.split()[0] for verb in self.words.verbs}
        names_a_target = len(rest) <= 2 and any(letter.isdigit() for letter in "".join(rest))
        is_move = bool(_SPACE.fullmatch(word) and not rest) or any(
            names_a_target or not self._why_not(" ".join([verb, *rest]))
            for verb in typos.meant(word, verbs)
        )
        if is_move:
            self._add_move(item)
            return True
        for command in typos.meant(word, self.words.commands):
            # Short words have many neighbours ("May", "John"), so only swapped letters count.
            is_alike = len(command) > 4 or sorted(command) == sorted(word)
            if is_alike and (len(rest) <= 2 or self.words.commands[command] == "text"):
                self.reply.typed.append(item)
                self._refuse(f'{quoted(item)} is not a command. Did you mean "{command}"?')
                return True
        return False

    def _why_not(self, text: str) -> str:
        try:
            self.words.read_move(text[:100])
        except UnreadableMove as refusal:
            return refusal.detail
        return ""

    def _refuse(self, why: str) -> None:
        self.reply.problem = self.reply.problem or why


def _items(line: str) -> Iterator[tuple[str, str, str]]:
    """Each item of a line, with the line from there on and the separator after it."""
    start = 0
    for separator in [*_SEPARATOR.finditer(line), None][: MAX_MOVES + 1]:
        if item := line[start : separator.start() if separator else None]:
            yield item, line[start:], separator[0].strip() if separator else ""
        start = separator.end() if separator else start


def _first_word(item: str) -> str:
    return next(iter(typed_words(item)), "").rstrip(":")

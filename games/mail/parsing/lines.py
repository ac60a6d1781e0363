"""Reading lines of new text. Where two readings could be meant, nothing is played."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.engine.refusals import UnreadableMove
from games.engine.words.english import quoted, slug, typed_words
from games.mail.parsing import typos
from games.mail.parsing.vocabulary import Reply, Vocabulary

MAX_MOVES, MAX_COMMANDS = 50, 10
_MOST_GREETING_LINES, _MOST_LINES_BELOW = 10, 10

_SEPARATOR = re.compile(r"\s*(?:[,;]|[.!?]+(?=\s|$)|\s(?:and )?then\s|\sand\s)\s*", re.IGNORECASE)
_NUMBER = re.compile(r"(?:i (?:choose|pick) )?(?:choice|number|option)? ?[#\[(]?([0-9]{1,3})[\])]?")
_LIST_MARK = re.compile(r"[0-9]{1,2}[.)] +(?=[^\W\d])")
_COURTESY = re.compile(r"(^| )(please|thanks|thank you|cheers|x+)$|^(love|from)( \w+){0,2}$")
_INTENT = re.compile(
    r"^(yes )?(i( will|.ll| want to|( would|.d) (like|love) to)? )?(?=(join|resign)$)"
)
_SPACE = re.compile(r"[a-z][0-9]{1,2}")
_AHEAD = re.compile(r"ahead\b:? *", re.IGNORECASE)
# These change nothing, so they may be asked as questions.
_ASKABLE = ("help", "board", "rules")


class LineReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.words, self.reply = vocabulary, Reply()
        self.follows_a_gap = False

    def read(self, lines: Sequence[str]) -> Reply:
        reply = self.reply
        for number, line in enumerate(lines):
            self.follows_a_gap = number == 0 or not lines[number - 1]
            if line and not self._read_line(self._unlisted(line)):
                if not reply.is_empty:
                    below = lines[number : number + _MOST_LINES_BELOW]
                    is_more = any(
                        self._names_a_move(one) or slug(one) == self.words.closing for one in below
                    )
                    reply.unread = reply.unread or (line if is_more else "")
                    break
                if len(reply.greeting) >= _MOST_GREETING_LINES:
                    break
                reply.greeting.append(line)
        # "Fire the harpoon" above "end" is no greeting: playing the rest would waste the turn.
        for line in reply.greeting if reply.moves else ():
            if self._names_a_move(line) or self._names_a_choice(line):
                reply.typed.insert(0, line)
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

    def _unlisted(self, line: str) -> str:
        """A line without its "1.", which is no choice when a move follows it."""
        mark = _LIST_MARK.match(line)
        rest = line[mark.end() :] if mark else ""
        return rest if rest and not LineReader(self.words).read([rest]).is_empty else line

    def _read_line(self, line: str) -> bool:
        """Take what a line asks for, and say whether the next may ask for more."""
        reply, is_taken, separator, opening = self.reply, False, "", ""
        for number, (item, rest, following) in enumerate(_items(line)):
            word, is_open = _first_word(item), reply.moves[-1:] not in ([], [self.words.closing])
            is_talk = self.words.commands.get(word) == "text"
            if "?" in following and not is_talk and word not in _ASKABLE:
                if LineReader(self.words)._take(item, rest):
                    reply.typed.append(f"{item}?")
                    self._refuse('That is a question. To do it, write it with no "?".')
                    return False
            # "Dec. 5" and "Flat 2, 14" are no choices.
            elif opening and not is_taken and _NUMBER.fullmatch(item):
                return False
            elif self._take(item, rest) or self._completes_the_last(item):
                is_taken = True
                reply.greeting += [opening] if opening else []
                if is_talk:
                    break
                separator, opening = following, ""
                continue
            if is_taken and not _plain_words(item):
                continue
            if self._is_slip(item, is_whole_line=number == 0 and not following.startswith(",")):
                is_taken = True
            elif is_taken and separator in (",", ";") and is_open:
                self._add_move(item)
            # A word or two of greeting may share the first line.
            elif number or not reply.is_empty or len(item.split()) > 2:
                reply.unread = rest if is_taken else ""
                return False
            else:
                opening = item
            separator = following
        return is_taken

    def _take(self, item: str, rest_of_line: str) -> bool:
        if not (words := _plain_words(item.replace(": ", " "))):
            return False
        text = _INTENT.sub("", " ".join(words))
        if words[0].rstrip(":") == "ahead" and self._is_move(_AHEAD.sub("", text)):
            text = _AHEAD.sub("", text)
        if self._is_move(text):
            self._add_move(text)
            return True
        name, *more = text.replace("time zone", "timezone").split()
        takes = self.words.commands.get(name := name.rstrip(":"))
        if takes is None or (takes == "nothing" and more):
            return False
        source = rest_of_line if takes == "text" else item if more else ""
        said = re.sub(r"(?i)^\W*(time ?zone|[a-z]+)[:,]? *", "", source)
        self.reply.commands.append((name, said if takes == "text" else _COURTESY.sub("", said)))
        return True

    def _completes_the_last(self, item: str) -> bool:
        """Read "Path. Stop" as one move: a phone turns two spaces into a full stop."""
        reply = self.reply
        whole = " ".join([*reply.moves[-1:], *_plain_words(item)])
        if not (reply.moves and _plain_words(item)) or self._why_not(whole):
            return False
        reply.typed[-1], reply.moves[-1] = whole, self.words.read_move(whole)
        return True

    def _names_a_move(self, line: str) -> bool:
        """It holds a space, or a word or two that are a move. "Good move" and "the end" do not."""
        words = [word.strip(",.!?") for word in typed_words(line[:300])]
        runs = [*words, *map(" ".join, pairwise(words))]
        opening = {verb.split()[0] for verb in self.words.verbs} - {self.words.closing}
        is_move = (run.partition(" ")[0] in opening and not self._why_not(run) for run in runs)
        return any(map(_SPACE.fullmatch, words)) or any(is_move)

    def _names_a_choice(self, line: str) -> bool:
        numbers = map(int, re.findall(r"\b[0-9]{1,2}\b", line))
        is_only_closing = self.reply.moves == [self.words.closing]
        return is_only_closing and any(1 <= n <= len(self.words.choices) for n in numbers)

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
        is_done = self.reply.moves and self.words.closing in (None, self.reply.moves[-1])
        is_parting = (
            is_done or (self.follows_a_gap and not self.reply.is_empty)
        ) and item.istitle()
        is_addressing = self.reply.is_empty and not is_whole_line and not rest and item.istitle()
        if word in self.words.names or (is_whole_line and is_parting and not rest) or is_addressing:
            return False
        verbs = {verb.split()[0] for verb in self.words.verbs}
        names_a_target = len(rest) <= 2 and any(letter.isdigit() for letter in "".join(rest))
        is_move = bool(_SPACE.fullmatch(word) and not rest) or any(
            names_a_target or not self._why_not(" ".join([verb, *rest]))
            for verb in typos.close_matches(word, verbs)
        )
        if is_move:
            self._add_move(item)
            return True
        for command in typos.close_matches(word, self.words.commands):
            # Short words have many neighbours ("May", "On"), so only swapped letters count.
            is_alike = len(command) > 4 or (len(word) > 2 and sorted(command) == sorted(word))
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


def _plain_words(item: str) -> list[str]:
    """An item's words, without smileys or a closing "please"."""
    letters = (c for c in item if unicodedata.category(c) not in ("So", "Sk") and c != "\ufe0f")
    return _COURTESY.sub("", " ".join(typed_words("".join(letters)))).split()

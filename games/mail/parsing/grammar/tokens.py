"""Splits a line into tokens: phrases with their meanings, spaces, numbers and punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from games.mail.parsing.grammar.english import NUMBERS, ORDINALS, SHORT_FORMS, SOUND_ALIKES, Kind
from games.mail.parsing.grammar.lexicon import Lexicon, Meaning

_SMILEY = r"(?<!\w)(?:[:;=]-?[()dpo]|[<:]3)(?!\w)"
# A time, date, price, address or telephone number is one word, and so never a choice.
_PHONE = r"\+[0-9][0-9 ()-]{7,20}|\(?[0-9]{3,5}\)? [0-9][0-9 -]{2,12}"
_FIGURE = (
    _PHONE + r"|\w+://\S+|www\.\S+|[$£€]\d[\d.,]*|\d+(?:[:./-]\d+)+|\d+%|\b[\w.+-]{1,64}@[\w.-]+"
)
_WORD = re.compile(
    rf"{_SMILEY}|{_FIGURE}|[^\W_]+(?:'[^\W_]+)*|\.{{2,}}|-?>|(?<!\w)-+|-+(?!\w)|[^\w\s-]", re.I
)
_LOOK_ALIKES = str.maketrans("\u2018\u2019`\u00b4\u00d7\u2013\u2014\u2010\u2011", "''''x----")
_SPACE = re.compile(r"[a-z][0-9]{1,2}")
_SPELT_OUT = re.compile(r"(?i)\b(?:row|letter) ([a-q]),? (?:number|column|diagonal|space) ")
_LARGE = {word: n for n, word in enumerate(NUMBERS, start=1)} | {"thirty": 30, "forty": 40}
_LARGE_NUMBER = re.compile(rf"(?ai)\b(twenty|thirty|forty)(?:[ -]({'|'.join(NUMBERS[:9])}))?\b")
_MARKS = {
    **dict.fromkeys((",", ";", ":", "(", ")", "-", "--", "...", "="), Kind.COMMA),
    **dict.fromkeys((".", "!", "\u3002"), Kind.FULL_STOP),
    **dict.fromkeys(("->", ">", "\u2192"), Kind.THEN),
    **{"?": Kind.QUESTION_MARK, "/": Kind.OR},
    **dict.fromkeys("\u274c\U0001f6ab\U0001f44e\U0001f914", Kind.HESITATION),
}
_PAUSES = (Kind.COMMA, Kind.FULL_STOP, Kind.REASON, Kind.COURTESY)
_SIGNS = ("&", "+", "#", "\U0001f44d")
_ORDINALS = {word: n for n, words in enumerate(ORDINALS, start=1) for word in words.split("|")}
_BEFORE_A_SPACE = ("", "to", "on", "at", "move", "row", "swim", "start", "sprint", ",")


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    # In lower case, with short forms spelt out.
    words: str
    value: Any = None
    # Where it stands in its line.
    start: int = 0
    end: int = 0
    # We mended a spelling, so it may be proposed but not played.
    is_guess: bool = False
    is_plural: bool = False


def tokens_of(line: str, lexicon: Lexicon) -> list[Token]:
    """Read a line from left to right, taking the longest known phrase each time."""
    words, spans = _words_of(line)
    tokens: list[Token] = []
    at = 0
    while at < len(words):
        length, meaning = lexicon.longest_at(words, at) or (1, None)
        is_guess = False
        if length == 1 and (spoken := _spoken_in_two_words(words, at)):
            length, (meaning, is_guess) = 2, spoken
        if words[at : at + 2] == ["after", ","]:
            meaning = Meaning(Kind.THEN)
        text = " ".join(words[at : at + length])
        kind, value = meaning or (Kind.UNKNOWN, None)
        token = Token(kind, text, value, spans[at][0], spans[at + length - 1][1], is_guess)
        if kind in (Kind.ACTION, Kind.HINT) and text.endswith("s"):
            token = replace(token, is_plural=tuple(text[:-1].split()) in lexicon.phrases)
        tokens += [token] if meaning else _by_its_form(token, lexicon)
        at += length
    return _with_lone_ordinals(_with_requests(list(_by_their_neighbours(tokens))))


def _words_of(line: str) -> tuple[list[str], list[tuple[int, int]]]:
    words, spans = [], []
    # "D number 2" is a space. The padding keeps each word where it was in the line.
    plain = _SPELT_OUT.sub(
        lambda found: found[1].ljust(len(found[0])), line.translate(_LOOK_ALIKES)
    )
    plain = _LARGE_NUMBER.sub(_in_figures, plain)
    for found in _WORD.finditer(plain):
        word = "..." if found[0].startswith("..") else found[0].casefold()
        if word not in _MARKS and word not in _SIGNS and _is_decoration(word):
            continue
        bare = word.replace("'", "")
        for part in (SHORT_FORMS.get(word) or SHORT_FORMS.get(bare, bare)).split():
            words.append(part)
            spans.append(found.span())
    return words, spans


def _in_figures(number: re.Match[str]) -> str:
    return str(sum(_LARGE.get(word.lower(), 0) for word in number.groups(""))).ljust(len(number[0]))


def _is_decoration(word: str) -> bool:
    """Say whether this is a smiley, a quotation mark, a bullet or the like."""
    return bool(re.fullmatch(_SMILEY, word)) or (
        unicodedata.category(word[0])[0] not in "LN" and not word[-1].isalnum()
    )


def _spoken_in_two_words(words: list[str], at: int) -> tuple[Meaning, bool] | None:
    """Read "e 5" and "e five" as a space, and guess at "bee two" and "option to"."""
    if at + 1 == len(words):
        return None
    first, second = words[at : at + 2]
    before = words[at - 1] if at else ""
    is_exact = second.isdecimal() or second in NUMBERS
    number = (
        str(NUMBERS.index(second) + 1) if second in NUMBERS else SOUND_ALIKES.get(second, second)
    )
    if not (number.isascii() and number.isdecimal() and len(number) <= 2):
        return None
    if first in ("option", "number", "choice"):
        return Meaning(Kind.CHOICE, int(number)), not is_exact
    letter = SOUND_ALIKES.get(first, first)
    if not re.fullmatch("[a-q]", letter) or (not is_exact and first in ("a", "i")):
        return None
    is_a_word_too = first in ("a", "i", "n") or letter != first
    if is_a_word_too and before not in _BEFORE_A_SPACE:
        return None
    return Meaning(Kind.SPACE, letter + number), first in (
        "be",
        "see",
        "sea",
        "eye",
    ) or not is_exact


def _by_its_form(token: Token, lexicon: Lexicon) -> list[Token]:
    """Classify a word that is in no list."""
    word = token.words
    if word in _MARKS:
        return [replace(token, kind=_MARKS[word])]
    if _SPACE.fullmatch(word):
        return [replace(token, kind=Kind.SPACE, value=word)]
    if re.fullmatch("[0-9]{1,2}[a-k]", word):
        return [replace(token, kind=Kind.SPACE, value=word[-1] + word[:-1], is_guess=True)]
    if re.fullmatch("[0-9]{1,3}", word):
        return [replace(token, kind=Kind.NUMBER, value=int(word))]
    if re.search(r"(\w)\1\1", word):
        # "Smaaash" and "harpoooon".
        for short in (re.sub(r"(\w)\1{2,}", drawn, word) for drawn in (r"\1", r"\1\1")):
            if meaning := lexicon.phrases.get((short,)):
                return [replace(token, kind=meaning.kind, value=meaning.value, words=short)]
    ending = next((one for one in ("ing", "ed", "es", "s") if word.endswith(one)), "")
    stem = word.removesuffix(ending)
    past = [replace(token, kind=Kind.PAST)] if ending == "ed" and len(word) > 4 else []
    roots = (stem, f"{stem}e", stem[:-1] if stem[-2:-1] == stem[-1:] else "")
    for root in roots[: 1 if ending in ("", "s") else None]:
        kind, value = lexicon.phrases.get((root,), (Kind.UNKNOWN, None))
        if kind in (Kind.ACTION, Kind.HINT, Kind.STAY, Kind.DIRECTION, Kind.MANNER):
            is_plural = ending.endswith("s")
            return [*past, replace(token, kind=kind, value=value, words=root, is_plural=is_plural)]
        is_plural_noun = kind in (Kind.NOUN, Kind.SMALL_TALK) and ending == "s"
        if is_plural_noun or (kind in (Kind.FILLER, Kind.PICK) and ending == "ing"):
            return [replace(token, kind=kind)]
    return [*past, token]


def _by_their_neighbours(tokens: list[Token]) -> Iterator[Token]:
    """Classify the words that mean one thing alone and another in company."""
    seen: set[Kind] = set()
    for at, token in enumerate(tokens):
        words, kinds = zip(*((one.words, one.kind) for one in tokens[at : at + 3]), strict=True)
        is_after_a_number = seen & {Kind.NUMBER, Kind.CHOICE} and Kind.CORRECTION not in seen
        is_one = words[0] == "one" or (words[0] == "1" and tokens[at - 1].kind == Kind.AND)
        is_a_verb = token.kind == Kind.UNKNOWN and token.words.endswith("s")
        if is_a_verb and words[1:2] in (("me",), ("us",)) and seen & {Kind.NOUN, Kind.SEAT}:
            # "That whale frightens me".
            yield replace(token, kind=Kind.STATEMENT)
        elif is_one and kinds[1:] == (Kind.FILLER, Kind.SEAT) and Kind.ACTION in seen:
            # "First aid to Cy, and one for Di".
            yield replace(token, kind=Kind.COUNT)
        elif words[0].startswith("no ") and token.kind == Kind.CHOICE and is_after_a_number:
            # "1, no 2".
            yield replace(token, kind=Kind.CORRECTION, is_guess=True)
            yield token
        else:
            yield token
        seen.add(token.kind)


def _with_requests(tokens: list[Token]) -> list[Token]:
    """With a "please" at its end, "could I start on b2" is no question about the rules."""
    ending = [token.words for token in tokens[-2:]]
    if "please" in ending and len(tokens) < 12 and tokens[0].words in ("can i", "could i", "may i"):
        return [replace(tokens[0], kind=Kind.REQUEST), *tokens[1:]]
    return tokens


def _with_lone_ordinals(tokens: list[Token]) -> list[Token]:
    """Read "the second" and "2nd, please" as choices, but not "row first"."""
    quiet = (Kind.PICK, Kind.COURTESY, Kind.GREETING, Kind.INTENT, Kind.FULL_STOP, Kind.COMMA)
    others = [n for n, one in enumerate(tokens) if one.kind not in (*quiet, Kind.THEN, Kind.OK)]
    if not others or tokens[at := others[0]].words not in _ORDINALS:
        return tokens
    is_alone = len(others) == 1 and tokens[-1].kind != Kind.COMMA
    # "The second, it looks safest" may also be a date.
    is_set_off = at and tokens[at - 1].words == "the" and tokens[at + 1 :]
    if not (is_alone or (is_set_off and tokens[at + 1].kind in _PAUSES)):
        return tokens
    number = _ORDINALS[tokens[at].words]
    choice = replace(tokens[at], kind=Kind.CHOICE, value=number, is_guess=not is_alone)
    return [*tokens[:at], choice, *tokens[at + 1 :]]

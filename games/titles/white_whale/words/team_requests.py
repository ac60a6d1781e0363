"""Reads a line of the boats' talk, such as "red, don't rope it", as a request to a boat.

Every word must be known, so that talk between people steers no bot by accident.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from games.engine.words.english import typed_words
from games.engine.words.phrase_patterns import Phrase, expand
from games.engine.words.typos import likely_meant
from games.titles.white_whale.words.vocabulary import boat_names

Aim = Literal["rope", "harpoon", "attack", "stay-back", "close-in", "heal", "help", "follow"]


class Request(Struct, frozen=True, omit_defaults=True):
    """What a boat is asked to do. With no aim and no card to keep, it plays its own way."""

    aim: Aim | None = None
    # The boat to heal, help or follow. With none, it heals whichever is worst hurt.
    boat: int | None = None
    # The cards that it must not play.
    keeps: tuple[str, ...] = ()
    last_round: int = 0


_AIMS: dict[Aim | None, str] = {
    "rope": "rope, ropes, roping, rope harpoon, lasso, tether, tie (it|him|her|the whale) (up|)",
    "harpoon": "harpoon, harpoons, harpooning, spear, stab",
    "attack": "attack, attacking, hit, shoot, shooting, fire, throw, strike, kill, "
    "(get|finish) (it|him|her|the whale) (off|), go for (it|him|her|the whale)",
    "stay-back": "(stay|keep|get|go|move|row|fall|pull|hang|back|run) (back|away|off|clear), "
    "retreat, flee, run, (stay|play|play it) safe, keep (your|) distance, be careful",
    "close-in": "(get|go|move|row|) (close|closer|near|nearer), close in, chase, approach, "
    "(go after|follow) (it|him|her|the whale)",
    "heal": "heal, healing, first aid, firstaid, revive, patch (up|), fix, repair",
    "help": "help, helping, rescue, save, protect, cover",
    "follow": "follow, following, come (over|) (here|), (stay|stick) (with|near|close to), "
    "(come|get|row|move) (close to|closer to|next to|near)",
    None: "carry on, never mind, nevermind, cancel (that|), forget (it|that), as you were, "
    "do (what|whatever|as) you (want|like), play your own way, up to you",
}
_NOT = "dont, dnot, dotn, do not, not, no (more|), never, stop, quit"
_HOLD_FIRE = "(hold|cease) (your|) fire"
_THE_WRITER = "me, us, my (boat|crew)"
_FILLERS = (
    "it, him, her, whale, moby (dick|), the, a, an, your, that, to, at, on, from, with, and, then, "
    "but, now, again, yet, just, first, quick, quickly, please, pls, plz, thanks, thank you, ok, "
    "okay, hey, yes, go, lets, try, use, play, give, (can|could|will|would) you, you (should|), "
    "if you can, (this|next) turn, i need (some|), (throw|fire|shoot) (a|the|your), "
    "bot, bots, boats, everyone, everybody, all, both (of you|), guys, team"
)
_CARDS_OF: dict[Aim | None, tuple[str, ...]] = {
    "rope": ("rope",),
    "harpoon": ("harpoon",),
    "attack": ("harpoon", "rope"),
    "heal": ("first-aid",),
}
_OPPOSITES: dict[Aim | None, Aim] = {"stay-back": "close-in", "close-in": "stay-back"}
_ABOUT_A_BOAT = ("heal", "help", "follow")
_MOST_WORDS = 24


class _Word(NamedTuple):
    """A known phrase: an aim (A), a boat (B), "not" (N), "or" (O), a pause (,) or a filler."""

    kind: str
    aim: Aim | None = None
    boat: int | None = None


_KNOWN = {
    phrase: words
    for text, words in [
        (_FILLERS, []),
        (_NOT, [_Word("N")]),
        ("or, nor", [_Word("O")]),
        (_HOLD_FIRE, [_Word("N"), _Word("A", "attack")]),
        *((text, [_Word("A", aim)]) for aim, text in _AIMS.items()),
    ]
    for phrase in expand(text)
} | {(",",): [_Word(",")], ("no", ","): []}
_SPELLINGS = {word for phrase in _KNOWN for word in phrase}
_MENDED = [*(p[0] for text in _AIMS.values() for p in expand(text) if len(p) == 1), "stay", "back"]
_MENDED += ["whale", "boat", "please"]
# Who is asked, then what, as in "red and blue, don't rope or harpoon" or "heal boat 2".
_CLAUSE = re.compile(r",*(?P<asked>(?:B,*)*)(?P<what>NA(?:OA)*|A)(?P<named>B(?!N?A))?,*")


def read_request(text: str, writer: int, seat: int, names: Sequence[str]) -> Request | None:
    """What a line asks of one seat, or None if it asks nothing of it or is not understood."""
    words = _words_of(text, writer, names)
    clauses = _clauses_for(seat, words) if words else []
    if not clauses:
        return None
    aims, keeps = set[tuple[Aim, int | None]](), set[str]()
    for is_negated, aim, boat in clauses:
        if is_negated:
            keeps.update(_CARDS_OF.get(aim, ()))
            aim = _OPPOSITES.get(aim)
        if aim:
            aims.add((aim, boat or (writer if aim in ("help", "follow") else None)))
    if len(aims) > 1 and (throws := {aim for aim, _ in aims}) <= {"attack", "harpoon", "rope"}:
        named = throws - {"attack"}
        aims = {(named.pop() if len(named) == 1 else "attack", None)}
    aim, boat = next(iter(aims), (None, None))
    if len(aims) > 1 or (aim in _CARDS_OF and keeps.issuperset(_CARDS_OF[aim])):
        return None
    return Request(aim, boat, tuple(sorted(keeps)))


def _clauses_for(seat: int, words: list[_Word]) -> list[tuple[bool, Aim | None, int | None]]:
    """For each thing that is asked of a seat: whether it is negated, its aim, and its boat."""
    kinds, clauses, at = "".join(word.kind for word in words), [], 0
    asked: list[int | None] = []
    while at < len(kinds):
        if (clause := _CLAUSE.match(kinds, at)) is None:
            return []
        at = clause.end()
        what = [word for word in words[slice(*clause.span("what"))] if word.kind == "A"]
        asked = [word.boat for word in words[slice(*clause.span("asked"))] if word.boat] or asked
        boat = words[clause.start("named")].boat if clause["named"] else None
        if boat and what[-1].aim not in _ABOUT_A_BOAT:
            asked, boat = [boat], None
        if kinds[at:].rstrip(",") == "B":
            # "Heal me, red".
            asked, at = [words[at].boat], len(kinds)
        if not asked or seat in asked:
            clauses += [(clause["what"][0] == "N", word.aim, boat) for word in what]
    return clauses


def _words_of(text: str, writer: int, names: Sequence[str]) -> list[_Word] | None:
    """The line's known phrases, the longest first, or None if any word is unknown."""
    known = _boats(writer, names) | _KNOWN
    spellings = _SPELLINGS.union(*known)
    typed = _split(text)
    if len(typed) > _MOST_WORDS:
        return None
    left = [word if word in spellings else _mended(word) for word in typed]
    words: list[_Word] = []
    while left:
        length = next((n for n in range(len(left), 0, -1) if tuple(left[:n]) in known), 0)
        if not length:
            return None
        words += known[tuple(left[:length])]
        del left[:length]
    return words


def _boats(writer: int, names: Sequence[str]) -> dict[Phrase, list[_Word]]:
    seats = dict.fromkeys(expand(_THE_WRITER), writer)
    for seat in range(1, len(names)):
        seats[tuple(_split(names[seat]))] = seat
        seats |= dict.fromkeys(expand(f"{boat_names(seat)}, (bot|) {seat}"), seat)
    return {phrase: [_Word("B", boat=seat)] for phrase, seat in seats.items()}


def _split(text: str) -> list[str]:
    plain = re.sub(r"['`\u2018\u2019]", "", " ".join(typed_words(text)))
    return [word if word[0].isalnum() else "," for word in re.findall(r"\w+|[.,;:!?]+", plain)]


def _mended(word: str) -> str:
    # "Roped it!" tells of a move, and is no slip for "rope it".
    close = [] if word.endswith("ed") else likely_meant(word, _MENDED)
    swapped = [known for known in close if sorted(known) == sorted(word)]
    meant = swapped or close
    is_clear = len({tuple(_KNOWN.get((known,), ())) for known in meant}) == 1
    return meant[0] if is_clear else word

"""Reading moves as people type them."""

import re

from games.engine.refusals import UnreadableMove
from games.engine.words.english import closest, hint, listed, quoted, typed_words
from games.titles.white_whale.rules.cards import NAMES
from games.titles.white_whale.rules.hexes import spaces
from games.titles.white_whale.rules.position import Position

_AT_A_SPACE = ("start", "move", "sprint")
_AT_A_BOAT = ("charge", "dive", "first-aid")
_ALONE = ("harpoon", "rope", "keen-eye", "smash", "submerge", "brace", "end")
_VERBS = (*_AT_A_SPACE, *_AT_A_BOAT, *_ALONE, "discard")

_PHRASES = {
    r"^play ": "",
    r"\brope ?harpoon\b": "rope",
    r"\bkeen ?eye\b": "keen-eye",
    r"\bfirst ?aid(?=\b|\d)": "first-aid",
    r"^(swim|row)\b": "move",
    r"^end (my |your |the )?turn$": "end",
    r" (to|at|on|boat|seat)(?= )": "",
    r" ([a-z]) (?=\d+$)": r" \1",
    r"^(charge|dive|first-aid)(?=\d)|^(start|move|sprint)(?=[a-z]\d+$)": r"\g<0> ",
}


def read_move(position: Position, text: str) -> str:
    """Turn what someone typed into notation. Raises `UnreadableMove`."""
    words = " ".join(typed_words(text))
    for phrase, notation in _PHRASES.items():
        words = re.sub(phrase, notation, words)
    verb, _, target = words.partition(" ")
    if problem := _verb_problem(position, verb, target) or _target_problem(position, verb, target):
        raise UnreadableMove(f"{quoted(text)} is not a move. {problem}")
    return words


def _verb_problem(position: Position, verb: str, target: str) -> str | None:
    if verb in _VERBS:
        return None
    if verb in spaces(position.radius) and not target:
        going = "start" if position.phase == "start" else "move"
        return f'Did you mean "{going} {verb}"?'
    meant = closest(verb, _VERBS)
    second_word, _, rest = target.partition(" ")
    if second_word and (two_words := closest(f"{verb}-{second_word}", ["keen-eye", "first-aid"])):
        meant, target = two_words, rest
    if meant:
        fits = _target_problem(position, meant, target) is None
        move = f"{meant} {target}".strip() if fits else meant
        return f'Did you mean "{move}"?'
    return f"A move begins with {listed(_VERBS, 'or')}."


def _target_problem(position: Position, verb: str, target: str) -> str | None:
    board = spaces(position.radius)
    boats = [str(boat.seat) for boat in position.boats]
    if verb in _ALONE and target:
        return f'Did you mean "{verb}" alone?'
    if verb in _AT_A_BOAT and target not in boats:
        return f'Name boat {listed(boats, "or")}, as in "{verb} 1".'
    if verb in _AT_A_SPACE and target not in board:
        if swapped := [space for space in board if target == space[1:] + space[0]]:
            return f'Did you mean "{verb} {swapped[0]}"?'
        if row := [space for space in board if space[0] == target[:1] and target[1:].isdecimal()]:
            return f"Row {row[0][0]} runs from {row[0]} to {row[-1]}."
        return f'Name a space from {board[0]} to {board[-1]}, as in "{verb} {board[1]}".'
    if verb == "discard" and target not in NAMES:
        return f"Name a card to discard. {hint(target, NAMES)}"
    return None

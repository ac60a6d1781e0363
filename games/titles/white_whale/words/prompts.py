"""What a seat should do now. A prompt offers only moves that are legal."""

from games.engine.words.english import counted, listed
from games.titles.white_whale.rules.cards import NAMES
from games.titles.white_whale.rules.legality import legal
from games.titles.white_whale.rules.position import WHALE, Position
from games.titles.white_whale.words.previews.prospects import (
    attacks_after_a_swim,
    can_throw_within,
    keen_eye_gain,
    sprints_to_safety,
)

_THROWS = ("harpoon", "rope")
_LAST_HIT_POINT = "Attacking costs your last hit point."


def prompt(position: Position, seat: int) -> str:
    """Say what a seat can do now."""
    if position.attack:
        return f"A {NAMES[position.attack.card]} is coming! {_for_a_dodge(position, seat)}"
    if position.phase == "start":
        return "Pick a lit space to start on. The boats go first, so keep your distance."
    if position.turn != seat:
        return "You can play a Sprint even now."
    verbs = {move.partition(" ")[0] for move in legal(position, seat)}
    return _for_the_whale(position, verbs) if seat == WHALE else _for_a_boat(position, seat, verbs)


def _for_a_dodge(position: Position, seat: int) -> str:
    if sprints := sprints_to_safety(position, seat):
        return f"Play {counted(sprints, 'Sprint')} to get out of reach, or brace."
    if "sprint" in position.hands[seat]:
        return "You cannot Sprint far enough, so brace."
    return "You have no Sprint, so brace."


def _for_the_whale(position: Position, verbs: set[str]) -> str:
    if position.phase == "swim" and position.steps_left:
        return _for_a_swim(position)
    if position.phase == "swim":
        return "The ropes hold you still. Pick your own space."
    if _would_attacking_be_fatal(position):
        return f"{_LAST_HIT_POINT} You may end your turn."
    if cards := [name for card, name in NAMES.items() if card in verbs]:
        return f"Play {listed(cards, 'or')}, or end your turn."
    if "discard" in verbs:
        return "No card can be played. Discard to draw new ones, or end your turn."
    return "You have played all your cards. End your turn."


def _for_a_swim(position: Position) -> str:
    reach = f"up to {counted(position.steps_left, 'space')}, or pick your own"
    swim = f"Roped: swim {reach}." if position.ropes else f"Swim {reach} to stay."
    if _would_attacking_be_fatal(position):
        return f"{swim} {_LAST_HIT_POINT}"
    if any(attacks_after_a_swim(position).values()):
        return f"{swim} Then attack."
    return f"{swim} You tow each roped boat." if position.ropes else swim


def _would_attacking_be_fatal(position: Position) -> bool:
    return position.ropes > 0 and position.whale.hit_points == 1


def _for_a_boat(position: Position, seat: int, verbs: set[str]) -> str:
    steps = f"({counted(position.steps_left, 'step')} left)"
    if throws := [NAMES[card] for card in _THROWS if card in verbs]:
        return f"The Whale is in reach. Throw your {listed(throws, 'or')}."
    if any(can_throw_within(position, seat, card, position.steps_left) for card in _THROWS):
        return f"Row to a marked space to throw {steps}."
    with_sprints = position.steps_left + position.hands[seat].count("sprint")
    if any(can_throw_within(position, seat, card, with_sprints) for card in _THROWS):
        return f"{'Row and ' if position.steps_left else ''}Sprint to a marked space to throw."
    wasted = set() if keen_eye_gain(position, seat) else {"keen-eye"}
    cards = [name for card, name in NAMES.items() if card in verbs - wasted]
    if "end" not in verbs:
        crew = position.boat(seat).crew
        spare = len(position.hands[seat]) - crew
        rowing = "You may row. " if "move" in verbs else ""
        limit = f"A crew of {crew} keeps {counted(crew, 'card')}"
        return f"{rowing}{limit}, so {'play or ' if cards else ''}discard {spare}."
    play = "a card" if cards[1:] else "".join(cards)
    if "move" in verbs and cards:
        return f"Row to a lit space {steps}, play {play}, or end your turn."
    if "move" in verbs:
        return f"Row to a lit space {steps}, or end your turn."
    return f"Play {play}, or end your turn." if cards else "Nothing is in reach. End your turn."

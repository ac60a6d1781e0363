"""Prompts and gestures for a player."""

from games.engine.contract.guide import Gesture, Guide
from games.engine.words.english import counted
from games.titles.white_whale.art import board_art
from games.titles.white_whale.rules.cards import NAMES, PUSH, SMASH_REACH, throw_damage
from games.titles.white_whale.rules.hexes import distance, offset, pushed, within
from games.titles.white_whale.rules.position import WHALE, Position
from games.titles.white_whale.words.board_text import describe_board
from games.titles.white_whale.words.lessons import LESSONS
from games.titles.white_whale.words.previews import PREVIEWS
from games.titles.white_whale.words.vocabulary import vocabulary


def prompt(position: Position, seat: int) -> str:
    """Say what a seat can do now."""
    if position.attack:
        return f"A {NAMES[position.attack.card]} is coming! Sprint until out of reach, or brace."
    if position.phase == "start":
        return "Pick a lit space to start on. The boats go first, so keep your distance."
    if position.turn != seat:
        return "You can play a Sprint even now."
    if position.phase == "swim":
        return "Swim first: pick a lit space, or your own to stay. Then play cards."
    if seat == WHALE:
        return f"Pick up to {counted(position.plays_left, 'card')} to play, then end your turn."
    if (spare := len(position.hands[seat]) - position.boat(seat).crew) > 0:
        return f"Play or discard {counted(spare, 'card')} before you end your turn."
    if position.steps_left:
        steps = counted(position.steps_left, "step")
        return f"Row to a lit space ({steps} left) or pick a card. Throws go in straight lines."
    return "Pick a card to play, or end your turn."


def gesture(position: Position, seat: int, move: str) -> Gesture:
    """Say which card and space a legal move is made with, and what its button says."""
    verb, _, target = move.partition(" ")
    whale = position.whale.at
    match verb:
        case "start":
            return Gesture(space=target, trail=(target,))
        case "move":
            going = "Row to" if seat != WHALE else "Stay on" if target == whale else "Swim to"
            return Gesture(space=target, trail=(target,), label=f"{going} {target}")
        case "discard":
            return Gesture(card=target, is_discard=True, label=f"Discard {NAMES[target]}")
        case "sprint":
            return Gesture(verb, target, (target,), label=f"Sprint to {target}")
        case "charge":
            at = position.boat(int(target)).at
            push = (pushed(position.radius, at, offset(whale, at), n) for n in range(PUSH + 1))
            return Gesture(verb, at, tuple(dict.fromkeys(push)), label=f"Charge boat {target}")
        case "dive" | "first-aid":
            at, doing = position.boat(int(target)).at, "Dive at" if verb == "dive" else "Help"
            return Gesture(verb, at, (at,), label=f"{doing} boat {target}")
        case "harpoon" | "rope":
            at = position.boat(seat).at
            gap = distance(at, whale)
            near = within(position.radius, at, gap)
            between = (s for s in near if distance(at, s) + distance(s, whale) == gap)
            label = f"{verb.title()} for {throw_damage(verb, at, whale)} damage"
            return Gesture(verb, whale, tuple(between), label=label)
        case "smash":
            return Gesture(verb, trail=within(position.radius, whale, SMASH_REACH), label="Smash")
        case "keen-eye":
            return Gesture(verb, label="Find the Whale")
        case "end" if seat == WHALE and position.whale.submerged and not position.whale.stays_under:
            return Gesture(label="End, and surface")
    return Gesture(card=verb if verb in NAMES else None)


GUIDE = Guide(
    cover=board_art.COVER,
    sides={WHALE: "the Whale", 1: "the boats"},
    first_seat="the Whale",
    usual_waits=27,
    lessons=LESSONS,
    prompt=prompt,
    gesture=gesture,
    vocabulary=vocabulary,
    describe_board=describe_board,
    closing_move="end",
    previews=PREVIEWS,
)

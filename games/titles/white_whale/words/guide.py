"""The guide for a player, and the gestures that make each move."""

from games.engine.contract.guide import Gesture, Guide
from games.titles.white_whale.art import board_art
from games.titles.white_whale.rules.cards import NAMES, PUSH, SMASH_REACH, throw_damage
from games.titles.white_whale.rules.hexes import distance, offset, pushed, within
from games.titles.white_whale.rules.position import WHALE, Position
from games.titles.white_whale.words.board_text import describe_board
from games.titles.white_whale.words.lessons import LESSONS
from games.titles.white_whale.words.previews import PREVIEWS
from games.titles.white_whale.words.previews.prospects import keen_eye_gain
from games.titles.white_whale.words.prompts import prompt
from games.titles.white_whale.words.vocabulary import vocabulary

_ROPE_GAIN = (
    "Each rope slows the Whale by 1 step. A roped Whale cannot submerge or charge you, "
    "and pays 1 hit point for each attack."
)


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
            gain = _ROPE_GAIN if verb == "rope" else ""
            return Gesture(verb, whale, tuple(between), label=label, gain=gain)
        case "smash":
            return Gesture(verb, trail=within(position.radius, whale, SMASH_REACH), label="Smash")
        case "keen-eye":
            return Gesture(verb, label="Use Keen Eye", gain=keen_eye_gain(position, seat))
        case "submerge":
            return Gesture(verb, label="Stay under" if position.whale.submerged else "Submerge")
        case "brace":
            loss = "1 crew" if position.boat(seat).crew > 1 else "your last crew"
            return Gesture(label="Brace", remark=f"and lose {loss}")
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

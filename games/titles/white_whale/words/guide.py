"""The rules in brief, and prompts and gestures for a player."""

from games.engine.contract.guide import Gesture, Guide, Lesson
from games.engine.scenes.scene import Art
from games.engine.scenes.svg import element, placed
from games.engine.words.english import counted
from games.titles.white_whale.art import board_art, card_art, figures
from games.titles.white_whale.rules.cards import EFFECTS, NAMES, PUSH, ROPE_LENGTH, SMASH_REACH
from games.titles.white_whale.rules.hexes import distance, offset, pushed, within
from games.titles.white_whale.rules.position import WHALE, Position
from games.titles.white_whale.words.board_text import describe_board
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
    """Say which card and space a legal move is made with."""
    verb, _, target = move.partition(" ")
    whale = position.whale.at
    match verb:
        case "start" | "move":
            return Gesture(space=target, trail=(target,))
        case "discard":
            return Gesture(card=target, is_discard=True)
        case "sprint":
            return Gesture(verb, target, (target,))
        case "charge":
            at = position.boat(int(target)).at
            push = (pushed(position.radius, at, offset(whale, at), n) for n in range(PUSH + 1))
            return Gesture(verb, at, tuple(dict.fromkeys(push)))
        case "dive" | "first-aid":
            at = position.boat(int(target)).at
            return Gesture(verb, at, (at,))
        case "harpoon" | "rope":
            at = position.boat(seat).at
            gap = distance(at, whale)
            near = within(position.radius, at, gap)
            between = (s for s in near if distance(at, s) + distance(s, whale) == gap)
            return Gesture(verb, whale, tuple(between))
        case "smash":
            return Gesture(verb, trail=within(position.radius, whale, SMASH_REACH))
    return Gesture(card=verb if verb in NAMES else None)


def _card_lesson(card: str) -> Lesson:
    ground = element("rect", width=260, height=260, rx=40, fill="#d3f1f7")
    art = Art(260, 260, ground + placed((130, 130), card_art.PICTURES[card], scale=0.95))
    return Lesson(NAMES[card], EFFECTS[card], art)


GUIDE = Guide(
    cover=board_art.COVER,
    sides={WHALE: "the Whale", 1: "the boats"},
    first_seat="the Whale",
    usual_waits=27,
    lessons=(
        Lesson(
            "The boats",
            "You win together by taking the Whale's last hit point. On your turn, row one space "
            "for each of your crew and play any cards, in any order. Then draw up to your crew.",
            figures.boat_piece(1, "Red", 3),
        ),
        Lesson(
            "The Whale",
            "You win by emptying every boat. Swim up to 3 spaces first, then play up to 4 cards "
            "and draw back up to 4.",
            figures.whale_piece(submerged=False, unseen=False),
        ),
        Lesson(
            "Under water",
            "A submerged Whale swims unseen, somewhere in the dotted spaces. It comes up to "
            "attack, or after its next turn unless it submerges again.",
            figures.whale_piece(submerged=True, unseen=True),
        ),
        Lesson(
            "Ropes",
            f"Each rope slows the Whale by 1, and tows its boat along within {ROPE_LENGTH} spaces. "
            "A roped Whale cannot submerge, and loses 1 hit point whenever it attacks.",
        ),
        Lesson(
            "Dodging",
            "When a Charge or Smash threatens you, Sprint out of reach or brace and lose 1 crew. "
            "With no Sprint you brace at once.",
        ),
        *map(_card_lesson, NAMES),
        Lesson("A draw", "Nobody wins if both sides fall together, or the last round ends."),
    ),
    prompt=prompt,
    gesture=gesture,
    vocabulary=vocabulary,
    describe_board=describe_board,
    closing_move="end",
)

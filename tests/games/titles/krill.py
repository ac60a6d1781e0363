"""Krill, the smallest title there can be. docs/adding-a-title.md starts from this file.

Two whales take turns to gulp 1 to 3 krill, as the die allows. Whoever takes the last one wins.
"""

import re
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine.contract.bots import random_bot
from games.engine.contract.coach import Coach, Opening, Verdict
from games.engine.contract.events import SeatEvent
from games.engine.contract.guide import Gesture, Guide
from games.engine.contract.lessons import Lesson
from games.engine.contract.options import OptionSpec
from games.engine.contract.title import Artwork, Bots, Outcome, Rules, Secrets, Title, Words
from games.engine.contract.vocabulary import Target, Vocabulary
from games.engine.refusals import IllegalMove, UnreadableMove
from games.engine.scenes import svg
from games.engine.scenes.kit import BOARD, Kit, Mat, spot
from games.engine.scenes.scene import RGB, Art, Badge, Scene
from games.engine.words.english import quoted, typed_words

APPETITES, COLOURS = (2, 3), ("Red", "Blue")


class Options(Struct, frozen=True):
    krill: Annotated[
        int,
        Meta(title="Krill", description="How many there are at the start, 4 to 20.", ge=4, le=20),
    ] = 12


class Shoal(Struct, frozen=True):
    """Nothing is hidden, so the position is its own view."""

    left: int
    turns: int = 0
    turn: int | None = None
    appetite: int = 0
    last: int | None = None


class AppetiteRolled(SeatEvent, frozen=True, tag="appetite.rolled"):
    value: int


class KrillGulped(SeatEvent, frozen=True, tag="krill.gulped"):
    left: int


def legal(shoal, seat):
    most = min(shoal.appetite, shoal.left) if seat == shoal.turn else 0
    return [f"gulp {count}" for count in range(1, most + 1)]


def decide(shoal, seat, move, chance):
    if move not in legal(shoal, seat):
        raise IllegalMove("That is too many." if seat == shoal.turn else "It is not your turn.")
    gulped = KrillGulped(shoal.left - int(move[-1]), seat=seat)
    return (
        [gulped, AppetiteRolled(chance.pick(APPETITES), seat=1 - seat)] if gulped.left else [gulped]
    )


def evolve(shoal, event):
    if isinstance(event, AppetiteRolled):
        return replace(shoal, turns=shoal.turns + 1, turn=event.seat, appetite=event.value)
    return replace(shoal, left=event.left, turn=None, last=event.seat)


def redraw(shoal, event, chance):
    is_chance = isinstance(event, AppetiteRolled)
    return replace(event, value=chance.pick(APPETITES)) if is_chance else event


def outcome(shoal):
    return None if shoal.left else Outcome((shoal.last,), (1, 2) if shoal.last == 0 else (2, 1))


def read_move(shoal, text):
    if not re.fullmatch("gulp [1-3]", move := " ".join(typed_words(text))):
        raise UnreadableMove(f'{quoted(text)} is not a move. Write "gulp" and 1, 2 or 3.')
    return move


def describe_event(event, names):
    if isinstance(event, AppetiteRolled):
        return f"{names[event.seat]} may gulp up to {event.value}."
    return f"{names[event.seat]} left {event.left} krill."


def scene(view, options):
    spaces = tuple(
        spot(str(n + 1), (50 + n % 10 * 60, 50 + n // 10 * 60), 25) for n in range(options.krill)
    )
    krill = "".join(svg.circle(space.centre, 20, "#f08a6c") for space in spaces[: view.left])
    return Scene(
        board=Art(640, 160, svg.shape("M0 0H640V160H0Z", "#1c6ea4") + krill),
        focus=(0, 0, 640, 160),
        spaces=spaces,
        colours=COLOURS,
        badges=tuple(Badge(c, Art(40, 40, svg.circle((20, 20), 18, RGB[c])), ()) for c in COLOURS),
        notes=(f"{view.left} krill are left.",),
    )


@cache
def chance_of_leaving(left):
    """The chance that whoever leaves so many wins."""
    replies = (max(map(chance_of_leaving, range(max(0, left - most), left))) for most in APPETITES)
    return 1 - sum(replies) / len(APPETITES) if left else 1


def expert(view, seat, legal, random=None):
    return max(legal, key=lambda move: chance_of_leaving(view["left"] - int(move[-1])))


def chances(left, seat):
    own = chance_of_leaving(left)
    return (own, 1 - own) if seat == 0 else (1 - own, own)


def review(view, seat, legal, played):
    best = expert(view, seat, legal)
    return Verdict((best,), *(chances(view["left"] - int(m[-1]), seat) for m in (best, played)))


WORDS = Vocabulary(
    verbs={"gulp": Target.NUMBER}, actions={"gulp, eat, swallow": ("gulp",)}, nouns="krill"
)
RULES = (Lesson("Take the last", "Gulp 1 krill, or up to your appetite. The last one wins."),)
KRILL = Title(
    slug="krill",
    name="Krill",
    summary="Gulp the last krill.",
    seat_counts=(2,),
    options=OptionSpec(type=Options),
    rules=Rules(
        version=1,
        position_type=Shoal,
        event_types=(AppetiteRolled, KrillGulped),
        initial_position=lambda seats, options: Shoal(options.krill),
        setup=lambda shoal, chance: [AppetiteRolled(chance.pick(APPETITES), seat=0)],
        legal=legal,
        decide=decide,
        evolve=evolve,
        redraw=redraw,
        waiting_on=lambda shoal: () if shoal.turn is None else (shoal.turn,),
        turn_of=lambda shoal: shoal.turns,
        round_of=lambda shoal: (shoal.turns + 1) // 2,
        turn_holder=lambda shoal: shoal.turn,
        side_of=lambda seat: seat,
        outcome=outcome,
        halt=lambda shoal: replace(shoal, turn=None),
    ),
    secrets=Secrets(
        hides_something=False,
        view_type=Shoal,
        view=lambda shoal, viewer: shoal,
        redact=lambda event, viewer: event,
        conceal=lambda shoal, seat, move: None,
    ),
    words=Words(
        read_move=read_move,
        describe_move=lambda shoal, seat, move: f"Gulp {move[-1]} krill",
        describe_event=describe_event,
        describe_seat=lambda seat, names: names[seat],
        guide=Guide(
            cover=scene(Shoal(20), Options(20)).board,
            sides={},
            lessons=RULES,
            first_seat="the first gulp",
            usual_waits=6,
            prompt=lambda shoal, seat: "Choose how many to gulp.",
            gesture=lambda shoal, seat, move: Gesture(),
            vocabulary=lambda shoal, seat: WORDS,
            describe_board=lambda view, options, seat: [],
        ),
    ),
    art=Artwork(
        scene=scene,
        kit=lambda view, options, scene: Kit(
            mats=(Mat(BOARD, scene.board, (0, 0), (32, 8), scene.spaces, print_scale=0.3),),
            tokens=(),
            buttons=(),
            script="",
            script_constants={},
            script_state={},
            rules=RULES,
            on_screen=(),
            on_paper="Cover each krill as it is gulped.",
        ),
    ),
    bots=Bots(
        levels={
            "random": random_bot,
            "gentle": lambda view, seat, legal, _: legal[0],
            "casual": lambda view, seat, legal, _: legal[-1],
            "expert": expert,
        },
        coach=Coach(
            opening=lambda options, seats: Opening(chances(options["krill"], 1), True),
            review=review,
        ),
    ),
)

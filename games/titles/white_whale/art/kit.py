"""White Whale on a tabletop: the boats' things left of the sea, and the Whale's right of it."""

from games.engine.scenes.kit import (
    BOARD,
    Button,
    Crew,
    Figure,
    Kit,
    Mat,
    Token,
    Track,
    read_lua,
    spot,
)
from games.engine.scenes.scene import Counter, Point, Scene, Space
from games.titles.white_whale.art import mats, solids
from games.titles.white_whale.art.board_art import framed_board
from games.titles.white_whale.art.figures import RED
from games.titles.white_whale.rules.hexes import centre
from games.titles.white_whale.rules.options import HIT_POINTS_BY_SEATS, WhiteWhaleOptions
from games.titles.white_whale.rules.position import FULL_CREW, WHALE, WHALE_HAND, WHALE_STEPS
from games.titles.white_whale.rules.view import BoatView, WhaleView, WhiteWhaleView
from games.titles.white_whale.words import rulebook

_SCRIPT = read_lua("games.titles.white_whale.art", "buttons.lua")
_DEEP, _DIVER, _SHEET = "Under water", "Whale under water", "Hit-point sheet"
_LEFT, _RIGHT = -22.4, 19.4
_BOXED_COUNTERS = 20
# In the board's corner, where the Whale waits to start and boats that nobody plays lie up.
_BENCH = (90.0, 90.0)
# The pieces show their sides to the near seats, and the Whale a little of its face.
_WHALE_TURN, _BOAT_TURN = 240, 90
_BUTTONS = (
    Button("End turn", "end_turn", "Clear played cards, draw up and pass on.", (_LEFT, -10.9)),
    Button("Draw", "draw", "Only fill your hand. End turn does this too.", (_LEFT, -12.7)),
    Button("Keen Eye", "keen_eye", "Show everyone where the Whale is.", (_LEFT, -14.5)),
    Button("Lose 1", "wound", "The Whale loses a hit point.", (23.3, 7.5)),
    Button("Gain 1", "heal", "Give the Whale a hit point back.", (23.3, 5.8)),
    Button("Set up", "set_up", "Deal for those seated. Right-click for every seat.", (16.6, 3.4)),
    Button("Reset", "reset", "Put everything back as it came out of the box.", (23.3, 3.4)),
    Button("Submerge", "submerge", "Go under, or stay under for another turn.", (23.3, 1.0)),
    Button("Surface", "surface", "Come up, to attack.", (23.3, -0.7)),
    Button("End turn", "end_turn", "Clear played cards, draw up and pass on.", (23.3, -2.4)),
)


def kit(view: WhiteWhaleView, options: WhiteWhaleOptions, scene: Scene) -> Kit:
    """Lay a scene out for Tabletop Simulator and for printing."""
    counters = max(_BOXED_COUNTERS, options.hit_points)
    holes, spares = mats.hit_point_places(counters)
    health = Track(_SHEET, "Hit point", RED, 36, holes, spares, view.whale.hit_points)
    return Kit(
        mats=_mats(view, options.radius, scene, health),
        tokens=_tokens(view, scene),
        figures=(*_whale(view.whale), *(_boat(boat, scene) for boat in view.boats)),
        buttons=_BUTTONS,
        tracks=(health,),
        counters=(
            (Counter("Whale's hit points", view.whale.hit_points), (16.6, 6.2)),
            *(
                (Counter(_ropes(boat.seat), boat.ropes), (_LEFT, _berth(boat.seat) - 3.5))
                for boat in view.boats
            ),
        ),
        deck_mats=tuple(f"{deck.name} cards" for deck in scene.decks),
        script=_SCRIPT,
        script_constants=_script_constants(view, options, scene),
        script_state=_script_state(view, scene),
        rules=rulebook.rules(options, boats=len(view.boats)),
        on_screen=rulebook.ON_SCREEN,
        on_paper=rulebook.ON_PAPER,
        paper_tokens=(
            ("Rope", mats.ROPE, 6),
            *((f"Boat {boat.seat} pegs", mats.PEG, FULL_CREW) for boat in view.boats),
        ),
        paper_mats=tuple(
            (f"Boat {boat.seat}'s crew", mats.crew_mat(boat.seat, scene.colours[boat.seat]), 119)
            for boat in view.boats
        ),
        guesses=_guesses(view.whale),
    )


def _lost_crew(seat: int) -> str:
    return f"Boat {seat}'s lost crew"


def _ropes(seat: int) -> str:
    return f"Boat {seat}'s ropes"


def _berth(seat: int) -> float:
    return 14.2 - 6.4 * (seat - 1)


def _places(track: Track) -> tuple[Space, ...]:
    points: tuple[Point, ...] = (*track.holes, *track.spares)
    return tuple(spot(str(number), at, track.size) for number, at in enumerate(points))


def _mats(view: WhiteWhaleView, radius: int, scene: Scene, health: Track) -> tuple[Mat, ...]:
    deep, sheet = mats.deep_art(radius), mats.hit_point_sheet(len(health.holes))
    under = mats.deep_spaces(radius)
    return (
        Mat(BOARD, framed_board(radius), (-3, 0), (31, 31), scene.spaces, print_scale=0.22),
        Mat(_DEEP, deep, (_RIGHT, -9.8), (12.4, 11.2), under, 170 / deep.width, private_to=WHALE),
        Mat(_SHEET, sheet, (_RIGHT, 12.1), (12.6, 7), _places(health), print_scale=0.18),
        *(
            Mat(
                _lost_crew(boat.seat),
                mats.lost_crew_mat(boat.seat, scene.colours[boat.seat]),
                (_LEFT, _berth(boat.seat)),
                (7, 2.6),
                mats.LOST_CREW,
            )
            for boat in view.boats
        ),
        Mat("Whale cards", mats.pile_mat("Whale"), (16.6, -0.7), (7, 4.6), mats.PILES),
        Mat("Whaler cards", mats.pile_mat("Whaler"), (_LEFT, -6.6), (7, 4.6), mats.PILES),
    )


def _whale(whale: WhaleView) -> tuple[Figure, Figure]:
    """One piece shows what the boats know, and the one under water what the viewer does."""
    seen = whale.last_seen or _BENCH
    truth = (whale.at or seen) if whale.submerged else mats.DOCK
    return (
        Figure("Whale", solids.whale(), seen, turned=_WHALE_TURN, is_sunk=whale.submerged),
        Figure(_DIVER, solids.whale(), truth, _DEEP, _WHALE_TURN),
    )


def _boat(boat: BoatView, scene: Scene) -> Figure:
    name, solid = f"Boat {boat.seat}", solids.boat(boat.seat, scene.colours[boat.seat])
    crew = Crew(f"{name} crew", solids.sailor(), solids.SEATS, boat.crew, _lost_crew(boat.seat))
    return Figure(name, solid, boat.at, turned=_BOAT_TURN, crew=crew)


def _tokens(view: WhiteWhaleView, scene: Scene) -> tuple[Token, ...]:
    """The flat pieces that stand in for the figures on paper."""
    size, unseen = scene.discs[WHALE].size, mats.submerged_whale(unseen=True)
    return (
        Token("Whale", mats.SURFACED_WHALE, size, _BENCH, underside=unseen),
        Token(_DIVER, mats.submerged_whale(unseen=False), size, mats.DOCK, _DEEP),
        *(
            Token(f"Boat {b.seat}", mats.hull_piece(b.seat, scene.colours[b.seat]), size, _BENCH)
            for b in view.boats
        ),
    )


def _script_constants(
    view: WhiteWhaleView, options: WhiteWhaleOptions, scene: Scene
) -> dict[str, object]:
    # The usual hit points follow the number of boats; a number that someone chose stays.
    is_usual = options.hit_points == HIT_POINTS_BY_SEATS[len(scene.colours)]
    return {
        "centre": centre(options.radius),
        "bench": _BENCH,
        "dock": mats.DOCK,
        "boat_turn": _BOAT_TURN,
        "boats": {
            scene.colours[boat.seat]: {
                "piece": f"Boat {boat.seat}",
                "ropes": _ropes(boat.seat),
            }
            for boat in view.boats
        },
        "hit_points": options.hit_points,
        "hit_points_with_two_boats": HIT_POINTS_BY_SEATS[3] if is_usual else options.hit_points,
        "round_limit": options.round_limit,
        "full_crew": FULL_CREW,
        "whale_hand": WHALE_HAND,
        "steps_under_water": WHALE_STEPS - 1,
    }


def _script_state(view: WhiteWhaleView, scene: Scene) -> dict[str, object]:
    whale = view.whale
    turn = {} if view.turn is None else {"turn": scene.colours[view.turn]}
    return turn | {
        "round": view.round,
        "is_starting": view.phase == "start",
        "hit_points": whale.hit_points,
        "is_submerged": whale.submerged,
        "stays_under": whale.stays_under,
        "swims_unseen": whale.submerged and view.phase == "swim",
        "drift": whale.drift,
    }


def _guesses(whale: WhaleView) -> tuple[str, ...]:
    if whale.at or not whale.drift:
        return ()
    return (
        f"The Whale's true space was hidden, so both its pieces stand on {whale.last_seen}, where "
        f"it was last seen. Before play, the Whale moves the piece under water to where it really "
        f"is, at most {whale.drift} spaces away.",
    )

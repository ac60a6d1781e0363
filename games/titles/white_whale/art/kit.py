"""White Whale on a tabletop: the boats' things left of the sea, and the Whale's right of it."""

from games.engine.scenes.kit import BOARD, Button, Kit, Mat, Token, Track, read_lua, spot
from games.engine.scenes.scene import Counter, Point, Scene, Space
from games.titles.white_whale.art import mats
from games.titles.white_whale.art.board_art import framed_board
from games.titles.white_whale.art.figures import GOLD, RED
from games.titles.white_whale.rules.hexes import centre
from games.titles.white_whale.rules.options import HIT_POINTS_BY_SEATS, WhiteWhaleOptions
from games.titles.white_whale.rules.position import FULL_CREW, WHALE, WHALE_HAND, WHALE_STEPS
from games.titles.white_whale.rules.view import WhaleView, WhiteWhaleView
from games.titles.white_whale.words import rulebook

_SCRIPT = read_lua("games.titles.white_whale.art", "buttons.lua")
_DEEP, _SHEET = "Under water", "Hit-point sheet"
_LEFT, _RIGHT = -22.4, 19.4
_BOXED_COUNTERS = 20
# In the board's corner, where the Whale waits to start and boats that nobody plays lie up.
_BENCH = (90.0, 90.0)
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
    crews = [
        Track(
            _crew(b.seat), f"Boat {b.seat} peg", GOLD, 46, mats.CREW_HOLES, mats.CREW_SPARES, b.crew
        )
        for b in view.boats
    ]
    return Kit(
        mats=_mats(view, options.radius, scene, health, crews),
        tokens=(*_whale(view.whale, options.radius, scene), *_boats(view, scene)),
        buttons=_BUTTONS,
        tracks=(health, *crews),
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
        paper_tokens=(("Rope", mats.ROPE, 6),),
        guesses=_guesses(view.whale),
    )


def _crew(seat: int) -> str:
    return f"Boat {seat}'s crew"


def _ropes(seat: int) -> str:
    return f"Boat {seat}'s ropes"


def _berth(seat: int) -> float:
    return 14.2 - 6.4 * (seat - 1)


def _places(track: Track) -> tuple[Space, ...]:
    points: tuple[Point, ...] = (*track.holes, *track.spares)
    return tuple(spot(str(number), at, track.size) for number, at in enumerate(points))


def _mats(
    view: WhiteWhaleView, radius: int, scene: Scene, health: Track, crews: list[Track]
) -> tuple[Mat, ...]:
    deep, sheet = mats.deep_art(radius), mats.hit_point_sheet(len(health.holes))
    under = mats.deep_spaces(radius)
    return (
        Mat(BOARD, framed_board(radius), (-3, 0), (31, 31), scene.spaces, print_scale=0.22),
        Mat(_DEEP, deep, (_RIGHT, -9.8), (12.4, 11.2), under, 170 / deep.width, private_to=WHALE),
        Mat(_SHEET, sheet, (_RIGHT, 12.1), (12.6, 7), _places(health), print_scale=0.18),
        *(
            Mat(
                crew.mat,
                mats.crew_mat(boat.seat, scene.colours[boat.seat]),
                (_LEFT, _berth(boat.seat)),
                (7, 2.6),
                _places(crew),
                print_scale=0.17,
            )
            for boat, crew in zip(view.boats, crews, strict=True)
        ),
        Mat("Whale cards", mats.pile_mat("Whale"), (16.6, -0.7), (7, 4.6), mats.PILES),
        Mat("Whaler cards", mats.pile_mat("Whaler"), (_LEFT, -6.6), (7, 4.6), mats.PILES),
    )


def _whale(whale: WhaleView, radius: int, scene: Scene) -> tuple[Token, Token]:
    """One piece shows what the boats know, and the one under water what the viewer does."""
    sea = {space.name: space.spots[WHALE] for space in scene.spaces}
    deep = {space.name: space for space in mats.deep_spaces(radius)}
    truth = whale.at or whale.last_seen
    above = Token(
        "Whale",
        mats.SURFACED_WHALE,
        scene.discs[WHALE].size,
        sea[whale.last_seen] if whale.last_seen else _BENCH,
        underside=mats.submerged_whale(unseen=True),
        is_flipped=whale.submerged,
    )
    at = deep[truth].centre if truth and whale.submerged else mats.DOCK
    size = 1.5 * deep[centre(radius)].radius
    below = Token("Whale under water", mats.submerged_whale(unseen=False), size, at, _DEEP)
    return above, below


def _boats(view: WhiteWhaleView, scene: Scene) -> list[Token]:
    return [
        Token(disc.name, mats.hull_piece(boat.seat, scene.colours[boat.seat]), disc.size, disc.at)
        for boat, disc in zip(view.boats, scene.discs[1:], strict=True)
        if disc.at
    ]


def _script_constants(
    view: WhiteWhaleView, options: WhiteWhaleOptions, scene: Scene
) -> dict[str, object]:
    (x, y), spots = scene.spaces[0].centre, scene.spaces[0].spots
    # The usual hit points follow the number of boats; a number that someone chose stays.
    is_usual = options.hit_points == HIT_POINTS_BY_SEATS[len(scene.colours)]
    return {
        "centre": centre(options.radius),
        "bench": _BENCH,
        "dock": mats.DOCK,
        "spots": {
            colour: (at[0] - x, at[1] - y) for colour, at in zip(scene.colours, spots, strict=False)
        },
        "boats": {
            scene.colours[boat.seat]: {
                "piece": f"Boat {boat.seat}",
                "crew": _crew(boat.seat),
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

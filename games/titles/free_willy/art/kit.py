"""Free Willy on a tabletop: the board, a row of buttons and the die."""

from games.engine.scenes.kit import BOARD, Button, Figure, Kit, Mat, Token, read_lua
from games.engine.scenes.scene import Scene
from games.engine.scenes.spinner_and_die import sector_angle
from games.titles.free_willy.art import solids
from games.titles.free_willy.art.figures import ARROW, VESSEL_TOKEN
from games.titles.free_willy.art.layout import bearings
from games.titles.free_willy.art.side_panel import printed_board
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.events import Heading
from games.titles.free_willy.rules.options import FreeWillyOptions
from games.titles.free_willy.rules.routes import routes_of
from games.titles.free_willy.rules.view import FreeWillyView
from games.titles.free_willy.words import rulebook

_SCRIPT = read_lua("games.titles.free_willy.art", "buttons.lua")
_NEAR_EDGE = -14.8
_BUTTONS = (
    ("Set up", "set_up", "Start a race for those seated. Right-click for every seat."),
    ("Spin", "spin", "Begin a turn: spin, sail the vessel and send back whoever it detects."),
    ("Roll", "roll", "Roll the die, and hear where the pawn can go."),
    ("Path", "path", "Move the full count along the path."),
    ("Path, stop", "path_stop", "Take the path, and stop short on the next crossing."),
    ("Channel", "channel", "Move the full count up the channel."),
    ("Channel, stop", "channel_stop", "Take the channel, and stop short on the next crossing."),
    ("Reset", "reset", "Put everything back as it came out of the box."),
)


def kit(view: FreeWillyView, options: FreeWillyOptions, scene: Scene) -> Kit:
    """Lay a scene out for Tabletop Simulator and for printing."""
    (vessel,), board = scene.discs, printed_board(options.board)
    assert vessel.at
    heading = bearings(options.board)[view.stone.at][view.stone.heading]
    return Kit(
        mats=(Mat(BOARD, board.art, (0, 1.1), (51, 29), scene.spaces, print_scale=0.27),),
        tokens=(
            Token(vessel.name, VESSEL_TOKEN, vessel.size, vessel.at, turned=heading),
            Token(
                "Spinner",
                ARROW,
                board.spinner_radius * 1.1,
                board.spinner_centre,
                turned=sector_angle(options.board.spinner, view.spin),
                is_pinned=True,
            ),
        ),
        figures=(
            *(
                Figure(p.name, solids.pawn(p.seat), p.space, turned=solids.PAWN_TURNS[p.seat])
                for p in scene.pawns
            ),
            Figure(vessel.name, solids.vessel(), view.stone.at, turned=heading),
        ),
        buttons=tuple(
            Button(*button, (5.3 * number - 20.2, _NEAR_EDGE))
            for number, button in enumerate(_BUTTONS)
        ),
        dice=((22.0, _NEAR_EDGE),),
        script=_SCRIPT,
        script_constants=_script_constants(options.board, scene),
        script_state=_script_state(view, scene),
        rules=rulebook.RULES,
        on_screen=rulebook.ON_SCREEN,
        on_paper=rulebook.ON_PAPER,
    )


def _script_constants(board: Board, scene: Scene) -> dict[str, object]:
    routes = routes_of(board)
    standing = sorted(routes.progress, key=lambda s: (routes.progress[s], s in routes.path_index))
    return {
        "path": routes.path,
        "channel": routes.channel,
        "kind": routes.kind,
        "hideout": routes.hideout,
        "rank": {space: rank for rank, space in enumerate(standing)},
        "sectors": board.spinner,
        "pawns": {scene.colours[pawn.seat]: pawn.name for pawn in scene.pawns},
        "bearings": [(ways[Heading.UP], ways[Heading.DOWN]) for ways in bearings(board).values()],
        "bench": printed_board(board).bench,
    }


def _script_state(view: FreeWillyView, scene: Scene) -> dict[str, object]:
    if view.turn is None:
        return {"step": "spin"}
    turn = {"turn": scene.colours[view.turn]}
    if view.roll is None:
        return turn | {"step": "roll"}
    return {**turn, "step": "move", "roll": view.roll, "from": view.pawns[view.turn]}

"""Free Willy's components, and where they lie."""

from games.engine.match.ranking import places_by
from games.engine.scenes.scene import Badge, Die, Disc, Pawn, Scene, Space, Spinner
from games.titles.free_willy.art.board_art import board_art
from games.titles.free_willy.art.figures import COLOURS, PAWN_NAMES, PAWNS, vessel
from games.titles.free_willy.art.layout import CHANNEL_RADIUS, SPACE_RADIUS, bearings, layout_of
from games.titles.free_willy.rules.options import FreeWillyOptions
from games.titles.free_willy.rules.routes import FINISH, Routes, routes_of
from games.titles.free_willy.rules.view import FreeWillyView
from games.titles.free_willy.words.sentences import BOUND_FOR, place

# On a table, and in a flat picture.
_PIECE_SIZE, _PIECE_WIDTH = 32, 132
# A spot for each pawn, and last the vessel's.
_SPOTS = ((-27, -9), (27, -9), (17, 23), (-17, 23), (0, -28))


def scene(view: FreeWillyView, options: FreeWillyOptions) -> Scene:
    """Place the pawns, the vessel, the spinner and the die."""
    board, layout, routes = options.board, layout_of(options.board), routes_of(options.board)
    spaces = {
        name: Space(
            name,
            (x, y),
            tuple((x + right, y + down) for right, down in _SPOTS),
            SPACE_RADIUS if name in routes.path_index else CHANNEL_RADIUS,
        )
        for name, (x, y) in layout.centres.items()
    }
    pawns = tuple(
        Pawn(n, f"{COLOURS[n]} {PAWN_NAMES[n]}", PAWNS[n], at, spaces[at].spots[n], _PIECE_SIZE)
        for n, at in enumerate(view.pawns)
    )
    bound_for = BOUND_FOR[view.stone.heading]
    stone = Disc(
        "Stone's vessel",
        vessel(bearings(board)[view.stone.at][view.stone.heading]),
        _PIECE_SIZE,
        space=view.stone.at,
        at=spaces[view.stone.at].spots[-1],
        note=f"Stone's vessel is on {place(view.stone.at)}, heading for {bound_for}.",
    )
    return Scene(
        board=board_art(board),
        focus=(0, 0, layout.width, layout.height),
        piece_width=_PIECE_WIDTH,
        spaces=tuple(spaces.values()),
        colours=COLOURS[: len(pawns)],
        pawns=pawns,
        discs=(stone,),
        dice=(Die(view.roll),),
        spinners=(Spinner(board.spinner, view.spin),),
        badges=_badges(pawns, routes),
        notes=_notes(view),
    )


def _badges(pawns: tuple[Pawn, ...], routes: Routes) -> tuple[Badge, ...]:
    progress = [routes.progress[pawn.space] / routes.progress[FINISH] for pawn in pawns]
    return tuple(
        Badge(pawn.name, pawn.art, (f"on {place(pawn.space)}",), progress=float(share), place=rank)
        for pawn, share, rank in zip(pawns, progress, places_by(progress), strict=True)
    )


def _notes(view: FreeWillyView) -> tuple[str, ...]:
    if view.turn is None or view.roll is None:
        return ()
    who = COLOURS[view.turn]
    return (f"{who} rolled {view.roll} and is to move. Stone has already sailed {view.spin}.",)

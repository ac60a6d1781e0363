"""Free Willy: a race along a gamepath, with a risky short cut up the channel."""

import msgspec

from games.engine.bots import random_bot
from games.engine.coaching import Coach
from games.engine.deferred import deferred
from games.engine.title import Title
from games.titles.free_willy import board, bots, events, guide, kit, rules, scene, table, wording

TITLE = Title(
    slug="free-willy",
    name="Free Willy",
    summary="Race to FINISH by the long, safe path or up the channel that Stone patrols.",
    seat_counts=(2, 3, 4),
    hides_something=False,
    rules_version=1,
    options_type=board.FreeWillyOptions,
    table_type=table.Table,
    view_type=table.FreeWillyView,
    event_types=events.EVENTS,
    option_defaults={"board": msgspec.to_builtins(board.STANDARD_BOARD)},
    option_help={
        "board": (
            "The path runs from start to finish by plain, seaweed, willy, crossing COLOUR and "
            "buoy COLOUR spaces. The channel runs from arrow to arrow by open spaces and the same "
            "crossings. The spinner lists its sectors."
        )
    },
    read_options=board.read_options,
    unbox=table.unbox,
    setup=rules.setup,
    legal=rules.legal,
    decide=rules.decide,
    evolve=table.evolve,
    redraw=rules.redraw,
    waiting_on=rules.waiting_on,
    turn_of=lambda state: state.turns_begun,
    round_of=lambda state: -(-state.turns_begun // len(state.pawns)),
    turn_holder=lambda state: state.turn,
    side_of=lambda seat: seat,
    outcome=rules.outcome,
    halt=table.halt,
    view=table.view,
    redact=lambda event, viewer: event,
    conceal=lambda state, seat, move: None,
    read_move=wording.read_move,
    describe_move=wording.describe_move,
    describe_event=wording.describe_event,
    describe_seat=wording.describe_seat,
    scene=scene.scene,
    kit=kit.kit,
    guide=guide.GUIDE,
    bots={
        "random": random_bot,
        "casual": bots.casual,
        "expert": deferred(f"{__name__}.expert.play", "choose"),
    },
    coach=Coach(
        opening=deferred(f"{__name__}.expert.play", "opening"),
        review=deferred(f"{__name__}.expert.play", "review"),
    ),
)

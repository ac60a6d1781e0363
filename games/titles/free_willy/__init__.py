"""Free Willy: a race along a gamepath, with a risky short cut up the channel."""

import msgspec

from games.engine.contract.bots import random_bot
from games.engine.contract.coach import Coach
from games.engine.contract.lazy_import import lazy_function
from games.engine.contract.title import Artwork, Bots, OptionSpec, Rules, Secrets, Title, Words
from games.titles.free_willy.art import kit, scene
from games.titles.free_willy.bots import casual
from games.titles.free_willy.rules import board, events, position, turns
from games.titles.free_willy.words import guide, sentences

TITLE = Title(
    slug="free-willy",
    name="Free Willy",
    summary="Race to FINISH by the long, safe path or up the channel that Stone patrols.",
    seat_counts=(2, 3, 4),
    options=OptionSpec(
        type=board.FreeWillyOptions,
        defaults={"board": msgspec.to_builtins(board.STANDARD_BOARD)},
        help={
            "board": (
                "The path runs from start to finish by plain, seaweed, willy, crossing COLOUR "
                "and buoy COLOUR spaces. The channel runs from arrow to arrow by open spaces and "
                "the same crossings. The spinner lists its sectors."
            )
        },
        read=board.read_options,
    ),
    rules=Rules(
        version=1,
        position_type=position.Position,
        event_types=events.EVENTS,
        initial_position=position.initial_position,
        setup=turns.setup,
        legal=turns.legal,
        decide=turns.decide,
        evolve=position.evolve,
        redraw=turns.redraw,
        waiting_on=turns.waiting_on,
        turn_of=lambda state: state.turns_begun,
        round_of=lambda state: -(-state.turns_begun // len(state.pawns)),
        turn_holder=lambda state: state.turn,
        side_of=lambda seat: seat,
        outcome=turns.outcome,
        halt=position.halt,
    ),
    secrets=Secrets(
        hides_something=False,
        view_type=position.FreeWillyView,
        view=position.view,
        redact=lambda event, viewer: event,
        conceal=lambda state, seat, move: None,
    ),
    words=Words(
        read_move=sentences.read_move,
        describe_move=sentences.describe_move,
        describe_event=sentences.describe_event,
        describe_seat=sentences.describe_seat,
        guide=guide.GUIDE,
    ),
    art=Artwork(
        scene=scene.scene,
        kit=kit.kit,
    ),
    bots=Bots(
        levels={
            "random": random_bot,
            "casual": casual.casual,
            "expert": lazy_function(f"{__name__}.bots.expert.choices", "choose"),
        },
        coach=Coach(
            opening=lazy_function(f"{__name__}.bots.expert.choices", "opening"),
            review=lazy_function(f"{__name__}.bots.expert.choices", "review"),
        ),
    ),
)

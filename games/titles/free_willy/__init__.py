"""Free Willy: a race along a gamepath, with a risky short cut up the channel."""

from games.engine.contract.bots import random_bot
from games.engine.contract.coach import Coach
from games.engine.contract.lazy_import import lazy_function
from games.engine.contract.title import Artwork, Bots, Rules, Secrets, Title, Words
from games.titles.free_willy.art import kit, scene
from games.titles.free_willy.bots import casual, gentle
from games.titles.free_willy.editor.tracks import BOARD_EDITOR
from games.titles.free_willy.rules import (
    apply_events,
    events,
    legality,
    options,
    position,
    turns,
    view,
)
from games.titles.free_willy.words import cues, guide, notation, recap, sentences, summary

TITLE = Title(
    slug="free-willy",
    name="Free Willy",
    summary="Race to FINISH by the long, safe path or up the channel that Stone patrols.",
    seat_counts=(2, 3, 4),
    options=options.OPTIONS,
    board_editor=BOARD_EDITOR,
    rules=Rules(
        version=1,
        position_type=position.Position,
        event_types=events.EVENTS,
        initial_position=position.initial_position,
        setup=turns.setup,
        legal=legality.legal,
        decide=turns.decide,
        evolve=apply_events.evolve,
        redraw=turns.redraw,
        waiting_on=legality.waiting_on,
        turn_of=lambda state: state.turns_begun,
        round_of=lambda state: -(-state.turns_begun // len(state.pawns)),
        turn_holder=lambda state: state.turn,
        side_of=lambda seat: seat,
        outcome=turns.outcome,
        halt=position.halt,
        ran_out=turns.ran_out,
    ),
    secrets=Secrets(
        hides_something=False,
        view_type=view.FreeWillyView,
        view=view.view,
        redact=lambda event, viewer: event,
        conceal=lambda state, seat, move: None,
    ),
    words=Words(
        read_move=notation.read_move,
        describe_move=sentences.describe_move,
        describe_event=sentences.describe_event,
        describe_seat=sentences.describe_seat,
        guide=guide.GUIDE,
        describe_turn=recap.describe_turn,
        summarise_turns=summary.summarise_turns,
        cues=cues.cues,
        describe_ending=sentences.describe_ending,
    ),
    art=Artwork(
        scene=scene.scene,
        kit=kit.kit,
    ),
    bots=Bots(
        levels={
            "random": random_bot,
            "gentle": gentle.gentle,
            "casual": casual.casual,
            "expert": lazy_function(f"{__name__}.bots.expert.choices", "choose"),
        },
        coach=Coach(
            opening=lazy_function(f"{__name__}.bots.expert.coach", "opening"),
            review=lazy_function(f"{__name__}.bots.expert.coach", "review"),
        ),
    ),
)

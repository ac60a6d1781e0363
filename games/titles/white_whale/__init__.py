"""White Whale: one Whale against two or three boats, with hidden cards."""

from games.engine.contract.bots import random_bot
from games.engine.contract.coach import Coach
from games.engine.contract.lazy_import import lazy_function
from games.engine.contract.title import Artwork, Bots, Rules, Secrets, Title, Words
from games.titles.white_whale.art import kit, scene
from games.titles.white_whale.bots import casual, gentle, team_talk
from games.titles.white_whale.rules import (
    apply_events,
    events,
    legality,
    options,
    plans,
    position,
    turns,
    variants,
    view,
)
from games.titles.white_whale.words import cues, guide, notation, recap, sentences, summary
from games.titles.white_whale.words.choices.offer import offer_turns

TITLE = Title(
    slug="white-whale",
    name="White Whale",
    summary="One player is the Whale; the others crew the boats that hunt it.",
    seat_counts=(3, 4),
    options=options.OPTIONS,
    variants=(variants.EVEN,),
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
        turn_of=lambda state: (state.round, state.turn),
        round_of=lambda state: state.round,
        turn_holder=lambda state: state.turn,
        side_of=lambda seat: min(seat, 1),
        outcome=turns.outcome,
        halt=position.halt,
        ran_out=turns.ran_out,
        orders=plans.ORDERS,
        send_ahead=plans.SEND_AHEAD,
    ),
    secrets=Secrets(
        hides_something=True,
        view_type=view.WhiteWhaleView,
        view=view.view,
        redact=view.redact,
        conceal=view.conceal,
    ),
    words=Words(
        read_move=notation.read_move,
        describe_move=sentences.describe_move,
        describe_event=sentences.describe_event,
        describe_seat=sentences.describe_seat,
        guide=guide.GUIDE,
        offer_turns=offer_turns,
        describe_turn=recap.describe_turn,
        summarise_turns=summary.summarise_turns,
        cues=cues.cues,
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
        team_talk=team_talk.TEAM_TALK,
    ),
)

"""Matches between bots, with no database."""

import hashlib
import random as shared_random
import time
from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec import Struct, field

from games.engine.contract.bots import find_bot
from games.engine.contract.events import MovePlayed, Seat
from games.engine.contract.statuses import SeatStatus
from games.engine.contract.title import AnyTitle, Bot
from games.engine.match import setup
from games.engine.match.draft import MatchDraft
from games.engine.match.move_lists import play_list
from games.engine.match.visibility import bot_view
from games.engine.refusals import BadInput, Refusal
from games.engine.words.english import quoted


class SimulationTotals(Struct):
    """The results of a run. A shared win counts for each winner; `moves` includes forced ones."""

    matches: int
    wins: list[int]
    draws: int = 0
    moves: int = 0
    seconds: float = 0.0
    # How many matches took each number of rounds.
    rounds: Counter[int] = field(default_factory=Counter)
    # How many were ended by the title's limit on turns or rounds.
    ran_out: int = 0

    def add(self, other: "SimulationTotals") -> None:
        """Add another run's results to these."""
        self.matches += other.matches
        self.wins = [own + more for own, more in zip(self.wins, other.wins, strict=True)]
        self.draws += other.draws
        self.moves += other.moves
        self.seconds += other.seconds
        self.rounds += other.rounds
        self.ran_out += other.ran_out


def simulate(
    title: AnyTitle, names: Sequence[str], matches: int, seed: int, options: object, first: int = 0
) -> SimulationTotals:
    """Play matches from number `first` on. A seed and a number fix a match. Raises `BadInput`."""
    bots = [find_bot(title, name) for name in names]
    seats = [Seat(SeatStatus.SEATED, bot=name) for name in names]
    totals = SimulationTotals(matches, [0] * len(seats))
    began = time.perf_counter()
    for number in range(first, first + matches):
        secret = hashlib.sha256(f"{seed}:{number}".encode()).digest()
        draft = setup.create(title, seats, options, secret)
        random = Random(secret)
        # So that a bot which calls the `random` module repeats too.
        shared_random.seed(b"shared" + secret)
        setup.start(draft)
        while (result := draft.state.result) is None:
            seat = draft.waiting_on[0]
            _take_move(draft, seat, bots[seat], random)
        for winner in result.winners:
            totals.wins[winner] += 1
        totals.draws += not result.winners
        totals.rounds[title.rules.round_of(draft.state.position)] += 1
        totals.ran_out += title.rules.ran_out(draft.state.position)
        totals.moves += sum(isinstance(event, MovePlayed) for event in draft.events)
    totals.seconds = round(time.perf_counter() - began, 3)
    return totals


def _take_move(draft: MatchDraft, seat: int, bot: Bot, random: Random) -> None:
    who = f"The bot {draft.state.seats[seat].bot} in seat {seat}"
    view, legal = bot_view(draft.title, draft.state, seat), draft.legal(seat)
    try:
        answer = bot(view, seat, legal, random)
    except (Exception, SystemExit) as error:
        raise BadInput(f"{who} raised {type(error).__name__}: {error}") from error
    try:
        play_list(draft, seat, [draft.title.words.read_move(draft.state.position, str(answer))])
    except Refusal as refusal:
        raise BadInput(f"{who} answered {quoted(answer)}. {refusal.detail}") from refusal

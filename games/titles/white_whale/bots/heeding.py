"""How a bot boat plays while a request from its team holds."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from games.engine.contract.title import Bot
from games.engine.words.english import listed
from games.titles.white_whale.bots.casual_boats import discard_or_end
from games.titles.white_whale.bots.move_targets import targets
from games.titles.white_whale.rules.cards import (
    NAMES,
    ROPE_LENGTH,
    SMASH_REACH,
    throw_damage,
)
from games.titles.white_whale.rules.hexes import distance, within
from games.titles.white_whale.rules.position import FULL_CREW, WHALE_STEPS
from games.titles.white_whale.rules.view import WhiteWhaleView
from games.titles.white_whale.words.team_requests import Request

# Just beyond a swim and a smash.
_OUT_OF_REACH = WHALE_STEPS + SMASH_REACH + 1


class Step(NamedTuple):
    """What a boat says that it is doing, and its next move. With none, it plays its own way."""

    text: str
    move: str | None = None


def heeding(stored_request: str, bot: Bot) -> Bot:
    """Make a bot do what was asked, and leave every other choice to it."""
    request = msgspec.json.decode(stored_request, type=Request)

    def choose(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
        # It always dodges as it sees fit.
        if view["attack"] or view["round"] > request.last_round:
            return bot(view, seat, legal, random)
        turn = Turn(request, view, seat, legal)
        move = turn.next_step().move or bot(turn.as_json(), seat, turn.moves, random)
        # It cannot end its turn with more cards than crew, even those that it was asked to keep.
        return move if move in legal else f"discard {turn.kept[0]}"

    return choose


class Turn:
    """A boat's turn as it would be if the cards that it must keep had been discarded."""

    def __init__(self, request: Request, view: dict[str, Any], seat: int, legal: list[str]) -> None:
        seen = msgspec.convert(view, WhiteWhaleView)
        held = seen.boats[seat - 1].hand or ()
        self.request, self.options = request, view["options"]
        self.kept = tuple(card for card in held if card in request.keeps)
        self.hand = tuple(card for card in held if card not in request.keeps)
        self.boat = replace(seen.boats[seat - 1], hand=self.hand, hand_size=len(self.hand))
        pile = seen.decks.whaler
        self.seen = replace(
            seen,
            boats=tuple(self.boat if boat.seat == seat else boat for boat in seen.boats),
            decks=replace(
                seen.decks, whaler=replace(pile, discard=tuple(sorted(pile.discard + self.kept)))
            ),
        )
        self.moves = [move for move in legal if not set(move.split()) & set(self.kept)]
        if "end" not in legal and len(self.hand) <= self.boat.crew:
            self.moves.append("end")
        self.whale = seen.whale.last_seen or self.boat.at

    def as_json(self) -> dict[str, Any]:
        seen = msgspec.json.decode(msgspec.json.encode(self.seen), type=dict[str, Any])
        return seen | {"options": self.options}

    def next_step(self) -> Step:
        """Work out what the request calls for now."""
        other = self.request.boat
        match self.request.aim:
            case "rope" | "harpoon" as card:
                return self._throw([card])
            case "attack":
                return self._attack()
            case "stay-back":
                return self._take_station("I am keeping back from the Whale.", self._danger)
            case "close-in":
                text = "I am closing in on the Whale."
                return self._take_station(text, lambda space: _beyond(space, self.whale, 2))
            case "heal":
                return self._heal(other)
            case "help" if other:
                steps = (self._heal(other), self._attack())
                return next((step for step in steps if step.move), None) or self._follow(other)
            case "follow" if other:
                return self._follow(other)
        kept = listed(dict.fromkeys(NAMES[card] for card in self.kept))
        return Step(kept and f"I am not playing my {kept}.")

    def _attack(self) -> Step:
        return self._throw([card for card in ("harpoon", "rope") if card not in self.request.keeps])

    def _throw(self, cards: list[str]) -> Step:
        if not (held := [card for card in self.hand if card in cards]):
            return _cannot(f"I have no {listed((NAMES[card] for card in cards), 'or') or 'weapon'}")
        if self.seen.whale.submerged:
            if "harpoon" not in held or not (self.seen.keen_eye or "keen-eye" in self.moves):
                return _cannot("The Whale is under water")
            if not self.seen.keen_eye:
                return Step("I am looking for the Whale, to harpoon it.", "keen-eye")
            held = [card for card in held if card == "harpoon"]

        def damage(space: str) -> int:
            return sum(throw_damage(card, space, self.whale) for card in held)

        if not (spaces := [space for space in self._reach() if damage(space)]):
            nearer = self._row(lambda space: _beyond(space, self.whale, 2))
            return Step("The Whale is out of my reach, so I am rowing towards it.", nearer)
        best = min(spaces, key=lambda s: (self._sprints_to(s), -damage(s), self._steps_to(s)))
        return Step(f"I am going to {held[0]} the Whale.", self._move_towards(best) or held[0])

    def _heal(self, seat: int | None) -> Step:
        others = [boat for boat in self.seen.boats if boat.seat != self.boat.seat]
        patient = self.seen.boats[seat - 1] if seat else min(others, key=lambda boat: boat.crew)
        if patient.crew >= FULL_CREW:
            return _cannot(f"Boat {patient.seat} has a full crew")
        if "first-aid" not in self.hand:
            return _cannot("I have no First Aid")
        if not (beside := [space for space in self._reach() if distance(space, patient.at) <= 1]):
            text = f"I cannot reach boat {patient.seat} yet, so I am rowing towards it."
            return self._follow(patient.seat)._replace(text=text)
        move = self._move_towards(min(beside, key=self._steps_to)) or f"first-aid {patient.seat}"
        return Step(f"I am giving First Aid to boat {patient.seat}.", move)

    def _follow(self, seat: int) -> Step:
        leader = self.seen.boats[seat - 1].at
        text = f"I am keeping close to boat {seat}."
        return self._take_station(text, lambda space: _beyond(space, leader, 1))

    def _take_station(self, text: str, cost: Callable[[str], int]) -> Step:
        """Row to the cheapest space and stay there, playing only the cards that reach."""
        cards = ["harpoon", *(f"first-aid {seat}" for seat in targets(self.moves, "first-aid"))]
        if self.request.aim == "close-in":
            # A rope would tie a boat to the Whale, and so drag it from anywhere else.
            cards.append("rope")
        play, row = next((card for card in cards if card in self.moves), None), self._row(cost)
        move = (row or play) if self.request.aim == "close-in" else (play or row)
        return Step(text, move or discard_or_end(self.seen, self.boat, self.moves))

    def _danger(self, space: str) -> int:
        return max(0, _OUT_OF_REACH - distance(space, self.whale))

    def _row(self, cost: Callable[[str], int]) -> str | None:
        spaces = [self.boat.at, *targets(self.moves, "move")]
        best = min(spaces, key=lambda space: (cost(space), self._steps_to(space)))
        return None if best == self.boat.at else f"move {best}"

    def _reach(self) -> Iterable[str]:
        """The spaces that it can get to this turn, with its Sprints."""
        steps = self.seen.steps_left + self.hand.count("sprint")
        for space in within(self.options["radius"], self.boat.at, steps):
            if not self.boat.ropes or distance(space, self.whale) <= ROPE_LENGTH:
                yield space

    def _move_towards(self, goal: str) -> str | None:
        if goal == self.boat.at:
            return None
        verb = "move" if self.seen.steps_left else "sprint"
        spaces = targets(self.moves, verb)
        return f"{verb} {min(spaces, key=lambda space: distance(space, goal))}"

    def _steps_to(self, space: str) -> int:
        return distance(self.boat.at, space)

    def _sprints_to(self, space: str) -> int:
        return max(0, self._steps_to(space) - self.seen.steps_left)


def _beyond(space: str, goal: str, near_enough: int) -> int:
    return max(0, distance(space, goal) - near_enough)


def _cannot(why: str) -> Step:
    return Step(f"{why}, so I am playing my own way this turn.")

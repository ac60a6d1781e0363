"""Ways to wait less: a standing order for dodges, and boats' turns sent ahead."""

from games.engine.contract.plans import SendAheadRules, StandingOrder
from games.titles.white_whale.rules.apply_events import evolve
from games.titles.white_whale.rules.attacks import in_reach
from games.titles.white_whale.rules.cards import ROPE_LENGTH
from games.titles.white_whale.rules.events import TurnBegan
from games.titles.white_whale.rules.hexes import distance, within
from games.titles.white_whale.rules.position import WHALE, Attack, Position


def _is_boat(seat: int) -> bool:
    return seat != WHALE


def _dodge(position: Position, seat: int, choice: str, forced: str | None) -> str | None:
    if position.attack is None or choice == "ask":
        return forced
    if choice == "always-ask":
        return None
    step = _first_step_to_safety(position, position.attack, seat) if choice == "auto" else None
    return f"sprint {step}" if step else "brace"


def _first_step_to_safety(position: Position, attack: Attack, seat: int) -> str | None:
    boat, whale = position.boat(seat), position.whale.at
    first_steps = {boat.at: ""}
    for _ in range(position.hands[seat].count("sprint")):
        first_steps = {
            space: first or space
            for at, first in first_steps.items()
            for space in within(position.radius, at, 1)
            if space != at and (not boat.ropes or distance(space, whale) <= ROPE_LENGTH)
        }
        if safe := [space for space in first_steps if not in_reach(attack, whale, space)]:
            return first_steps[max(safe, key=lambda space: distance(space, whale))]
    return None


def _preview(position: Position, seat: int) -> Position | None:
    if position.turn is None or not WHALE < position.turn < seat or not position.boat(seat).crew:
        return None
    return evolve(position, TurnBegan(position.round, position.boat(seat).crew, seat=seat))


ORDERS = {
    "dodge": StandingOrder(
        question="When the Whale attacks you",
        choices={
            "ask": "Ask me if I hold a Sprint. The wait tells the Whale that I do.",
            "always-ask": "Always ask me, which gives nothing away.",
            "auto": "Sprint if that escapes, and otherwise brace.",
            "never": "Always brace, and keep my Sprints.",
        },
        concerns=_is_boat,
        choose_move=_dodge,
    )
}
SEND_AHEAD = SendAheadRules(
    when="A boat can send its turn ahead once the Whale has ended its own.",
    concerns=_is_boat,
    preview=_preview,
    reveals=lambda move: move == "keen-eye",
)

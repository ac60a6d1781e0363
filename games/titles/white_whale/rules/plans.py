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


def _dodge(table: Position, seat: int, choice: str, forced: str | None) -> str | None:
    if table.attack is None or choice == "ask":
        return forced
    if choice == "always-ask":
        return None
    step = _first_step_to_safety(table, table.attack, seat) if choice == "auto" else None
    return f"sprint {step}" if step else "brace"


def _first_step_to_safety(table: Position, attack: Attack, seat: int) -> str | None:
    boat, whale = table.boat(seat), table.whale.at
    first_steps = {boat.at: ""}
    for _ in range(table.hands[seat].count("sprint")):
        first_steps = {
            space: first or space
            for at, first in first_steps.items()
            for space in within(table.radius, at, 1)
            if space != at and (not boat.ropes or distance(space, whale) <= ROPE_LENGTH)
        }
        if safe := [space for space in first_steps if not in_reach(attack, whale, space)]:
            return first_steps[max(safe, key=lambda space: distance(space, whale))]
    return None


def _preview(table: Position, seat: int) -> Position | None:
    if table.turn is None or not WHALE < table.turn < seat or not table.boat(seat).crew:
        return None
    return evolve(table, TurnBegan(table.round, table.boat(seat).crew, seat=seat))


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
        obey=_dodge,
    )
}
FORESIGHT = SendAheadRules(
    when="A boat can send its turn ahead once the Whale has ended its own.",
    concerns=_is_boat,
    preview=_preview,
    reveals=lambda move: move == "keen-eye",
)

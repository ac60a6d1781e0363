"""Whole matches from a separate implementation of the rules, replayed step by step."""

import gzip
import json
from collections import deque
from pathlib import Path

import pytest

from games.engine.contract.title import SEES_ALL
from games.titles import TITLES
from tests.playing import as_json

TRACES = [
    pytest.param(json.loads(line), id=f"{path.name.split('.')[0]}-{number}")
    for path in sorted(Path(__file__).with_name("traces").glob("*.jsonl.gz"))
    for number, line in enumerate(gzip.decompress(path.read_bytes()).splitlines(), start=1)
]


class ScriptedChance:
    def __init__(self, chance):
        chance = chance or {}
        draws = [card for _, card in chance.get("draws", [])]
        self.left = deque(draws or [chance[key] for key in ("spin", "roll") if key in chance])

    def pick(self, outcomes):
        assert self.left[0] in outcomes
        return self.left.popleft()


def test_every_title_has_traces():
    assert {trace.values[0]["game"] for trace in TRACES} == set(TITLES)


@pytest.mark.parametrize("trace", TRACES)
def test_a_trace_replays_to_the_same_views_legal_moves_and_result(trace):
    title, seats = TITLES[trace["game"]], range(trace["seats"])
    position = title.rules.initial_position(
        len(seats), title.options.read(trace["options"], len(seats))
    )

    for number, step in enumerate(trace["steps"]):
        chance = ScriptedChance(step["chance"])
        if number == 0:
            events = title.rules.setup(position, chance)
        else:
            assert title.rules.outcome(position) is None
            events = title.rules.decide(
                position, step["seat"], title.words.read_move(position, step["move"]), chance
            )
        for event in events:
            position = title.rules.evolve(position, event)

        drawn = [[e.seat, card] for e in events for card in getattr(e, "cards", ())]
        legal = {
            str(seat): sorted(moves)
            for seat in seats
            if (moves := title.rules.legal(position, seat))
        }
        assert not chance.left, number
        assert drawn == (step["chance"] or {}).get("draws", []), number
        assert as_json(title.secrets.view(position, SEES_ALL)) == step["view"], number
        assert legal == {seat: sorted(moves) for seat, moves in step["legal"].items()}, number

    assert as_json(title.rules.outcome(position)) == {
        "winners": trace["winners"],
        "places": trace["places"],
    }

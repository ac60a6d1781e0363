"""A turn's summary leaves out no change of score or state, and names no space."""

import re
from collections import Counter

import pytest

from games.titles import TITLES
from games.titles.free_willy.rules import events as race
from games.titles.white_whale.rules import events as hunt
from tests.playing import finished, recap_of

# For each event, the words that must tell of it. `{who}` is the piece that it befell.
TOLD_AS = {
    "free-willy": {
        race.PawnDetected: "Stone sent {who} back|{who} met Stone",
        race.PawnDrifted: "A buoy sent {who} back",
        race.PawnLeapt: "Willy took {who} to the leader",
    },
    "white-whale": {
        hunt.WhaleHit: r"hit {who} for \d+ damage|{who} .*lost \d+ hit point",
        hunt.BoatHit: r"took .*\d crew (each )?from .*{who}",
        hunt.BoatDodged: "{who} .*dodged a (Charge|Smash)",
        hunt.BoatPushed: "{who} .*pushed away",
        hunt.BoatTowed: "{who} .*towed",
        hunt.BoatEmptied: "{who} .*capsized",
        hunt.CrewRevived: r"gave {who} \d crew back",
        hunt.RopeAttached: "{who} .*roped",
        hunt.RopeCut: "{who} .*lost a rope",
        hunt.WhaleSubmerged: "{who} .*under water",
        hunt.WhaleSurfaced: "{who} .*surfaced",
        hunt.WhaleSpotted: "{who} .*spotted",
    },
}
PIECES = {
    "free-willy": ["Ana", "Ben", "Cy", "Di"],
    "white-whale": ["the Whale", "boat 1", "boat 2", "boat 3"],
}


def turns_of(draft, you):
    """Each line of a match's recap, with the events from it to the next."""
    lines = recap_of(draft, you, you).lines()
    ends = [*(line.seq for line in lines[1:]), len(draft.events) + 1]
    for line, end in zip(lines, ends, strict=True):
        yield line, draft.events[line.seq - 1 : end - 1]


@pytest.mark.parametrize("game", TOLD_AS)
def test_every_change_of_score_or_state_is_in_the_summary_of_its_turn(game):
    met = Counter()
    for seed in range(12):
        draft, you = finished(TITLES[game], 4, seed=seed), (None, 0, 1)[seed % 3]
        names = ["you" if seat == you else name for seat, name in enumerate(PIECES[game])]
        for turn, happened in turns_of(draft, you):
            told = "\n".join(line.text for line in turn.summary if not line.is_routine)
            for event in happened:
                if words := TOLD_AS[game].get(type(event)):
                    who = names[getattr(event, "seat", 0)]
                    assert re.search(words.format(who=who), told, re.IGNORECASE), (event, told)
                    met[type(event)] += 1
            damage = sum(event.damage for event in happened if isinstance(event, hunt.WhaleHit))
            assert sum(map(int, re.findall(r"(\d+) (?:damage|hit point)", told))) == damage
            for line in turn.summary:
                assert not re.search(r"\b[a-z]\d+\b|crossing", line.text)
                assert line.seat is None or names[line.seat].lower() in line.text.lower()

    assert set(met) == set(TOLD_AS[game])

"""A summary leaves out no change of score or state, and gives no coordinates."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from games.engine.contract.events import MovePlayed
from games.engine.contract.summaries import SeenTurn
from games.titles import TITLES
from games.titles.free_willy.rules import events as race
from games.titles.white_whale.rules import events as hunt
from tests.playing import finished, recap_of

# For each event, the words that must tell of it. `{who}` is the piece that it befell.
TOLD_AS = {
    "free-willy": {
        race.PawnDetected: "{who} .*(got sent back by|ran into) Stone",
        race.PawnDrifted: "{who} .*hit a buoy",
        race.PawnLeapt: "{who} .*leapt ahead",
    },
    "white-whale": {
        hunt.WhaleHit: r"hit {who} for \d+ damage|{who} .*lost \d+ hit point",
        hunt.BoatHit: r"took .*\d crew (each )?from .*{who}",
        hunt.BoatDodged: "{who} .*dodged a (Charge|Smash)",
        hunt.BoatPushed: "{who} .*pushed away",
        hunt.BoatTowed: "{who} .*towed",
        hunt.BoatEmptied: "{who} .*capsized",
        hunt.CrewRevived: r"gave \d crew back to {who}",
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
    """The summary of each turn by itself, with its events."""
    recap = recap_of(draft, you, you)
    lines = recap.lines()
    ends = [*(line.seq for line in lines[1:]), len(draft.events) + 1]
    for line, end in zip(lines, ends, strict=True):
        so_far = replace(recap, stream=recap.stream[: end - 1])
        yield so_far.summary(line.seq), draft.events[line.seq - 1 : end - 1]


@pytest.mark.parametrize("game", TOLD_AS)
def test_every_change_of_score_or_state_is_in_the_summary_of_its_turn(game):
    met = Counter()
    for seed in range(12):
        # In a crowded race, only the last of what befalls another pawn is told.
        seats = 2 if game == "free-willy" else 4
        draft, you = finished(TITLES[game], seats, seed=seed), (None, 0, 1)[seed % 3]
        names = ["you" if seat == you else name for seat, name in enumerate(PIECES[game])]
        for summary, happened in turns_of(draft, you):
            told = "\n".join(line.text for line in summary if line.importance != "routine")
            for event in happened:
                if words := TOLD_AS[game].get(type(event)):
                    who = names[getattr(event, "seat", 0)]
                    assert re.search(words.format(who=who), told, re.IGNORECASE), (event, told)
                    met[type(event)] += 1
            damage = sum(event.damage for event in happened if isinstance(event, hunt.WhaleHit))
            vital = "\n".join(line.text for line in summary if line.importance == "vital")
            assert sum(map(int, re.findall(r"(\d+) (?:damage|hit point)", vital))) == damage
            assert told.count(" crew") == vital.count(" crew")
            for line in summary:
                assert not re.search(r"\b[a-z]\d+\b|crossing", line.text)
                assert line.seat is None or names[line.seat].lower() in line.text.lower()

    assert set(met) == set(TOLD_AS[game])


def test_in_a_crowded_race_the_last_thing_that_befell_each_pawn_is_told():
    told_as, met = TOLD_AS["free-willy"], set()
    for seed in range(12):
        draft, you = finished(TITLES["free-willy"], 4, seed=seed), (None, 0, 1)[seed % 3]
        for summary, happened in turns_of(draft, you):
            told = "\n".join(line.text for line in summary if line.importance != "routine")
            last = {event.seat: type(event) for event in happened if type(event) in told_as}
            for seat, kind in last.items():
                who = "You" if seat == you else PIECES["free-willy"][seat]
                assert re.search(told_as[kind].format(who=who), told), (kind, told)
            met.update(last.values())

    assert met == set(told_as)


def test_a_race_is_summed_up_in_one_sentence_for_each_pawn():
    def turn(seat, roll, move, to, *after, forced=False):
        happened = [
            race.DieRolled(roll, seat=seat),
            MovePlayed(seat=seat, move=move, forced=forced),
            race.PawnMoved(to, seat=seat),
        ]
        return SeenTurn([*happened, *after], start)

    title = TITLES["free-willy"]
    start = title.secrets.view(finished(title, 2, seed=0).state.position, None)
    turns = [
        turn(0, 4, "path", "p4"),
        turn(1, 5, "path stop", "red"),
        turn(0, 1, "path", "p5", forced=True),
        turn(1, 6, "channel", "c4", race.PawnDetected("c4", "p2", seat=1), forced=True),
        turn(0, 3, "path", "p8", forced=True),
        turn(1, 2, "path", "p4", forced=True),
    ]

    assert [line.text for line in title.words.summarise_turns(turns, ["Ana", "Ben"], 0)] == [
        "You went 4, then had to go 4 in 2 turns.",
        "Ben stopped on red, ran into Stone and went back, then went 2.",
    ]
    assert [line.text for line in title.words.summarise_turns(turns, ["Ana", "Ben", "Cy"], 2)] == [
        "Ana went 8.",
        "Ben ran into Stone and went back.",
    ]
    own = title.words.summarise_turns(turns, ["Ana", "Ben", "Cy"], 1)[0]
    assert own.text == "You ran into Stone and went back."

"""For each title: options to try, and moves that are well formed but often illegal."""

import pytest

from games.titles import TITLES

SMALL_BOARD = {
    "path": ["start", "seaweed", "plain", "crossing red", "willy", "buoy red", "finish"],
    "channel": ["arrow", "crossing red", "open", "arrow"],
    "spinner": [1, 2, 3],
}
LARGE_BOARD = {
    "path": [
        *["start", "seaweed", *["plain"] * 20, "crossing red", *["plain"] * 120],
        *["crossing blue", "crossing pink", "willy", *["plain"] * 52, "buoy red", "finish"],
    ],
    "channel": [
        *["arrow", "open", "crossing red", *["open"] * 54],
        *["crossing blue", "crossing pink", "arrow"],
    ],
    "spinner": list(range(1, 13)),
}
OPTIONS = {
    "krill": {"least": {"krill": 4}, "most": {"krill": 20}},
    "free-willy": {"least": {"board": SMALL_BOARD}, "most": {"board": LARGE_BOARD}},
    "white-whale": {
        "least": {
            "radius": 3,
            "hit_points": 6,
            "round_limit": 4,
            "whale_deck": {"charge": 2, "submerge": 3, "dive": 1, "smash": 2},
            "whaler_deck": {"sprint": 3, "harpoon": 2, "rope": 3, "keen-eye": 2, "first-aid": 2},
        },
        "most": {
            "radius": 8,
            "hit_points": 40,
            "round_limit": 8,
            "whale_deck": {"charge": 20, "submerge": 20, "smash": 20},
            "whaler_deck": {"sprint": 30, "rope": 30},
        },
    },
}
# Every option at its limit, with every kind of card.
GREATEST = {
    "krill": {"krill": 20},
    "free-willy": OPTIONS["free-willy"]["most"],
    "white-whale": {
        "radius": 8,
        "hit_points": 40,
        "round_limit": 200,
        "whale_deck": dict.fromkeys(["charge", "submerge", "dive", "smash"], 15),
        "whaler_deck": dict.fromkeys(["sprint", "harpoon", "rope", "keen-eye", "first-aid"], 12),
    },
}
PROBES = {
    "krill": ["gulp 1", "gulp 2", "gulp 3"],
    "free-willy": ["path", "path stop", "channel", "channel stop"],
    "white-whale": [
        *["harpoon", "rope", "keen-eye", "smash", "submerge", "brace", "end"],
        *(f"{verb} {seat}" for verb in ("charge", "dive", "first-aid") for seat in (1, 2)),
        *(
            f"{verb} {at}"
            for verb in ("start", "move", "sprint")
            for at in ("a1", "c3", "d4", "f6")
        ),
        *(f"discard {card}" for card in ("charge", "dive", "sprint", "rope", "first-aid")),
    ],
}


def setups_of(titles):
    return [
        pytest.param(title, seats, options, id=f"{slug}-{seats}-{name}")
        for slug, title in titles.items()
        for seats in title.seat_counts
        for name, options in {"default": {}, **OPTIONS[slug]}.items()
    ]


SETUPS = setups_of(TITLES)

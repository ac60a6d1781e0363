import pytest

from games.matches.reading.seat_names import display_names
from games.matches.reading.selectors import visible_match


@pytest.mark.parametrize(
    ("game", "bots", "names"),
    [
        ("free-willy", "casual expert", ["Casual bot", "Expert bot"]),
        ("free-willy", "casual random casual", ["White bot", "Random bot", "Green bot"]),
        ("white-whale", "casual casual", ["Red bot", "Green bot"]),
    ],
)
def test_bots_of_one_level_are_told_apart_by_colour(ana, game, bots, names):
    seats = ["ana", *(f"bot:{level}" for level in bots.split())]
    match = ana.post("matches/", {"game": game, "seats": seats}, status=201)

    assert display_names(visible_match(match["id"], None)) == ["ana", *names]

from msgspec.structs import replace

from games.titles.free_willy.rules.turns import TURN_LIMIT
from games.titles.free_willy.words.previews import PREVIEWS
from tests.games.titles.free_willy.test_rules import to_move


def test_on_the_last_turn_only_the_choice_that_stays_behind_is_warned_of():
    earlier = to_move(("p2", "p4"), roll=3).position
    last = replace(earlier, turns_begun=TURN_LIMIT)

    assert PREVIEWS.warning(last, 0, "path stop") == "This ends the race, and you lose."
    assert PREVIEWS.warning(last, 0, "path") == PREVIEWS.warning(earlier, 0, "path stop") == ""

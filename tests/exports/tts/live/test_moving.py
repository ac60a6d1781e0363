"""Moves by drop and by button, and a site that is hard to reach."""

import json
from itertools import pairwise

import pytest

from tests.exports.tts.fake_game import Undocumented
from tests.exports.tts.fake_web import BROKEN, SILENT, Reply
from tests.exports.tts.live.tables import approval, caught_up, hand_in, hunt
from tests.factories import MatchFactory

pytestmark = pytest.mark.any_database


@pytest.fixture
def match(ana, ben, cy):
    """Boat 1 is to play, from f6."""
    match = hunt(ana, ben, cy)
    ana.move(match, "start a1")
    return match


@pytest.fixture
def table(table_for, match, ben):
    table = table_for(match, seats=3)
    table.pair("Red", approval(ben, match))
    return table.until(lambda: table.choices("Red"))


def moves_in(table):
    return [json.loads(call.body) for call in table.network.calls if call.path.endswith("moves/")]


def spoil(table, route, *outcomes):
    """The next calls to a route have these outcomes, and do not reach the site."""
    left = list(outcomes)
    table.network.mishap = lambda call, send: (
        left.pop(0) if left and call.path.endswith(route) else send()
    )
    return left


def test_lifting_a_piece_rings_its_spaces_and_a_drop_plays_the_move(table, match, ben, visitor):
    you = ben.read(match)["you"]
    legal = [m["move"].split()[1] for m in you["legal_moves"] if m["move"].startswith("move")]
    drawing = {"points": [[0, 1, 0], [90, 1, 90]], "color": [1, 0, 0], "thickness": 0.1}
    table.lines = [drawing]

    assert table.lift("Red", "Boat 1")[1:] == legal
    assert table.drop("Red", "Boat 1", "f4") is None

    assert table.choices("Red") == [] and table.lines == [drawing]
    assert moves_in(table) == [{"moves": ["move f4"], "decision": you["decision"]}]
    table.check(caught_up(table, visitor, match), hand_in(ben.read(match)))
    assert table.space_of("Boat 1") == "f4"


def test_a_refused_drop_glides_back_with_the_sites_reason(table):
    table.lift("Red", "Boat 1")
    table.drop("Red", "Boat 1", "f11")
    table.until(lambda: table.told)

    assert table.told == [("Red", "f11 is 5 steps away and you have 3.")]
    assert table.named("Boat 1").goal and table.space_of("Boat 1") == "f6"
    assert "End your turn" in table.choices("Red")


def test_a_piece_that_is_put_back_or_is_not_ones_own_makes_no_move(table, match, ben, visitor):
    table.lift("Red", "Boat 1")
    assert table.drop("Red", "Boat 1", "f6") is None
    assert table.drop("Green", "Boat 1", "f5").startswith("That is not your piece")
    for name in ("Whale", "Board", "Boat 1 crew 1", "Hit point 1", table.hand("Red")[0].name):
        assert not table.may("Red", "PickUp", name)
    assert not table.may("Red", "Delete", "Boat 1")
    assert not table.script.tryObjectEnterContainer(None, table.named("Boat 1").proxy)
    table.script.on_seat_button(table.player("Green"), "-1", "Red_1")

    table.check(caught_up(table, visitor, match), hand_in(ben.read(match)))
    assert moves_in(table) == []


def test_a_choice_that_the_match_has_overtaken_is_not_played(table, match, ben):
    ben.move(match, "move f5")

    table.push("Red", "End your turn")
    table.until(lambda: table.told)

    assert table.told == [("Red", "The match has moved on. Choose again.")]
    assert ben.read(match)["waiting_on"] == [1]


def test_a_double_click_does_not_pick_a_space(table):
    table.push("Red", "Row to ...")
    table.script.on_seat_button(table.player("Red"), "-1", "Red_1")

    assert moves_in(table) == [] and "Back" in table.choices("Red")


def test_a_drop_where_two_moves_end_asks_which_is_meant(table_for, ana, ben):
    # From the crossing, every roll reaches FINISH by the path, and most do by the channel too.
    board = {
        "path": ["start", "seaweed", *["plain"] * 4, "crossing red", "finish"],
        "channel": ["arrow", *["open"] * 40, "crossing red", "arrow"],
        "spinner": [1],
    }
    match = MatchFactory(players=[ana.player, ben.player], options={"board": board})
    while True:
        [seat] = ana.read(match)["waiting_on"]
        api = (ana, ben)[seat]
        if api.read(match)["view"]["pawns"][seat] == "red":
            break
        api.move(match, "path stop")
    table = table_for(match, options={"board": board})
    colour = table.pair(table.colours[seat], approval(api, match))

    table.lift(colour, piece := api.read(match, "tabletop/seat/")["piece"])

    assert table.drop(colour, piece, "finish").startswith("More than one move ends there")
    assert moves_in(table) == []


def test_every_space_of_a_long_list_has_a_button(table_for, ana, ben, cy):
    match = hunt(ana, ben, cy)
    table, offered = table_for(match), []
    table.pair("White", approval(ana, match))
    table.push("White", "Start on ...")

    for _ in range(3):
        offered += table.choices("White")[:-2]
        table.push("White", "More")

    legal = ana.read(match)["you"]["legal_moves"]
    assert [f"start {space}" for space in offered] == [move["move"] for move in legal]
    table.push("White", "Back")
    assert table.choices("White") == ["Start on ..."]


def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(table, match, ben):
    lost = [BROKEN, SILENT]
    table.network.mishap = lambda call, send: (
        send() and lost.pop(0) if lost and call.method == "POST" else send()
    )

    table.lift("Red", "Boat 1")
    table.drop("Red", "Boat 1", "f5")
    table.until(lambda: table.choices("Red"))

    first, *again = moves_in(table)
    played = [e["data"]["move"] for e in ben.events(match) if e["type"] == "move.played"]
    assert again == [first] * 2 and played == ["start a1", "move f5"]
    assert table.told == [] and table.space_of("Boat 1") == "f5"


def test_a_move_that_never_arrives_is_taken_back(table):
    spoil(table, "moves/", *[BROKEN] * 5)

    table.lift("Red", "Boat 1")
    table.drop("Red", "Boat 1", "f5")
    table.until(lambda: table.told)

    assert table.told[0][1].startswith("The site did not answer")
    assert table.space_of("Boat 1") == "f6" and table.choices("Red")


def test_the_table_waits_longer_after_each_failure_and_obeys_a_limit(table, match, ben):
    limited = Reply(429, '{"code": "rate_limited", "detail": "Slow."}', (("Retry-After", "11"),))
    proxy_page, portal = Reply(404, "<h1>No backend</h1>"), Reply(200, "<h1>Sign in to Wi-Fi</h1>")
    left = spoil(table, "tabletop/", BROKEN, Reply(503), proxy_page, portal, limited)
    spoiled, polls = table.network.mishap, []

    def noted(call, send):
        polls.extend([(table.now, call.hold)] * call.path.endswith("tabletop/"))
        return spoiled(call, send)

    table.network.mishap = noted
    table.until(lambda: not left)
    assert table.status == "Cannot reach http://testserver. Trying again."
    table.until(lambda: len(polls) == 7)

    assert [int(b - a) for (a, _), (b, _) in pairwise(polls[:6])] == [1, 2, 4, 8, 11]
    assert [hold for _, hold in polls] == [20, 0, 0, 0, 0, 0, 10]
    assert table.status == f"Playing match {match.id}."


def test_an_answer_that_comes_after_the_table_gave_up_is_ignored(table, match, ben):
    late, run = [], table.network.run
    table.network.run = lambda call: (
        late.append(call) if call.path.endswith("tabletop/") and not late else run(call)
    )
    table.until(lambda: late)
    ben.move(match, "move f5")
    caught_up(table, ben, match)
    said = list(table.said)

    run(late[0])
    table.wait(3)

    assert said and table.said == said


def test_a_piece_that_is_held_is_left_alone_until_it_is_let_go(table, match, ben):
    table.lift("Red", "Boat 1")
    ben.move(match, "move f3")
    caught_up(table, ben, match)
    assert table.space_of("Boat 1") == "f6"

    table.drop("Red", "Boat 1", "f3")

    assert table.space_of("Boat 1") == "f3" and moves_in(table) == []


def test_what_is_deleted_comes_back_where_the_match_now_has_it(table, match, ben, visitor):
    buttons = len(table.buttons)
    for thing in (*map(table.named, ("Boat 1", "Board", "Hit point 1")), table.buttons[0][0]):
        table.destroy(thing)
    ben.move(match, "move f3")

    table.check(caught_up(table, visitor, match), hand_in(ben.read(match)))

    assert len(table.buttons) == buttons and table.status == f"Playing match {match.id}."


def test_a_piece_that_is_knocked_over_or_a_card_that_is_drawn_is_put_back(
    table, match, ben, visitor
):
    table.named("Boat 2").set("rot", [0, 0, 90])
    next(thing for thing in table.things if thing.kind == "Deck").api_deal(1, "Red")
    table.wait(2)

    table.check(caught_up(table, visitor, match), hand_in(ben.read(match)))


def test_a_table_plays_on_without_a_hand_zone(table, match, ben):
    table.destroy(table.zone("Green"))

    table.push("Red", "End your turn")
    caught_up(table, ben, match)

    assert ben.read(match)["waiting_on"] == [2] and "Your cards" in table.panel("Red")


@pytest.mark.parametrize(
    "call",
    [
        "WebRequest.stream('http://testserver/api/v1/')",
        "UI.setAttribute('status', 'blink', 'true')",
        "spawnObjectJSON({ json = '{}', snap = true })",
        "Player.Red.whisper('')",
    ],
)
def test_the_imitation_refuses_what_the_game_does_not_document(table, call):
    with pytest.raises(Undocumented):
        table.lua.execute(call)


def test_the_imitation_has_the_games_faults_and_reaches_only_its_own_site(table):
    assert table.script.JSON.decode(r'"\u00e9"') == "Ã©"
    with pytest.raises(Exception, match="only low bytes"):
        table.lua.execute("string.gsub('Staś', '%[', '(')")
    with pytest.raises(AssertionError, match="not the test's site"):
        table.lua.execute(
            "WebRequest.custom('https://spyhop.invalid/', 'GET', true, '', {}, print)"
        )

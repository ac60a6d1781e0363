"""What the site tells a table: little, nothing twice, and nothing that it may not know."""

from itertools import islice

import pytest

from exports.tts.live.updates import MOST_EVENTS_ACTED_OUT
from games.common.request_meta import HOLD
from games.engine.contract.events import Seat
from games.engine.match import setup
from games.matches.store import event_store
from games.titles import TITLES
from games.titles.free_willy.rules.board import MAX_CHANNEL, MAX_PATH
from tests.api import Api, play_out
from tests.exports.tts.fake_json import MOST_BYTES
from tests.exports.tts.live.tables import hunt
from tests.factories import MatchFactory, PlayerFactory
from tests.games.matches.reading.test_secrets import frozen
from tests.playing import at_random

pytestmark = pytest.mark.any_database


def pages(api, match, after):
    """Every answer that a table is given from one event on."""
    while True:
        answer = api.send("GET", f"matches/{match.id}/tabletop/?after={after}")
        if answer.status_code == 204:
            return
        yield answer
        after = answer.json()["version"]


def test_nothing_is_sent_while_nothing_changes_and_the_request_is_held(ana, ben, visitor):
    match = MatchFactory(players=[ana.player, ben.player])
    now = f"?after={match.state.version}&wait=20"

    table = visitor.send("GET", f"matches/{match.id}/tabletop/{now}")
    seat = ana.send("GET", f"matches/{match.id}/tabletop/seat/?after={match.state.version}")

    assert [(one.status_code, one.content) for one in (table, seat)] == [(204, b"")] * 2
    hold = table.wsgi_request.META[HOLD]
    assert (hold.etag, hold.seconds) == (match.state.version, 20)
    ana.act(match, "resign")
    over = f"matches/{match.id}/tabletop/?after={ana.read(match)['version']}&wait=20"
    assert HOLD not in visitor.send("GET", over).wsgi_request.META


def test_a_private_match_and_a_seat_are_only_for_their_players(ana, ben, cy, visitor):
    private = MatchFactory(players=[ana.player, ben.player], visibility="private")
    public = MatchFactory(players=[ana.player, ben.player])

    for route in ("tabletop/", "tabletop/seat/"):
        ana.read(private, route)
        cy.read(private, route, status=404)
    visitor.read(private, "tabletop/", status=404)
    visitor.read(public, "tabletop/seat/", status=401)
    assert cy.read(public, "tabletop/seat/", status=403)["code"] == "not_seated"


def test_every_event_is_told_once_and_a_table_that_is_lost_is_only_laid_out(ana, ben, cy, visitor):
    match = hunt(ana, ben, cy)
    version = play_out(match, ana, ben, cy, limit=90)["version"]
    first = version - MOST_EVENTS_ACTED_OUT

    answers = [answer.json() for answer in pages(visitor, match, first)]

    told = {step["seq"]: step.get("text") for answer in answers for step in answer["steps"]}
    caused = [e["seq"] for e in visitor.events(match)[first:] if e["type"] != "move.played"]
    assert list(told) == sorted(told) and all(told[seq] for seq in caused)
    assert [one.get("has_more", False) for one in answers] == [True] * (len(answers) - 1) + [False]
    for lost in (0, first - 1, version + 5):
        assert visitor.read(match, f"tabletop/?after={lost}") == answers[-1] | {"steps": []}


def test_a_choice_is_a_drop_only_if_it_rests_on_no_secret(ana, ben, cy):
    decks = {"whale_deck": {"submerge": 8}, "whaler_deck": {"sprint": 12}}
    match = hunt(ana, ben, cy, options=decks)

    def choices(api):
        offered = api.read(match, "tabletop/seat/")["choices"]
        moves = [c["move"] + space for c in offered for space in c.get("spaces", [""])]
        assert sorted(moves) == sorted(m["move"] for m in api.read(match)["you"]["legal_moves"])
        return {choice["label"].strip(): choice.get("is_drop", False) for choice in offered}

    assert choices(ana) == {"Start on": True}
    ana.move(match, "start a1")
    assert choices(ben) == {
        "Row to": True,
        "Sprint to": False,
        "Discard Sprint": False,
        "End your turn": False,
    }
    ben.move(match, "end"), cy.move(match, "end")
    assert choices(ana) == {"Swim to": True, "Stay on": True}
    ana.move(match, "move a2", "submerge", "end"), ben.move(match, "end"), cy.move(match, "end")
    assert choices(ana) == {"Swim to": False, "Stay on": False}


LARGEST = {
    "white-whale": {
        "radius": 8,
        "hit_points": 40,
        "whale_deck": dict.fromkeys(("charge", "submerge", "dive", "smash"), 15),
        "whaler_deck": dict.fromkeys(("sprint", "harpoon", "rope", "keen-eye", "first-aid"), 12),
    },
    "free-willy": {
        "board": {
            "path": ["start", "seaweed", "crossing orange", *["plain"] * (MAX_PATH - 4), "finish"],
            "channel": ["arrow", "crossing orange", *["open"] * (MAX_CHANNEL - 3), "arrow"],
            "spinner": [12],
        }
    },
}


@pytest.mark.parametrize("game", TITLES)
def test_the_largest_answers_are_a_few_kilobytes(db, game):
    # Names of the greatest length, in letters of four bytes each.
    players = [PlayerFactory(username=chr(0x20000 + seat) * 40) for seat in range(4)]
    seats = [Seat("seated", player.pk, reserved=True) for player in players]
    draft = setup.create(TITLES[game], seats, LARGEST[game], bytes(32), creator=players[0].pk)
    setup.start(draft)
    apis, sizes = [Api(player) for player in players], []

    for _ in islice(at_random(draft), 0, 121, 40):
        match = event_store.insert(frozen(draft))
        sizes += [
            len(api.send("GET", f"matches/{match.id}/tabletop/seat/").content) for api in apis
        ]
        sizes += [len(a.content) for a in pages(apis[0], match, max(1, match.state.version - 60))]

    assert 2000 < max(sizes) <= MOST_BYTES

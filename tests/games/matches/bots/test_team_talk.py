import dataclasses

import pytest
from django.test import Client
from msgspec.structs import replace

from games.matches.models import Match, Message
from games.matches.play import bot_talk
from games.matches.store import event_store
from tests.games.matches.bots.test_turns import let_bots_play
from tests.games.matches.scripted import dealt

HANDS = "dive dive dive dive", "sprint sprint sprint", "rope sprint keen-eye"
ANSWER = "Aye. For my next 2 turns I will play no Rope Harpoon."


@pytest.fixture
def hunt_with(ana, ben):
    """Ana is the Whale and Ben is to play. Left to itself, boat 2 would rope her."""

    def start(mate):
        match = dealt([ana.player, ben.player, mate], *HANDS, hit_points=30)
        ana.move(match, "start f4")
        return match

    return start


def tell(api, match, text, channel="team"):
    return api.act(match, "talk", 201, text=text, channel=channel)


def talk_of(api, match):
    return [line["text"] for line in api.read(match, "talk/")["results"]]


def page_of(api, match):
    browser = Client()
    if api.player:
        browser.force_login(api.player)
    return browser.get(f"/matches/{match.id}/").text


def ropes_after_a_round(match, ana, ben):
    ben.move(match, "end")
    position = let_bots_play(match).position
    ana.move(match, "move f4", "end")
    return position.boat(2).ropes


@pytest.mark.parametrize("asks_before_the_whale_ends", [False, True])
def test_a_bot_heeds_its_team_for_two_turns_and_says_so(
    asks_before_the_whale_ends, ana, ben, caplog
):
    match = dealt([ana.player, ben.player, "bot:casual"], *HANDS, hit_points=30)
    if asks_before_the_whale_ends:
        tell(ben, match, "DONT roep it")
    ana.move(match, "start f4")
    if not asks_before_the_whale_ends:
        tell(ben, match, "DONT roep it")

    ropes = [ropes_after_a_round(match, ana, ben) for _ in range(3)]

    assert [count > 0 for count in ropes] == [False, False, True]
    assert talk_of(ben, match) == ["DONT roep it", ANSWER, "I am not playing my Rope Harpoon."]
    assert not caplog.records


def test_a_bots_line_is_for_its_team_until_the_end(hunt_with, ana, ben, visitor):
    match = hunt_with("bot:gentle")
    before, rows = ana.read(match), Match.objects.values("undispatched_since", "updated_at")
    marks = rows.get()
    tell(ben, match, "don't rope it")

    line = ben.read(match, "talk/")["results"][1]
    assert (line["player"], line["bot_seat"], line["channel"]) == ("bot:gentle", 2, "team")
    assert "<b>Gentle bot</b>" in page_of(ben, match)
    assert "Aye" not in page_of(ana, match)
    assert talk_of(ana, match) == talk_of(visitor, match) == []
    assert (ana.read(match), rows.get()) == (before, marks)
    ana.act(match, "resign")
    assert talk_of(visitor, match)[1] == ANSWER
    assert 'class="own"' not in page_of(visitor, match)


def test_nobody_can_report_a_bot_and_a_mute_does_not_hide_it(hunt_with, ben):
    match = hunt_with("bot:casual")
    ben.send("PUT", "me/mutes/ana/")
    tell(ben, match, "don't rope it")

    line = ben.read(match, "talk/")["results"][1]

    assert "A bot wrote" in ben.act(match, f"talk/{line['id']}/report", 400)["detail"]


def test_table_talk_and_chatter_steer_nobody(hunt_with, ana, ben):
    match = hunt_with("bot:casual")
    tell(ana, match, "don't rope it", "table")
    tell(ben, match, "don't rope it", "table")
    tell(ben, match, "I don't think I can rope it")

    assert ropes_after_a_round(match, ana, ben) == 1
    assert not Message.objects.filter(player=None).exists()


def test_the_last_request_holds_and_only_its_answer_stays(hunt_with, ana, ben):
    match = hunt_with("bot:casual")
    lines = ["rope it", "attack", "don't rope it", "good luck"]
    for line in lines:
        tell(ben, match, line)

    assert talk_of(ben, match) == [*lines[:3], ANSWER, "good luck"]
    assert ropes_after_a_round(match, ana, ben) == 0


def test_a_random_bot_does_not_listen(hunt_with, ben):
    match = hunt_with("bot:random")
    tell(ben, match, "rope it")

    assert talk_of(ben, match) == ["rope it"]


def test_a_stand_in_heeds_only_for_someone_who_has_left_a_friendly_match(hunt_with, ben, cy):
    match = hunt_with(cy.player)

    def listeners(**changes):
        stored = event_store.read(match.id)
        state = replace(stored.state, **changes)
        return bot_talk.listeners(dataclasses.replace(stored, state=state), 1)

    assert listeners(covered=(2,)) == []
    cy.act(match, "resign")
    assert (listeners(), listeners(tournament=1), listeners(rated=True)) == ([2], [], [])
    tell(cy, match, "stay back")
    tell(ben, match, "don't rope it")
    assert talk_of(ben, match) == ["stay back", "don't rope it", ANSWER]
    assert "<b>Stand-in for cy</b>" in page_of(ben, match)

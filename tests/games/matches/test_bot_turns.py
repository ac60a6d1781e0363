from dataclasses import replace
from datetime import timedelta

import psutil
import pytest
from django.utils import timezone

from games.matches import bot_turns, store, tasks, thinking, wakeups
from games.matches.models import Match
from games.matches.thinker import GIVE_WAY
from games.titles import TITLES
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory
from tests.games.matches.scripted import dealt

MISBEHAVING = "tests.games.matches.misbehaving"


def let_bots_play(match):
    match_id = match["id"] if isinstance(match, dict) else match.id
    while bot_turns.play_due(match_id):
        pass
    return store.read(match_id).state


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_bots_of_every_level_play_a_match_to_its_end(db, title, caplog):
    options = {"round_limit": 2} if "round_limit" in title.option_defaults else {}
    players = ["bot:casual", "bot:expert", "bot:random"]
    match = MatchFactory(game=title.slug, players=players, options=options)

    assert let_bots_play(match).status == "finished"
    assert not caplog.records


def test_each_queue_plays_only_its_own_bots_and_hands_the_match_on(ana, monkeypatch, settings):
    settings.BOT_OVERRIDES = {"expert": f"{MISBEHAVING}:idles"}
    match = MatchFactory(game="white-whale", players=["bot:expert", "bot:casual", ana.player])
    nudged = []
    monkeypatch.setattr(wakeups, "nudge", lambda *nudge: nudged.append(nudge))

    tasks.play_bots(match.id, "bots")
    assert ana.read(match)["waiting_on"] == [0]
    for _repeated in range(2):
        tasks.play_bots(*nudged[0])

    assert ana.read(match)["waiting_on"] == [1]
    assert [queue for _, queue, _ in nudged] == ["experts", "bots"]


def test_an_expert_with_nothing_to_do_gives_its_process_back(ana, monkeypatch, settings):
    def experts():
        return [child for child in psutil.Process().children() if GIVE_WAY in child.cmdline()]

    settings.BOT_OVERRIDES = {"expert": f"{MISBEHAVING}:idles"}
    let_bots_play(
        MatchFactory(game="white-whale", players=["bot:expert", ana.player, "bot:casual"])
    )

    tasks.rest_experts()
    assert experts()
    monkeypatch.setattr(thinking, "EXPERT_REST_SECONDS", 0)
    tasks.rest_experts()
    assert not experts()


def test_a_task_that_runs_twice_plays_nothing_twice(ana):
    match = MatchFactory(game="white-whale", players=["bot:casual", ana.player, "bot:casual"])

    tasks.play_bots(match.id)
    version = ana.read(match)["version"]
    tasks.play_bots(match.id)

    assert (ana.read(match)["version"], ana.read(match)["waiting_on"]) == (version, [1])


def test_a_bot_is_told_only_its_seats_view(ana, settings, caplog):
    settings.BOT_OVERRIDES = {"casual": f"{MISBEHAVING}:tells"}
    match = MatchFactory(game="white-whale", players=["bot:casual", "bot:casual", ana.player])

    assert let_bots_play(match).table.whale.at == "k11"
    assert not caplog.records


@pytest.mark.parametrize(
    ("bot", "logged"),
    [
        ("raises", "raised ValueError"),
        ("hangs", "hung or died"),
        ("dies", "hung or died"),
        ("cheats", "chose an illegal move"),
    ],
)
def test_a_bot_that_goes_wrong_while_dodging_does_not_stall_the_match(
    ana, ben, cy, settings, caplog, bot, logged
):
    settings.BOT_OVERRIDES = {"casual": f"{MISBEHAVING}:{bot}"}
    settings.BOT_SECONDS = 0.3 if bot == "hangs" else 30
    hands = "charge dive dive dive", "rope rope rope", "sprint harpoon harpoon"
    match = dealt([ana.player, ben.player, cy.player], *hands)
    ana.move(match, "start f5")
    ben.move(match, "end")
    cy.move(match, "end")
    cy.act(match, "resign")
    assert ana.move(match, "move f5", "charge 2")["waiting_on"] == [2]

    let_bots_play(match)

    assert ana.read(match)["waiting_on"] == [0]
    assert logged in caplog.text
    assert "harpoon" not in caplog.text


def test_the_sweep_nudges_again_for_a_turn_whose_task_was_lost(ana, monkeypatch):
    waits_for_bot = MatchFactory(
        game="white-whale", players=["bot:casual", ana.player, "bot:casual"]
    )
    MatchFactory(game="white-whale", players=[ana.player, "bot:casual", "bot:casual"])
    Match.objects.exclude(bot_due_at=None).update(bot_due_at=timezone.now() - timedelta(seconds=5))
    nudged = []
    monkeypatch.setattr(wakeups, "nudge", nudged.append)

    tasks.sweep()

    assert nudged == [waits_for_bot.id]


def test_a_match_whose_title_raises_is_put_off_listed_and_can_be_cancelled(ana, monkeypatch):
    def fail(*_):
        raise RuntimeError

    broken = MatchFactory(game="white-whale", players=["bot:casual", ana.player, "bot:casual"])
    sound = MatchFactory(players=["bot:casual", "bot:casual"])
    monkeypatch.setitem(TITLES, "white-whale", replace(broken.title, legal=fail, view=fail))

    assert bot_turns.play_due(broken.id) is False
    assert Match.objects.get(id=broken.id).bot_due_at > timezone.now()
    assert let_bots_play(sound).status == "finished"
    assert len(ana.get("matches/")["results"]) == 2
    assert Api(PlayerFactory(is_staff=True)).act(broken, "cancel")["status"] == "cancelled"

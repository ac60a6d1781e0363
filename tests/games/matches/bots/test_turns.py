from dataclasses import replace

import psutil
import pytest
from django.utils import timezone

from games.common.child_processes import background
from games.matches.bots import process_pool, turns
from games.matches.models import Match
from games.matches.store import event_store
from games.titles import TITLES
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory
from tests.games.matches.scripted import dealt

MISBEHAVING = "tests.games.matches.bots.misbehaving"


def let_bots_play(match):
    match_id = match["id"] if isinstance(match, dict) else match.id
    while turns.play_due(match_id):
        pass
    return event_store.read(match_id).state


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_bots_of_every_level_play_a_match_to_its_end(db, title, caplog):
    options = {"round_limit": 2} if "round_limit" in title.options.defaults else {}
    players = ["bot:casual", "bot:expert", "bot:random"]
    match = MatchFactory(game=title.slug, players=players, options=options)

    assert let_bots_play(match).status == "finished"
    assert not caplog.records


def test_an_expert_gives_way_and_more_so_when_nobody_waits(ana, monkeypatch, settings):
    def expert_niceness():
        ours = psutil.Process()
        return sorted({child.nice() - ours.nice() for child in ours.children()} - {0})

    settings.BOT_OVERRIDES = {"expert": f"{MISBEHAVING}:idles"}
    for pool in (process_pool.experts, process_pool.background_experts, background):
        with monkeypatch.context() as patch:
            patch.setattr(pool, "idle_seconds", 0)
            pool.end_idle()

    let_bots_play(
        MatchFactory(game="white-whale", players=["bot:expert", ana.player, "bot:casual"])
    )
    assert expert_niceness() == [5]
    let_bots_play(MatchFactory(players=["bot:expert", "bot:casual"]))
    assert expert_niceness() == [5, 10]


def test_a_bot_is_told_only_its_seats_view(ana, settings, caplog):
    settings.BOT_OVERRIDES = {"casual": f"{MISBEHAVING}:tells"}
    match = MatchFactory(game="white-whale", players=["bot:casual", "bot:casual", ana.player])

    assert let_bots_play(match).position.whale.at == "k11"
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


def test_a_match_whose_title_raises_is_put_off_listed_and_can_be_cancelled(ana, monkeypatch):
    def fail(*_):
        raise RuntimeError

    broken = MatchFactory(game="white-whale", players=["bot:casual", ana.player, "bot:casual"])
    sound = MatchFactory(players=["bot:casual", "bot:casual"])
    title = broken.title
    rules, secrets = replace(title.rules, legal=fail), replace(title.secrets, view=fail)
    monkeypatch.setitem(TITLES, "white-whale", replace(title, rules=rules, secrets=secrets))

    assert turns.play_due(broken.id) is None
    assert Match.objects.get(id=broken.id).bot_due_at > timezone.now()
    assert let_bots_play(sound).status == "finished"
    assert len(ana.get("matches/")["results"]) == 2
    assert Api(PlayerFactory(is_staff=True)).act(broken, "cancel")["status"] == "cancelled"

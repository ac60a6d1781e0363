from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches import tasks
from games.matches.bots import scheduler
from games.matches.live import wakeups
from games.matches.models import Match
from games.matches.play import refereeing
from games.matches.store import service_time
from tests.games.matches.bots.test_turns import MISBEHAVING

EXPERTS = ["bot:expert"] * 3


@pytest.fixture(autouse=True)
def nudged(monkeypatch, settings):
    """The queues that were nudged, in order."""
    settings.BOT_OVERRIDES = {"expert": f"{MISBEHAVING}:idles"}
    queues = []
    monkeypatch.setattr(wakeups, "nudge_queue", queues.append)
    monkeypatch.setitem(scheduler.THREADS, False, 1)
    scheduler._round_robins.clear()
    return queues


@pytest.fixture
def take():
    """Does what one more of a worker's threads would, and goes on thinking about it."""
    with ExitStack() as threads:
        yield lambda queue="experts": threads.enter_context(scheduler._next_match(queue))


def hunt(creator, *seats):
    return creator.post("matches/", {"game": "white-whale", "seats": list(seats)}, 201)["id"]


def against_an_expert(creator):
    return hunt(creator, "bot:expert", creator.player.username, "bot:casual")


def test_a_match_with_a_person_waiting_goes_first_and_keeps_threads_of_its_own(ana, ben, take):
    among_bots = [hunt(ana, *EXPERTS) for _ in range(5)]
    first = against_an_expert(ben)

    assert [take(), take(), take()] == [first, among_bots[0], None]
    second = against_an_expert(ben)
    assert take() == second


def test_one_player_never_has_every_thread(ana, ben, take):
    many = [against_an_expert(ana) for _ in range(5)]

    assert [take(), take(), take()] == [*many[:2], None]
    one = against_an_expert(ben)
    assert take() == one


def test_players_take_turns_however_many_matches_each_has(ana, ben):
    anas = [hunt(ana, *EXPERTS) for _ in range(5)]
    bens = [hunt(ben, *EXPERTS) for _ in range(2)]

    order = []
    for _ in range(5):
        with scheduler._next_match("experts") as match_id:
            order.append(match_id)

    assert order == [anas[0], bens[0], anas[1], bens[1], anas[2]]


def test_nobody_waits_on_a_match_that_was_handed_to_stand_ins(ana):
    match_id = hunt(ana, "bot:casual", "ana", "bot:casual")
    assert Match.objects.get().is_person_waiting

    refereeing.adjudicate(match_id)

    assert not Match.objects.get().is_person_waiting


def test_a_match_that_a_dead_worker_took_is_taken_again(ana, days):
    match_id = hunt(ana, *EXPERTS)

    def taken():
        with scheduler._next_match("experts") as found:
            return found

    assert [taken(), taken()] == [match_id, None]
    days.skip(10)
    assert taken() == match_id


def test_each_queue_plays_only_its_own_bots_and_hands_the_match_on(ana, nudged):
    match = {"id": against_an_expert(ana)}
    both = {"id": hunt(ana, "bot:expert", "bot:casual", "ana")}

    tasks.play_bots(queue="bots")
    assert (ana.read(both)["waiting_on"], nudged) == ([0], [])
    while Match.objects.filter(bot_queue="experts").exists():
        tasks.play_bots(queue="experts")

    assert ana.read(match)["waiting_on"] == ana.read(both)["waiting_on"] == [1]
    assert nudged.count("bots") == 1


def test_a_nudge_with_nothing_to_do_plays_nothing_and_sends_no_other(ana, nudged):
    match = {"id": hunt(ana, "bot:casual", "ana", "bot:casual")}
    while ana.read(match)["waiting_on"] != [1]:
        tasks.play_bots()
    version = ana.read(match)["version"]
    nudged.clear()

    tasks.play_bots()

    assert (ana.read(match)["version"], nudged) == (version, [])


def test_the_sweep_sends_one_nudge_for_a_queue_however_long_it_is(ana, nudged):
    hunt(ana, "ana", "bot:casual", "bot:casual")
    for _ in range(5):
        hunt(ana, *EXPERTS)

    tasks.sweep()

    assert nudged == ["experts"]


def test_a_row_and_a_nudge_from_version_0_1_reach_the_right_queue(ana, nudged):
    match_id = against_an_expert(ana)
    Match.objects.update(bot_queue="bots", is_person_waiting=False, owner="")

    tasks.play_bots(match_id, "bots", 3)

    row = Match.objects.get()
    assert (row.bot_queue, row.is_person_waiting, nudged[0]) == ("experts", True, "experts")


def test_the_site_is_not_ready_while_no_bot_plays_but_is_while_they_are_only_busy(ana, client):
    service_time.beat()
    for _ in range(2):
        hunt(ana, "bot:casual", "ana", "bot:casual")
    assert client.get("/readyz").status_code == 200

    long_ago = timezone.now() - timedelta(seconds=21)
    Match.objects.update(bot_due_at=long_ago)
    refusal = client.get("/readyz")
    assert (refusal.status_code, "bots queue" in refusal.json()["detail"]) == (503, True)

    tasks.play_bots()
    Match.objects.update(bot_due_at=long_ago)
    service_time.beat()
    assert client.get("/readyz").status_code == 200

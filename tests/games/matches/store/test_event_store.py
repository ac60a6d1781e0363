import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from games.engine.match.draft import MatchDraft
from games.engine.match.record import read_record, verify
from games.engine.match.visibility import view_of
from games.matches.live import wakeups
from games.matches.models import Event, Match
from games.matches.play.moving import play_moves
from games.matches.store import event_store
from games.titles import TITLES
from tests.api import Api, play_out
from tests.factories import MatchFactory, PlayerFactory
from tests.playing import as_json

KEPT_STREAMS = sorted(Path(__file__).with_name("streams").glob("*.json.gz"))


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_after_all_migrations_the_database_refuses_to_change_an_event(db):
    match = MatchFactory()
    before = event_store.entries(match.id)
    wipe = {
        "sqlite": "INSERT OR REPLACE INTO matches_event SELECT * FROM matches_event",
        "postgresql": "SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE matches_event",
    }[connection.vendor]

    for sql in ("UPDATE matches_event SET data = '{}'", "DELETE FROM matches_event", wipe):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            connection.cursor().execute(sql)

    assert event_store.entries(match.id) == before


def test_a_write_based_on_an_old_reading_stores_nothing(db):
    stored = MatchFactory()
    draft = MatchDraft(stored.title, stored.state, stored.secret)
    draft.play(draft.waiting_on[0], draft.legal(draft.waiting_on[0])[0])

    assert event_store.append(stored, draft).state == draft.state
    assert event_store.append(stored, draft) is None
    assert [e.seq for e in event_store.entries(stored.id)] == list(
        range(1, draft.state.version + 1)
    )


def test_a_snapshot_of_another_shape_is_replaced_by_a_replay(db):
    stored = MatchFactory()
    Match.objects.update(snapshot='{"from": "another release"}')

    assert event_store.read(stored.id).state == stored.state


def test_matches_created_alike_have_different_secrets_and_deals(ana):
    matches = [ana.create(["ana", "bot:random", "bot:random"], "white-whale") for _ in range(12)]

    assert len({match["commitment"] for match in matches}) == 12
    assert len({tuple(match["view"]["whale"]["hand"]) for match in matches}) > 1


def test_events_hold_no_names_or_addresses(db):
    zelda = Api(PlayerFactory(username="zelda", email="zelda@example.org"))
    match = Api(PlayerFactory()).create(["zelda", "zelda"])
    zelda.act(match, "join", entropy="zelda was here")
    play_out(match, zelda)

    assert "zelda" not in str([*Event.objects.values(), *Match.objects.values()])


@pytest.mark.parametrize("path", KEPT_STREAMS, ids=lambda path: path.name)
def test_a_kept_stream_loads_to_the_same_views_without_the_rules(path):
    kept = json.loads(gzip.decompress(path.read_bytes()))
    record = read_record(kept["record"])
    title = TITLES[record.game]
    title = replace(
        title,
        rules=replace(title.rules, decide=None, setup=None),
        options=replace(title.options, check=None),
    )

    for seq, view in kept["views"].items():
        state = event_store.replayed(title, record.events[: int(seq)])
        shown = as_json(view_of(title, state, "all"))
        assert {key: shown[key] for key in view} == view
    current = TITLES[record.game]
    assert verify(current, record) == (current.rules.version == record.rules_version)


def test_every_title_has_a_kept_stream():
    assert {path.name.split(".")[0] for path in KEPT_STREAMS} == set(TITLES)


def test_of_sixteen_different_moves_on_one_decision_one_is_played(real_commits):
    whale = PlayerFactory()
    match = MatchFactory(game="white-whale", players=[whale, PlayerFactory(), PlayerFactory()])
    clients = [Api(whale) for _ in range(16)]
    you = clients[0].read(match)["you"]

    def move(api, choice):
        body = {"moves": [choice["move"]], "decision": you["decision"]}
        return lambda: api.send("POST", f"matches/{match.id}/moves/", body)

    answers = at_once(*map(move, clients, you["legal_moves"]))

    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 15
    assert {a.json()["code"] for a in answers if a.status_code == 409} == {"stale_decision"}
    assert Event.objects.filter(type="move.played").count() == 1


def test_a_move_sent_many_times_at_once_is_played_once(real_commits):
    whale = PlayerFactory()
    match = MatchFactory(game="white-whale", players=[whale, PlayerFactory(), PlayerFactory()])
    decision = match.state.decision(0)
    clients = [Api(whale) for _ in range(8)]

    answers = at_once(*(partial(api.move, match, "start a1", decision=decision) for api in clients))

    assert [answer["played"] for answer in answers] == [["start a1"]] * 8
    assert Event.objects.filter(type="move.played").count() == 1


def test_of_many_players_racing_for_one_seat_one_gets_it(real_commits):
    match = Api(PlayerFactory(username="host")).create(["host", "open"])
    clients = [Api(PlayerFactory()) for _ in range(6)]

    answers = at_once(
        *(partial(api.send, "POST", f"matches/{match['id']}/join/") for api in clients)
    )

    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5


def test_nobody_is_woken_before_the_commit_or_after_a_rollback(real_commits, monkeypatch):
    whale = PlayerFactory()
    match = MatchFactory(game="white-whale", players=[whale, "bot:random", "bot:random"])
    woken = []
    monkeypatch.setattr(wakeups, "publish", lambda topics, queue: woken.append(topics[0]))

    with transaction.atomic():
        play_moves(match.id, whale, moves=["start a1"])
        transaction.set_rollback(True)
    with transaction.atomic():
        play_moves(match.id, whale, moves=["start a2"])
        assert woken == []

    assert woken == [f"match:{match.id}"]

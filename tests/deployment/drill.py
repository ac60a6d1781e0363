"""The fault drill: play by REST and mail while the parts of the compose stack are killed at random.

The tests run a short one. For a long one: python -m tests.deployment.drill --matches 300
With `PLAIN_INSTALL` set, it runs that install (tests/installed.py).
"""

import argparse
import contextlib
import secrets
import tempfile
import time
from collections import Counter
from random import Random

import psutil
import pytest
import redis

from tests.deployment.players import Busy, Caller, MailPlayers, RestPlayer, chosen_moves
from tests.deployment.stack import Stack
from tests.games.mail.servers import Relay
from tests.installed import SPYHOP
from tests.service import eventually

KILLED = ("web", "bots", "chores", "scheduler", "smtp", "redis", "postgres")
FAULTS = (*KILLED, "one web process", "redis emptied")
# The other parts must get over these by themselves, and a later kill would hide it if they did not.
_OUTLIVED = ("redis", "redis emptied", "postgres")
_LONG = 100
_MOST_AT_ONCE = 12
_MOVES_BETWEEN_FAULTS = 8
# With no event at all for this long, a match has stalled.
_STALL_SECONDS = 120
_HUNT = {"game": "white-whale", "options": {"round_limit": 3}}
_MIX = [
    {"game": "free-willy", "seats": ["ana", "ben"]},
    {**_HUNT, "seats": ["bot:random", "ana", "ben"]},
    {"game": "free-willy", "seats": ["ben", "bot:casual"], "clock": {"turn_seconds": 3600}},
    {**_HUNT, "seats": ["ana", "bot:casual", "bot:random"]},
    {"game": "free-willy", "seats": ["bot:casual", "bot:random", "ana"]},
]
_ONE_BY_MAIL_IN = 10
_LOOK_SECONDS = 0.2


class Restarter(Busy):
    """What `restart: unless-stopped` does. A part that starts with no database exits at once."""

    def __init__(self, stack):
        super().__init__()
        self._stack, self.down_until = stack, {}

    def step(self):
        for name in KILLED:
            part = self._stack.parts[name]
            if not part.is_up and time.monotonic() > self.down_until.get(name, 0):
                part.start()


class Drill(contextlib.ExitStack):
    def __init__(self, folder, matches, seed):
        super().__init__()
        self.folder, self.matches, self.random = folder, matches, Random(seed)
        self.faults, self.by_mail, self.made = Counter(), {}, []

    def run(self):
        """Raises `AssertionError` if anything was lost, doubled or left stalled."""
        self._set_up()
        faults = self._faults()
        while len(self.made) < self.matches or len(self.faults) < len(FAULTS):
            self._strike(fault := next(faults))
            if fault in _OUTLIVED:
                self._wait_for_workers()
            self._play_on(self._moves() + max(_MOVES_BETWEEN_FAULTS, self.matches // 4))
        self._finish()
        return self._audit()

    def _set_up(self):
        relay = self.enter_context(contextlib.closing(Relay())).start()
        settings = {"EMAIL_URL": relay.url, "SPYHOP_NOTICE_DELAY": "0"}
        if self.matches >= _LONG:
            # One player invites more addresses than anyone may in a day.
            settings["SPYHOP_RATE_LIMIT"] = "off"
        stack = self.stack = self.enter_context(Stack(self.folder, **settings)).up()
        self.restarter = self.enter_context(Restarter(stack))
        self.players = []
        for name in ("ben", "ana"):
            added = stack.run("adduser", name, "--email", f"{name}@drill.test", "--organiser")
            self.api = self.enter_context(Caller(stack.url, added.stdout.split()[-1]))
            self.api.send("PATCH", "me/mail/", {"notices": "none"}).raise_for_status()
            self.players.append(self.enter_context(RestPlayer(self.api, self.random.random())))
        self.mail = self.enter_context(MailPlayers(relay, stack.smtp_port, self.random.random()))
        entrants = ["ana", "ben", *["bot:casual"] * max(6, self.matches // 10)]
        event = {"name": "Drill", "game": "free-willy", "format": "swiss", "auto_advance": True}
        self.rounds = 2 if self.matches < _LONG else 5
        made = self.api.post("tournaments/", event | {"entrants": entrants, "rounds": self.rounds})
        self.tournament = f"tournaments/{made['id']}/"
        self.api.post(self.tournament + "start/")
        self._make_match()
        self._play_on(_MOVES_BETWEEN_FAULTS)

    def _faults(self):
        """Every kind in each round, in a new order."""
        while True:
            yield from self.random.sample(FAULTS, len(FAULTS))

    def _strike(self, fault):
        if fault == "redis emptied":
            eventually(self._empty_redis)
        elif fault == "one web process":
            with contextlib.suppress(psutil.NoSuchProcess):
                self.random.choice(eventually(self.stack.web_processes)).kill()
        else:
            part = self.stack.parts[fault]
            eventually(lambda: part.is_up)
            self.restarter.down_until[fault] = float("inf")
            part.kill()
            # The next fault may well come before this one has ended.
            self.restarter.down_until[fault] = time.monotonic() + self.random.uniform(0, 2)
        self.faults[fault] += 1

    def _wait_for_workers(self):
        eventually(lambda: self.stack.parts["postgres"].is_up and self.stack.postgres.answers())
        body = {"game": "free-willy", "seats": ["bot:random", "ben"]}
        match, now = self.api.post("matches/", body), time.time()
        self.made.append(match["id"])
        here = f"matches/{match['id']}/events/"
        eventually(lambda: any(e["type"] == "move.played" for e in self.api.every(here)), 120)
        eventually(lambda: self._count(f"matches_uptime WHERE seen_at > {now * 1000:.0f}"), 120)

    def _empty_redis(self):
        with contextlib.suppress(redis.RedisError), self.stack.redis() as client:
            return client.flushall()

    def _play_on(self, moves):
        def has_played_enough():
            self._check_threads()
            for _ in range(min(_MOST_AT_ONCE, self.matches) - len(self._unfinished())):
                self._make_match()
            return self._moves() >= moves

        eventually(has_played_enough, _STALL_SECONDS)

    def _make_match(self):
        number = len(self.made)
        body = _MIX[number % len(_MIX)]
        if len(self.by_mail) * _ONE_BY_MAIL_IN <= number < self.matches:
            body = {"game": "free-willy", "seats": [f"p{number}@drill.test", "bot:casual"]}
        # Creating has no `decision`, so a retry may make a second match, which is played too.
        self.made.append(self.api.post("matches/", body)["id"])
        if "@" in body["seats"][0]:
            self.by_mail[body["seats"][0]] = self.made[-1]

    def _finish(self):
        def progress():
            self._check_threads()
            is_running = self.api.get(self.tournament)["status"] != "finished"
            untold = set(self.by_mail) - self.mail.told_the_end
            return self._unfinished(), is_running, untold

        while any(seen := progress()):
            try:
                eventually(lambda: progress() != seen, _STALL_SECONDS)
            except AssertionError as error:
                raise AssertionError(f"Stalled: {seen}") from error
        eventually(lambda: not self._count("mail_letter WHERE due_at IS NOT NULL"), _STALL_SECONDS)
        eventually(lambda: not self._count("mail_incoming WHERE outcome = 'waiting'"))

    def _audit(self):
        acknowledged = {key: moves for p in self.players for key, moves in p.acknowledged.items()}
        records = {match["id"]: (match, record) for match, record in self.api.verified_records()}
        assert set(self.made) | {match_id for match_id, _ in acknowledged} <= set(records)
        stored, stored_by_mail = {}, {}
        for match_id, (match, record) in records.items():
            assert match["result"]["reason"] == "played-out", match
            for seat in match["seats"]:
                moves = chosen_moves(record, seat["seat"])
                if seat["player"] in ("ana", "ben"):
                    stored |= {(match_id, seat["seat"]): moves} if moves else {}
                elif not seat["player"].startswith("bot:"):
                    stored_by_mail[match_id] = moves
        assert stored == acknowledged, "Moves over REST were lost or doubled."
        self._audit_mail(stored_by_mail)
        self._audit_tournament()
        check = self.stack.run("rebuild", "--check")
        assert check.returncode == 0, check.stdout + check.stderr
        return {
            "matches": len(records),
            "events": self._count("matches_event"),
            "moves over REST": self._moves(),
            "requests sent again": sum(player.api.retries for player in self.players),
            "replies by mail": self.mail.replies,
            "letters": len(self.mail.letters),
            "letters that came again, under one Message-ID": sum(self.mail.letters.values())
            - len(self.mail.letters),
            "faults": dict(self.faults),
        }

    def _audit_mail(self, stored):
        for address, moves in self.mail.acknowledged.items():
            # Only in the rare second match of a retried creation are two lists mixed.
            with self.stack.postgres.connect() as database:
                threads = "SELECT match_id FROM mail_thread WHERE address = %s"
                own = [stored[id] for (id,) in database.execute(threads, [address])]
            assert Counter(moves) == sum(map(Counter, own), Counter()), (address, moves, own)
            assert len(own) > 1 or own == [moves], (address, moves, own)
        assert set(self.mail.acknowledged) == set(self.by_mail)
        assert self._count("mail_incoming") == self.mail.replies
        assert self._count("mail_incoming WHERE outcome = 'read'") == self.mail.replies
        assert self._count("mail_letter WHERE kind = 'correction'") == 0
        with self.stack.postgres.connect() as database:
            sent = database.execute("SELECT message_id FROM mail_letter WHERE sent_at IS NOT NULL")
            owed = {f"<{message_id}>" for (message_id,) in sent}
        eventually(lambda: owed <= set(self.mail.letters))

    def _audit_tournament(self):
        rounds = list(self.api.every(self.tournament + "rounds/"))
        assert [one["number"] for one in rounds] == list(range(1, self.rounds + 1))
        standings = self.api.every(self.tournament + "standings/")
        assert {row["played"] for row in standings} == {self.rounds}

    def _unfinished(self):
        listed = (self.api.every(f"matches/?status={status}") for status in ("open", "active"))
        return {match["id"]: match["version"] for matches in listed for match in matches}

    def _moves(self):
        return sum(player.moves for player in self.players)

    def _count(self, rows):
        with self.stack.postgres.connect() as database:
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    def _check_threads(self):
        for busy in (*self.players, self.mail, self.restarter):
            busy.check()
        # Looking costs the service more than a move does.
        time.sleep(_LOOK_SECONDS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    arguments, began = parser.parse_args(), time.monotonic()
    folder = tempfile.mkdtemp(prefix="spyhop-drill-")
    print(f"Running {SPYHOP[-1]}, with seed {arguments.seed}. The logs are in {folder}", flush=True)
    try:
        with Drill(folder, max(1, arguments.matches), arguments.seed) as drill:
            figures = drill.run()
    except pytest.skip.Exception as missing:
        raise SystemExit(missing.msg) from None
    for name, figure in figures.items():
        print(f"{name}: {figure}")
    print(f"Nothing was lost, doubled or stalled, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()

"""After any run of rulings, undoings and withdrawals, every outlet tells the same result.

What is expected comes from this file's own notes of what it did, and from the streams.
"""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from random import Random
from statistics import fmean

import pytest
from django.test import Client
from openskill.models import PlackettLuce

from games.engine.refusals import Conflict
from games.matches.models import Event
from games.matches.play import refereeing
from games.tournaments.models import Ruling, Table
from games.tournaments.ratings import updating
from games.tournaments.running import entries, ruled_matches, rulings
from tests.games.tournaments.test_outlets import signed_in

STEPS = 24


class Notes:
    """What has been done to a tournament, and the results that should follow from it."""

    def __init__(self, cup):
        self.names = {one.pk: one.name for one in cup.entrants}
        self.ruled, self.changes = defaultdict(dict), Counter()
        self.withdrawn, self.has_a_whale = set(), cup.row.game == "white-whale"

    def ending(self, table):
        endings = Event.objects.filter(match=table.match_id, type="match.finished")
        return next(((one.at, json.loads(one.data)) for one in endings), (None, None))

    def played(self, table):
        _, ending = self.ending(table)
        return ending["places"] if ending and ending["reason"] != "ruled" else None

    def places(self, table):
        if not (in_force := list(self.ruled[table.pk].values())):
            return self.played(table)
        return [1 + sum(other < place for other in in_force[-1]) for place in in_force[-1]]

    def verdict(self, table, reader=None):
        """The match's result in words, which are None while it is being played."""
        if (places := self.places(table)) is None:
            return {"finished": "No result", "cancelled": "Cancelled"}.get(table.match.status)
        winners = {n: self.names[one] for n, one in enumerate(table.seats) if places[n] == 1}
        if len(winners) == len(places):
            return "A draw"
        if reader in winners.values():
            return "You won!"
        return f"{' and '.join(self.called(*winner) for winner in winners.items())} won"

    def called(self, seat, name):
        if not self.has_a_whale:
            return name
        return f"Boat {seat} ({name})" if seat else f"The Whale ({name})"

    def points(self, tables):
        totals = Counter()
        for table in tables:
            places = self.places(table) or []
            worth = {2: [6, 0], 3: [6, 3, 0], 4: [6, 4, 2, 0]}[len(table.seats)]
            for entrant, place in zip(table.seats, places, strict=False):
                shared = worth[place - 1 : place - 1 + places.count(place)]
                totals[self.names[entrant]] += sum(shared) / len(shared)
        return totals

    def ratings(self, tables):
        model, skills = PlackettLuce(), defaultdict(lambda: (25, 25 / 3))
        counted = [one for one in tables if self.places(one)]
        for table in sorted(counted, key=lambda one: (one.match.updated_at, one.match_id)):
            # Boats that share a place are rated as one average player, and move as that one does.
            teams = defaultdict(list)
            for seat, place in enumerate(self.places(table)):
                side = min(seat, 1) if self.has_a_whale else seat
                teams[side, place].append(self.names[table.seats[seat]])
            before = [average([skills[name] for name in team]) for team in teams.values()]
            ranks = [place for _, place in teams]
            after = model.rate([[model.rating(*one)] for one in before], ranks=ranks)
            for team, (mu, sigma), [new] in zip(teams.values(), before, after, strict=True):
                for name in team:
                    own_mu, own_sigma = skills[name]
                    skills[name] = own_mu + new.mu - mu, own_sigma * new.sigma / sigma
        return {name: mu for name, (mu, _) in skills.items()}


def average(skills):
    return fmean(mu for mu, _ in skills), fmean(sigma**2 for _, sigma in skills) ** 0.5


class Run:
    """Does things to a tournament at random, and checks its outlets against the notes."""

    def __init__(self, cup, post, staff, seed):
        self.cup, self.post, self.staff, self.random = cup, post, staff, Random(seed)
        self.notes, self.done = Notes(cup), Counter()
        self.browsers = {one.pk: signed_in(one.player) for one in cup.entrants}
        self.addresses = {one.pk: one.player.email for one in cup.entrants}
        self.last_mail, self.open_pages = {}, {}

    def tables(self):
        return list(Table.objects.select_related("match", "round__tournament"))

    def step(self):
        tables = self.tables()
        running = [one for one in tables if one.match.status == "active"]
        ruled = [one for one in tables if self.notes.ruled[one.pk]]
        choices = [
            *[(self.rule, tables)] * 3,
            *[(self.undo, ruled)] * 3,
            *[(self.play, running)] * 3,
            (self.cancel, running),
            (self.withdraw, tables * (len(self.notes.withdrawn) < 2)),
            *[(self.advance, [] if running or tables[-1].round.number > 1 else tables)] * 2,
        ]
        act, among = self.random.choice([one for one in choices if one[1]])
        self.post.days.skip(1)
        try:
            act(table := self.random.choice(among))
        except Conflict as refusal:
            assert self.cup.row.is_knockout and refusal.code == "round_closed"
            assert table.round.number < tables[-1].round.number
        else:
            self.done[act.__name__] += 1
        return table.pk

    def rule(self, table):
        places = [self.random.randint(1, len(table.seats)) for _ in table.seats]
        rulings.rule_result(table, places, "For the test", self.cup.by)
        self.notes.ruled[table.pk][Ruling.objects.last().pk] = places
        self.notes.changes[table.pk] += 1

    def undo(self, table):
        number = self.random.choice(list(self.notes.ruled[table.pk]))
        rulings.undo(Ruling.objects.get(pk=number), "A mistake", self.cup.by)
        del self.notes.ruled[table.pk][number]
        self.notes.changes[table.pk] += 1

    def play(self, table):
        for seat in self.random.sample(range(len(table.seats)), len(table.seats) - 1):
            refereeing.resign_seat(table.match_id, seat)

    def cancel(self, table):
        refereeing.call_off(table.match_id, self.staff.pk)

    def withdraw(self, table):
        entrant = self.random.choice(table.seats)
        entries.withdraw(self.cup.results.entrants[entrant], self.cup.by)
        self.notes.withdrawn.add(entrant)

    def advance(self, _):
        body, route = {}, self.cup.route + "advance/"
        missing = [one.match_id for one in self.tables() if not self.notes.places(one)]
        if missing and self.cup.row.is_knockout:
            assert self.cup.org.post(route, status=409)["code"] == "no_result"
            body = {"without_result": missing}
        self.cup.org.post(route, body)

    def check_match(self, table):
        notes, page = self.notes, f"/matches/{table.match_id}/"
        reader = self.random.choice(table.seats)
        name, browser, places = notes.names[reader], self.browsers[reader], notes.places(table)

        shown = self.cup.org.read({"id": table.match_id})
        assert (shown["result"] and shown["result"]["places"]) == places
        assert (shown["played_result"] and shown["played_result"]["places"]) == notes.played(table)
        assert bool(shown["ruling"]) == bool(notes.changes[table.pk])
        if (verdict := notes.verdict(table, name)) is None:
            return
        # As an open page would have it: from the version and the mark that it was last sent.
        held = self.open_pages.setdefault((table.pk, reader), {"version": 0, "mark": ""})
        update = browser.get(f"{page}updates/", {k: held[k] for k in ("version", "mark")}).json()
        held |= update["parts"] | {key: update[key] for key in ("version", "mark")}
        assert f'id="headline">{verdict}<' in held["status"]
        podium = re.findall(r'<i data-place="(\d)">.*?<b>(.*?)</b>', held["podium"], re.S)
        seated = ["You" if one == reader else notes.names[one] for one in table.seats]
        is_ranked = places and verdict != "A draw"
        assert {who: int(at) for at, who in podium} == (
            dict(zip(seated, places, strict=True)) if is_ranked else {}
        )
        assert verdict == "You won!" or "You won" not in str(held)
        listed = re.search(f'{page}".*?<small>(.*?) ·', browser.get(f"/players/{name}/").text, re.S)
        assert listed[1] == verdict + " (by a ruling)" * bool(notes.ruled[table.pk])

    def check_mail(self, seconds):
        """Each result that is sent is true then, and none is sent twice."""
        letters, tables = self.post.collect(seconds), self.tables()
        for table in tables:
            for entrant in table.seats:
                name, changes = self.notes.names[entrant], self.notes.changes[table.pk]
                for letter in letters:
                    is_theirs = (
                        letter.to == self.addresses[entrant] and table.match_id in letter.text
                    )
                    if is_theirs and re.match("The (match is over|organiser)", letter.headline):
                        assert self.last_mail.get((table.pk, entrant)) != changes
                        self.last_mail[table.pk, entrant] = changes
                        verdict = self.notes.verdict(table, name).rstrip("!")
                        due = verdict if self.notes.places(table) else "has no result"
                        assert letter.headline.rstrip(".!").endswith(due)
                assert not changes or self.last_mail.get((table.pk, entrant)) == changes

    def check_tournament(self):
        notes, tables, rounds = self.notes, self.tables(), self.cup.get("rounds")
        due = {name: notes.points(tables)[name] for name in notes.names.values()}
        assert {row["name"]: row["points"] for row in self.cup.get("standings")} == due
        saved = Client().get(f"/{self.cup.route}standings.csv").content.decode("utf-8-sig")
        assert {r["Name"]: float(r["Points"]) for r in csv.DictReader(io.StringIO(saved))} == due
        shown = [table["places"] for one in rounds for table in one["tables"]]
        assert shown == [notes.places(table) for table in tables]
        if self.cup.row.is_knockout:
            self.check_bracket(rounds, [one for one in tables if one.round.number == 1])
        updating.catch_up()
        leaders = self.cup.org.get(f"games/{self.cup.row.game}/ratings/")["results"]
        assert {row["player"]: row["mu"] for row in leaders} == pytest.approx(notes.ratings(tables))

    def check_bracket(self, rounds, tables):
        points, later = self.notes.points(tables), rounds[1:]
        for table, rows in zip(tables, rounds[0]["bracket"], strict=True):
            assert [row["points"] for row in rows] == [points[row["name"]] for row in rows]
            assert rows == sorted(rows, key=lambda row: -row["points"])
            going = [row["entrant"] for row in rows if row["goes_on"]]
            if later:
                assert set(going) == set(table.seats) & set(later[0]["tables"][0]["entrants"])
            elif not self.notes.places(table) and rounds[0]["status"] == "running":
                assert going == [] and not any(row["lot"] for row in rows)
                continue
            # Nobody who is still in ranks above someone who went on in their place.
            still_in = [r["goes_on"] for r in rows if r["entrant"] not in self.notes.withdrawn]
            assert still_in == sorted(still_in, reverse=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "format", "seed"),
    [("free-willy", "swiss", 1), ("free-willy", "knockout", 2), ("white-whale", "swiss", 3)],
)
def test_every_outlet_agrees_after_any_run_of_rulings(
    post, event, ana, settings, monkeypatch, game, format, seed
):
    settings.SPYHOP_NOTICE_DELAY = 120
    monkeypatch.setattr("games.tournaments.running.drafts.secrets", Chance(seed))
    cup = event(6, format=format, game=game, seed=str(seed)).start()
    run = Run(cup, post, ana.player, seed)

    for _ in range(STEPS):
        run.check_match(Table.objects.get(pk=run.step()))
        run.check_tournament()
        # Some changes are overtaken before a worker has looked.
        if run.random.random() < 0.25:
            run.check_mail(run.random.choice((0, 120)))
    run.check_mail(120)
    for table in run.tables():
        run.check_match(table)

    assert {"rule", "undo", "play", "withdraw", "advance"} <= set(run.done)
    assert list(ruled_matches.rebuild(check_only=True)) == updating.rebuild(check_only=True) == []


class Chance(Random):
    """Stands in for `secrets`, so that the tables are drawn alike in every run."""

    def token_hex(self, size):
        return self.randbytes(size).hex()

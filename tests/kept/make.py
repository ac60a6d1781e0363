"""Store a site with every type of event, for later versions to open: python -m tests.kept.make N"""

import gzip
import json
import os
import sqlite3
import sys
from pathlib import Path

from benchmarks.crowd import scratch_site

HERE = Path(__file__).parent


def eventful(title, people):
    """A finished match with all of a title's events, and all of a match's that one can hold."""
    from games.engine.contract.events import (
        CancelRequested,
        Clock,
        MatchAdjudicated,
        Seat,
        TurnCovered,
    )
    from games.engine.match import leaving, setup
    from tests.playing import at_random

    while True:
        draft = setup.create(
            title, [Seat("open")] * 4, {}, os.urandom(32), clock=Clock(3600, 60), tournament=1
        )
        setup.join(draft, people[0].pk)
        setup.decline(draft, people[0].pk)
        for player in people:
            setup.join(draft, player.pk, "entropy")
        setup.start(draft)
        draft.record(CancelRequested(people[0].pk))
        leaving.withdraw_cancel(draft, people[0].pk)
        draft.record(CancelRequested(people[0].pk))
        leaving.decline_cancel(draft, people[1].pk)
        draft.record(TurnCovered(seat=draft.waiting_on[0]))
        for _ in at_random(draft, draft.secret):
            if not draft.state.covered:
                break
        leaving.time_out(draft, draft.waiting_on[0])
        leaving.resign(draft, 3)
        draft.record(MatchAdjudicated())
        list(at_random(draft, draft.secret))
        if set(title.rules.event_types) <= set(map(type, draft.events)):
            return draft


def fill():
    from django.utils import timezone

    from games.engine.contract.events import Clock
    from games.mail.inbound.receiving import receive
    from games.matches.clocks.tick import tick
    from games.matches.models import Match
    from games.matches.store import event_store
    from games.titles import TITLES
    from games.tournaments.models import Table, Tournament
    from games.tournaments.ratings import updating
    from games.tournaments.running import entries, lifecycle, rulings
    from tests.api import Api
    from tests.factories import MatchFactory, PlayerFactory

    people = [
        PlayerFactory(username=name, is_organiser=True) for name in ("Ana", "Ben", "Cy", "Zoë")
    ]
    ana, _, cy, _ = apis = [Api(player) for player in people]
    cup = Tournament.objects.create(name="Cup", game="white-whale", organiser=people[0])
    entries.enter(cup, [entries.Candidate(player=player) for player in people], people[0])
    lifecycle.start(cup, people[0])
    rulings.rule_result(Table.objects.get(), [1, 2, 2, 2], "Played at the club", people[0])
    lifecycle.advance(cup, people[0])
    updating.catch_up()
    records = {
        slug: event_store.insert(eventful(title, people)).id for slug, title in TITLES.items()
    }
    ana.act(ana.create(["Ana", "open"]), "cancel")
    ana.create(["Ana", "gran@example.org"])
    hunt = MatchFactory(game="white-whale", players=people[:3], clock=Clock(86_400, 0))
    ana.move(hunt, "start a1")
    cy.put(f"matches/{hunt.id}/ahead/", {"moves": ["move f7", "end"]})
    cy.post(f"matches/{hunt.id}/talk/", {"text": "Ahoy", "channel": "team"}, 201)
    cy.put("me/holiday/", {"days": 1})
    receive(b"From: stranger@example.org\r\n\r\nHello", "smtp")
    Match.objects.update(undispatched_since=timezone.now().replace(year=2000))
    tick()

    routes = ["tournaments/1/standings/", "games/white-whale/ratings/", f"matches/{hunt.id}/talk/"]
    routes += [f"matches/{hunt.id}/ahead/"]
    answers = {route: apis[2].get(route) for route in routes}
    for match_id in Match.objects.values_list("id", flat=True):
        match = cy.read({"id": match_id})
        lasting = ("status", "version", "seats", "view", "result", "waiting_on", "commitment")
        answers[f"matches/{match_id}/"] = {name: match[name] for name in lasting}
    return (
        {"token": cy.token, "answers": answers},
        {slug: cy.read({"id": match_id}, "record/") for slug, match_id in records.items()},
    )


def main(version):
    os.environ.pop("DATABASE_URL", None)
    with scratch_site() as site:
        expected, records = fill()
        documents = {"answers": expected} | {f"{slug}-record": one for slug, one in records.items()}
        for name, document in documents.items():
            (HERE / f"{name}.{version}.json.gz").write_bytes(
                gzip.compress(json.dumps(document).encode())
            )
        assert site.run("backup", HERE / f"site.{version}.backup").returncode == 0
        sqlite3.connect(site.home / "spyhop.sqlite3").execute(
            "VACUUM INTO ?", [str(site.home / "copy")]
        )
        (HERE / f"site.{version}.sqlite3.gz").write_bytes(
            gzip.compress((site.home / "copy").read_bytes())
        )


if __name__ == "__main__":
    main(int(sys.argv[1]))

import pytest

from games.common.due_work import has_work
from games.tournaments.desk.shown import as_it_stands
from games.tournaments.jobs import runner
from games.tournaments.models import Job, Table, Tournament
from games.tournaments.reading.results import Results
from games.tournaments.running import lifecycle
from games.tournaments.running.entries import Candidate, enter
from games.tournaments.running.rulings import rule_result
from games.tournaments.tasks import sweep
from tests.api import Api
from tests.factories import PlayerFactory
from tests.games.mail.conftest import post  # noqa: F401


@pytest.fixture
def org(db):
    return Api(PlayerFactory(username="org", is_organiser=True))


def work():
    """Sweep as the worker does, until no job is left but those that have failed."""
    if has_work(sweep.name):
        sweep()
    while Job.objects.filter(failure="").exists():
        sweep()


def fresh(tournament):
    """What a desk page that was opened just now would send with its forms."""
    return {"shown": as_it_stands(Tournament.objects.get(pk=tournament.pk)).signed()}


class Event:
    """A tournament of players p1, p2, ..., whose matches are settled by rulings unless played."""

    def __init__(self, org, count, **settings):
        self.org, self.by = org, org.player
        self.row = Tournament.objects.create(
            name="Cup", organiser=self.by, **{"game": "white-whale"} | settings
        )
        self.players = [PlayerFactory(username=f"p{self.row.pk}-{n}") for n in range(1, count + 1)]
        candidates = [Candidate(player=one) for one in self.players]
        self.entrants = list(enter(self.row, candidates, self.by))
        self.route = f"tournaments/{self.row.pk}/"

    def start(self):
        lifecycle.start(self.row, self.by)
        runner.complete(self.row)
        return self

    @property
    def results(self):
        self.row.refresh_from_db()
        return Results(self.row)

    def unfinished(self):
        return list(Table.objects.filter(round__tournament=self.row, match__status="active"))

    def unfinished_ids(self):
        return [table.pk for table in self.unfinished()]

    def settle(self, place=lambda seat, entrant: seat + 1):
        for table in self.unfinished():
            places = [place(seat, entrant) for seat, entrant in enumerate(table.seats)]
            rule_result(table, places, "For the test", self.by)

    def advance(self):
        lifecycle.advance(self.row, self.by)
        runner.complete(self.row)

    def get(self, name):
        return self.org.get(f"{self.route}{name}/")["results"]

    def standing(self, entrant):
        return next(row for row in self.get("standings") if row["entrant"] == entrant.pk)

    def api_of(self, entrant_id):
        return Api(self.results.entrants[entrant_id].player)


@pytest.fixture
def event(org):
    return lambda count, **settings: Event(org, count, **settings)

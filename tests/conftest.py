import gc
import os
from functools import cache
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import time_machine
from django.db import connection
from hypothesis import HealthCheck, settings

from exports import hosted_pictures, rasterize
from games.common import limits
from games.matches.triggers import EVENTS
from games.tournaments.models import RULINGS
from tests.api import Api
from tests.factories import PlayerFactory
from tests.marking import marks_for
from tests.passing_time import START, Days
from tests.service import shared_service
from tests.strict_templates import missing_template_names  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# At its default of 700 new objects, the garbage collector takes a large part of the run.
gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for name in marks_for(item):
            item.add_marker(name)


def pytest_collection_finish():
    # Modules and collected tests last for the whole run, so the collector need not look at them.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FORBID_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _seeded_matches(request, monkeypatch):
    """Matches that are made in this process roll and deal the same on every run."""
    seeded = SimpleNamespace(token_bytes=Random(request.node.name).randbytes)
    for module in ("seating", "refereeing"):
        monkeypatch.setattr(f"games.matches.play.{module}.secrets", seeded)


@pytest.fixture(autouse=True)
def _own_rates(monkeypatch):
    """Limits are on, and each test is counted from nothing."""
    monkeypatch.setattr(limits, "_minute", limits._Minute())


@pytest.fixture(autouse=True, scope="session")
def _each_picture_drawn_once():
    """Drawing is slow, and many tests show the same position.

    Its cost is by the pixel, so a mail's picture is drawn small.
    """
    with (
        patch("exports.hosted_pictures.draw", cache(hosted_pictures.draw)),
        patch("games.mail.composing.match_text.png", cache(rasterize.png)),
        patch("games.mail.composing.match_text._PIXEL_RATIO", 0.25),
    ):
        yield


@pytest.fixture
def _triggers_restored(django_db_setup, django_db_blocker):
    yield
    with django_db_blocker.unblock():
        for table in (EVENTS, RULINGS):
            table.install(connection)


@pytest.fixture
def real_commits(_triggers_restored, transactional_db):
    """Real transactions. Django empties the tables afterwards, which the triggers would refuse."""
    yield
    for table in (EVENTS, RULINGS):
        table.lift(connection)


@pytest.fixture
def ana(db):
    return Api(PlayerFactory(username="ana"))


@pytest.fixture
def ben(db):
    return Api(PlayerFactory(username="ben"))


@pytest.fixture
def cy(db):
    return Api(PlayerFactory(username="cy"))


@pytest.fixture
def visitor(db):
    return Api()


@pytest.fixture
def days(db, monkeypatch):
    """Time stands still until the test moves it."""
    # Bots are played between two rounds of mail, so an answer must not wait for them here.
    monkeypatch.setattr("games.mail.periodic._LONGEST_RUN_SECONDS", 0)
    with time_machine.travel(START, tick=False) as traveller:
        yield Days(traveller)


# An idle service still ticks, so it is not kept for the whole run.
@pytest.fixture(scope="module")
def service(tmp_path_factory):
    yield from shared_service(tmp_path_factory.mktemp("service"))

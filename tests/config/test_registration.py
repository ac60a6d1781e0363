"""The apps register their own tasks, routes and hooks, and nothing that was released is lost."""

import pytest
from celery import current_app
from django.urls import resolve

from games.common.hooks import Hook
from games.common.routes import options_of

RELEASED_SCHEDULE = {
    "tick": (1, "chores"),
    "matches.sweep": (2, "chores"),
    "tournaments.sweep": (2, "chores"),
    "housekeeping": (3600, "chores"),
    "analysis.hint": (5, "experts"),
    "analysis.analyse": (5, "experts"),
}
OTHER_RELEASED_TASKS = {"mail.fetch", "mail.read", "matches.play_bots", "matches.rest_experts"}


def test_the_released_tasks_are_scheduled_as_often_and_on_the_same_queues():
    scheduled = {
        task: (entry["schedule"], current_app.amqp.router.route({}, task)["queue"].name)
        for task, entry in current_app.conf.beat_schedule.items()
    }

    assert RELEASED_SCHEDULE.items() <= scheduled.items()


def test_a_worker_finds_every_task_that_is_scheduled_or_was_released(monkeypatch):
    monkeypatch.setenv("CELERY_SKIP_CHECKS", "1")
    current_app.loader.import_default_modules()

    assert {*current_app.conf.beat_schedule, *OTHER_RELEASED_TASKS} <= set(current_app.tasks)


@pytest.mark.parametrize(
    ("path", "is_move"),
    [
        ("/api/v1/matches/abc/moves/", True),
        ("/matches/abc/move/", True),
        ("/matches/abc/say/", False),
        ("/api/v1/matches/abc/join/", False),
    ],
)
def test_only_moves_are_timed_as_moves(path, is_move):
    assert options_of(resolve(path).func).is_move == is_move


def test_of_the_desks_pages_only_the_import_takes_a_large_body():
    def limit(page):
        return options_of(resolve(f"/admin/tournaments/tournament/1/{page}/").func).max_body_bytes

    assert limit("import") > 2**20
    assert limit("tables") is None


def function_in(module):
    def function():
        pass

    function.__module__ = module
    return function


def test_a_hooks_order_is_that_of_the_apps_whichever_is_imported_first():
    hook = Hook("no_such_module")
    for name, app in [("c", "games.web"), ("a", "games.matches"), ("b", "games.matches")]:
        hook.register(name)(function_in(f"{app}.tasks"))

    assert [name for name, _ in hook] == ["a", "b", "c"]


def test_a_hook_refuses_a_second_function_under_one_name():
    hook = Hook("no_such_module")
    hook.register("sweep")(function_in("games.web.tasks"))

    with pytest.raises(ValueError, match="'sweep' is registered already"):
        hook.register("sweep")(function_in("games.mail.tasks"))

"""No step of the tick or of housekeeping can stop another, or the clocks."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models.signals import pre_delete

from accounts.credentials import issue_sign_in_link
from accounts.models import SignInLink
from exports.models import Picture
from games.common.batches import BATCH_SIZE
from games.common.housekeeping import run_housekeeping
from games.mail.models import Incoming
from games.matches.clocks.tick import tick
from tests.games.mail.conftest import post  # noqa: F401
from tests.passing_time import DAY, HOUR, START

STEPS = [
    "games.mail.periodic.fetch",
    "games.mail.tasks.handle_waiting",
    "games.matches.clocks.deadlines.sweep",
    "games.notices.tasks.sweep",
    "games.mail.periodic.send_queued",
    "games.mail.retention.purge",
    "exports.hosted_pictures.purge",
    "accounts.housekeeping.in_batches",
    "games.mail.housekeeping.delete_files",
]


def break_down(*_, **__):
    raise PermissionError


def run_a_faulty_statement(*_, **__):
    connection.cursor().execute("SELECT * FROM nowhere")


def timed_race(ana, ben):
    match = ana.create(["ana", "ben"], clock={"turn_seconds": HOUR})
    return ben.act(match, "join")


def has_timed_out(api, match):
    return "turn.timed-out" in [event["type"] for event in api.events(match)]


def add_old_sessions(count):
    old = (Session(session_key=f"old{n}", expire_date=START) for n in range(count))
    Session.objects.bulk_create(old)


@pytest.mark.parametrize("step", STEPS)
def test_a_step_that_fails_is_logged_with_its_traceback_and_the_others_run(
    post,  # noqa: F811
    days,
    ana,
    ben,
    monkeypatch,
    caplog,
    step,
):
    match = timed_race(ana, ben)
    add_old_sessions(1)
    Picture.objects.create(source="s", digest="d", content=b"", used_on=START.date())
    monkeypatch.setattr(step, break_down)

    days.sleep(4 * 365 * DAY)
    days.run()
    days.wait(2 * HOUR)

    assert has_timed_out(ana, match) == (not step.endswith("deadlines.sweep"))
    assert bool(post.collect()) == (not step.endswith(("tasks.sweep", "send_queued")))
    assert Picture.objects.exists() == (step == "exports.hosted_pictures.purge")
    assert not Session.objects.exists()
    assert {record.exc_info[0] for record in caplog.records} == {PermissionError}


def test_a_table_that_cannot_be_tidied_does_not_keep_the_next_from_it(
    real_commits, days, ana, caplog
):
    add_old_sessions(1)
    issue_sign_in_link(ana.player)
    days.skip(30 * DAY)
    pre_delete.connect(run_a_faulty_statement, Session)
    try:
        run_housekeeping()
    finally:
        pre_delete.disconnect(run_a_faulty_statement, Session)

    assert Session.objects.exists() and not SignInLink.objects.exists()
    [record] = caplog.records
    assert record.getMessage() == "Housekeeping of sessions failed." and record.exc_info


def test_clocks_run_while_the_housekeeping_after_a_sleep_is_slow(
    real_commits, days, ana, ben, monkeypatch
):
    match, has_begun, may_end = timed_race(ana, ben), Event(), Event()
    monkeypatch.setattr(
        "exports.hosted_pictures.purge", lambda: (has_begun.set(), may_end.wait(60))
    )
    days.sleep(DAY)

    with ThreadPoolExecutor() as threads:
        threads.submit(lambda: (tick(), connection.close()))
        assert has_begun.wait(60)
        days.wait(2 * HOUR)
        is_timed_out = has_timed_out(ana, match)
        may_end.set()

    assert is_timed_out


def test_housekeeping_changes_only_a_few_rows_in_each_statement(days):
    many, changed = 2 * BATCH_SIZE + 1, []
    add_old_sessions(many)
    Incoming.objects.bulk_create(Incoming(key=n, raw=b"Hi", outcome="read") for n in range(many))
    Picture.objects.bulk_create(
        Picture(source=n, digest=n, content=b"", used_on=START.date()) for n in range(many)
    )
    days.skip(4 * 365 * DAY)

    def count_rows(execute, sql, parameters, is_many, context):
        result = execute(sql, parameters, is_many, context)
        if sql.startswith(("DELETE", "UPDATE")):
            changed.append(context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(count_rows):
        run_housekeeping()

    assert max(changed) == BATCH_SIZE
    assert not any(model.objects.exists() for model in (Session, Incoming, Picture))

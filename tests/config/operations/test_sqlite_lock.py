import contextlib
import sqlite3
import threading

import pytest
from django.db import OperationalError
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.utils import ConnectionHandler

from config.environment import variables


@pytest.fixture
def writers(tmp_path, monkeypatch, django_db_blocker):
    """The service's connection to an embedded database, and another that holds its write lock."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    chosen = ConnectionHandler({"default": variables.database(tmp_path)}).settings["default"]
    with django_db_blocker.unblock(), contextlib.closing(DatabaseWrapper(chosen)) as ours:
        ours.cursor().execute("CREATE TABLE moves (move)")
        with contextlib.closing(sqlite3.connect(chosen["NAME"], check_same_thread=False)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield ours, other


def test_a_write_waits_for_the_lock_and_is_made_once(writers):
    ours, other = writers
    threading.Timer(0.2, other.commit).start()

    ours.cursor().execute("INSERT INTO moves VALUES ('path')")

    assert ours.cursor().execute("SELECT * FROM moves").fetchall() == [("path",)]
    assert ours.cursor().execute("PRAGMA busy_timeout").fetchone() == (0,)


def test_a_lock_that_is_never_given_up_is_an_error_in_the_end(writers):
    ours, _ = writers
    ours.settings_dict["OPTIONS"]["timeout"] = 0.1

    with pytest.raises(OperationalError, match="locked"):
        ours.cursor().execute("INSERT INTO moves VALUES ('path')")

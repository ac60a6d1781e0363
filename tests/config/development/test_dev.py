"""`spyhop dev` sees changes to the source, and keeps its debug pages to this machine."""

import os
import subprocess

import pytest
from django.http import HttpResponse

from config.development import source_watcher
from config.development.middleware import refuse_other_machines
from config.server.ports import listen_on
from games.engine.refusals import BadInput
from tests.service import SPYHOP


@pytest.mark.parametrize(
    ("meta", "status"),
    [
        ({"HTTP_HOST": "127.0.0.1:8000"}, 200),
        ({"HTTP_HOST": "localhost"}, 200),
        ({"HTTP_HOST": "localhost.example.org"}, 403),
        ({"HTTP_HOST": "localhost", "REMOTE_ADDR": "192.0.2.7"}, 403),
        ({"HTTP_HOST": "localhost", "HTTP_X_FORWARDED_FOR": "192.0.2.7"}, 403),
    ],
)
def test_only_this_machine_is_answered(rf, meta, status):
    guarded = refuse_other_machines(lambda _request: HttpResponse())

    assert guarded(rf.get("/", **meta)).status_code == status


def test_debugging_refuses_to_listen_beyond_loopback(settings, monkeypatch):
    settings.DEBUG = True
    monkeypatch.setattr("socket.create_server", lambda address, family: address)

    assert listen_on("127.0.0.1", 8000) == ("127.0.0.1", 8000)
    with pytest.raises(BadInput, match=r"for 127\.0\.0\.1 only"):
        listen_on("0.0.0.0", 8000)


def test_dev_refuses_a_public_address(tmp_path):
    env = os.environ | {"SPYHOP_HOME": str(tmp_path), "SPYHOP_URL": "https://games.example.org"}

    done = subprocess.run(
        [*SPYHOP, "dev", "--port", "0"], env=env, capture_output=True, text=True, timeout=60
    )

    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Unset SPYHOP_URL" in done.stderr


def test_each_change_to_code_is_reported_once_and_other_files_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(source_watcher, "_ROOT", tmp_path)
    monkeypatch.setattr(source_watcher, "_POLL_SECONDS", 0)
    (games := tmp_path / "games").mkdir()
    rules, watcher = games / "rules.py", source_watcher.SourceWatcher()

    for change in (rules.touch, lambda: os.utime(rules, (1, 1)), rules.unlink):
        change()
        assert [watcher.changed_file(), watcher.changed_file()] == [
            rules.relative_to(tmp_path),
            None,
        ]
    for name in ("page.html", "rules.pyc", ".#rules.py"):
        (games / name).touch()
    assert watcher.changed_file() is None

"""A site that an earlier release left with work half done goes on as that release would have.

`busy-site.1` was made by d235283. It was stopped with a notice sent and its match marked again, a
match not yet followed, letters unsent (a turn, an invitation, a tournament's, and two held for a
digest), a rated result counted, another uncounted, and a rated match running. `went_on` in its
JSON is what d235283 itself did next, given the steps of `go_on.py`.
"""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.service import ROOT, Service

HERE = Path(__file__).parent
# On PostgreSQL, restoring makes the earlier release's tables and then upgrades them in place.
SOURCES = ["backup"] if os.environ.get("DATABASE_URL") else ["backup", "database"]


@pytest.mark.parametrize("source", SOURCES)
def test_a_busy_site_loses_nothing_and_does_nothing_twice(tmp_path, source):
    sample = (HERE / "busy-site.1.json").read_text()
    with Service(tmp_path) as site:
        if source == "backup":
            restored = site.run("restore", HERE / "busy-site.1.backup")
            assert restored.returncode == 0, restored.stderr
        else:
            stored = gzip.decompress((HERE / "busy-site.1.sqlite3.gz").read_bytes())
            (tmp_path / "spyhop.sqlite3").write_bytes(stored)

        command = [sys.executable, "-m", "tests.kept.go_on"]
        run = subprocess.run(
            command, input=sample, env=site.env, cwd=ROOT, capture_output=True, text=True
        )
        checked = site.run("rebuild", "--check")

    assert run.returncode == 0 and "Traceback" not in run.stderr, run.stderr
    did, expected = json.loads(run.stdout), json.loads(sample)["went_on"]
    for name in ("mail", "later_mail"):
        assert did[name] == expected[name]
    for name in ("ratings", "later_ratings"):
        assert did[name] == [pytest.approx(row) for row in expected[name]]
    assert (did["last_move"], did["refusal"]) == ("move f5", "events are append-only")
    assert checked.returncode == 0, checked.stdout + checked.stderr

"""What earlier versions stored opens whole. Fields may have been added since."""

import copy
import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.match.event_stream import event_types
from games.engine.match.record import read_record, verify
from games.engine.refusals import Refusal
from games.titles import TITLES
from tests.games.titles.test_contract import json_values
from tests.service import Service

HERE = Path(__file__).parent
RECORDS = sorted(HERE.glob("*-record.*.json.gz"))
VERSIONS = [path.name.split(".")[1] for path in sorted(HERE.glob("answers.*.json.gz"))]


def load(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def as_far_as(now, then):
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(now.get(key), value) for key, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_a_kept_record_verifies(path):
    record = read_record(load(path))

    assert (
        verify(TITLES[record.game], record)
        or record.rules_version < TITLES[record.game].rules.version
    )


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_the_kept_records_hold_every_event_that_a_finished_match_can(title):
    kept = {e["type"] for path in RECORDS if title.slug in path.name for e in load(path)["events"]}

    assert set(event_types(title)) - kept == {"match.cancelled"}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_kept_site_opens_from_its_database_or_on_postgresql_from_its_backup(tmp_path, version):
    kept = load(HERE / f"answers.{version}.json.gz")
    with Service(tmp_path) as site:
        if site.env.get("DATABASE_URL"):
            done = site.run("restore", HERE / f"site.{version}.backup")
            assert done.returncode == 0, done.stderr
        else:
            stored = gzip.decompress((HERE / f"site.{version}.sqlite3.gz").read_bytes())
            (tmp_path / "spyhop.sqlite3").write_bytes(stored)
        # A snapshot of an older shape is no fault, and is made again here.
        assert site.run("rebuild").returncode == 0
        api = site.start().client(kept["token"])

        answers = {route: api.get(route).json() for route in kept["answers"]}

    # The release ranked equal ratings one after another, and let them fall below 0.
    for route, answer in kept["answers"].items():
        for row in answer["results"] if route.endswith("/ratings/") else ():
            row["rating"] = max(0, row["rating"])
            row["rank"] = 1 + sum(other["rating"] > row["rating"] for other in answer["results"])
    assert as_far_as(answers, kept["answers"]) == kept["answers"]
    assert "cancelled" in [answer.get("status") for answer in answers.values()]


def test_any_damage_to_a_record_is_refused_or_harmless():
    true = load(RECORDS[0])

    @settings(max_examples=150)
    @given(st.data())
    def check(data):
        damaged = holder = copy.deepcopy(true)
        while True:
            key = data.draw(
                st.sampled_from(sorted(holder) if isinstance(holder, dict) else range(len(holder)))
            )
            if not (
                holder[key]
                and isinstance(holder[key], dict | list)
                and data.draw(st.integers(0, 4))
            ):
                break
            holder = holder[key]
        holder[key] = data.draw(json_values)
        try:
            record = read_record(damaged)
            verify(TITLES[true["game"]], record)
        except Refusal:
            return
        assert [event.link for event in record.events] == [
            event["link"] for event in true["events"]
        ]
        assert record.result == read_record(true).result

    check()

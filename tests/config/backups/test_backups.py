"""A backup is one moment of a site, and either database takes it back whole or not at all."""

import contextlib
import gzip
import io
import json
import os
import sqlite3
import subprocess
from random import Random

import httpx
import psycopg
import pytest
from django.apps import apps
from django.utils import timezone

from config.backups import archive, restore_site, tables
from games.engine.refusals import BadInput
from games.matches.store import service_time
from tests.deployment.players import Caller, RestPlayer, chosen_moves
from tests.deployment.servers import Postgres, lasting_port
from tests.games.mail.letters import Received
from tests.games.mail.servers import send
from tests.service import Service, eventually

pytestmark = pytest.mark.own_servers


def site_in(home, url=""):
    return Service(home, DATABASE_URL=url, REDIS_URL="", SPYHOP_NOTICE_DELAY="0")


def contents(path):
    with path.open("rb") as file:
        head, parts = archive.read(file)
        return head, list(parts)


def succeeds(done):
    assert done.returncode == 0, done.stdout + done.stderr


def refusal(done):
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    return line


def mesh_at(site, path):
    return httpx.get(site.url + path, trust_env=False).raise_for_status().content


def back_up_under_load(site, token, path):
    """Return the moves that had been acknowledged when the backup began."""
    with Caller(site.url, token) as api, RestPlayer(api) as player:

        def keep_busy():
            if len(api.get("matches/?status=active")["results"]) < 3:
                api.post("matches/", {"game": "free-willy", "seats": ["ana", "bot:casual"]})
            player.check()
            player.pause()

        eventually(lambda: keep_busy() or player.moves > 10)
        before = {key: list(moves) for key, moves in dict(player.acknowledged).items()}
        with subprocess.Popen([*site.command, "backup", path], env=site.env) as backing_up:
            eventually(lambda: keep_busy() or backing_up.poll() is not None)
        assert backing_up.returncode == 0
        assert player.moves > sum(map(len, before.values()))
    return before


def finish_and_verify(site, token, *spells):
    with Caller(site.url, token) as api:
        for match in list(api.every("matches/?status=active")):
            api.send("POST", f"matches/{match['id']}/resign/")
        eventually(lambda: not api.get("matches/?status=active")["results"], 180)
        records = {match["id"]: record for match, record in api.verified_records()}
    for acknowledged in spells:
        for (match_id, seat), moves in acknowledged.items():
            assert ",".join(moves) in ",".join(chosen_moves(records[match_id], seat))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """An embedded site with a tournament, mail both ways, backed up in mid-play and stopped."""
    with site_in(tmp_path_factory.mktemp("club")) as site:
        _, link, site.token = site.add_player("ana", "--organiser")
        site.start("--smtp-port", str(smtp_port := lasting_port()))
        with httpx.Client(trust_env=False) as browser:
            browser.post(site.url + httpx.URL(link).path)
            site.cookies = dict(browser.cookies)
        api = site.client(site.token)
        api.patch("me/", json={"birth_date": "1990-02-03"}).raise_for_status()
        entrants = ["ana", *["bot:casual"] * 3]
        event = {"name": "Cúp 🐋", "game": "free-willy", "format": "swiss", "rounds": 1}
        made = api.post("tournaments/", json=event | {"entrants": entrants}).json()
        api.post(f"tournaments/{made['id']}/start/").raise_for_status()
        letter = eventually(lambda: list(site.home.glob("outbox/*.eml")))[0]
        send(smtp_port, Received(letter.read_bytes()).reply("help"))
        api.patch("me/mail/", json={"notices": "none"}).raise_for_status()
        things = api.get("games/free-willy/exports/tts/").json()["ObjectStates"]
        address = next(thing["CustomMesh"]["MeshURL"] for thing in things if "CustomMesh" in thing)
        site.mesh_path = httpx.URL(address).path
        site.mesh = mesh_at(site, site.mesh_path)
        site.backup = site.home / "club.backup"
        site.acknowledged = back_up_under_load(site, site.token, site.backup)
        site.stop()
        yield site


def test_a_site_moves_to_postgresql_and_back_by_backups_taken_under_load(club, tmp_path):
    again, later = tmp_path / "again.backup", tmp_path / "later.backup"
    with Postgres() as postgres, site_in(tmp_path / "large", postgres.url) as large:
        succeeds(large.run("run", "migrate"))
        succeeds(large.run("restore", club.backup))

        succeeds(large.run("backup", again))
        assert rows_by_table(again) == rows_by_table(club.backup)
        assert_events_are_append_only(psycopg.connect(large.env["DATABASE_URL"]))
        succeeds(large.run("rebuild", "--check"))
        large.start()
        page = httpx.get(f"{large.url}/settings/", cookies=club.cookies, trust_env=False)
        assert page.status_code == 200
        large.client(club.token).post("me/tokens/", json={}).raise_for_status()
        acknowledged = back_up_under_load(large, club.token, later)

    with site_in(tmp_path / "small") as small, later.open("rb") as piped:
        command = [*small.command, "restore", "-"]
        subprocess.run(command, env=small.env, stdin=piped, check=True)

        succeeds(small.run("rebuild", "--check"))
        finish_and_verify(small.start(), club.token, club.acknowledged, acknowledged)
        assert mesh_at(small, club.mesh_path) == club.mesh
        assert_events_are_append_only(sqlite3.connect(small.home / "spyhop.sqlite3"))


def assert_events_are_append_only(database):
    with contextlib.closing(database), pytest.raises(database.IntegrityError, match="append-only"):
        database.execute("DELETE FROM matches_event")


def rows_by_table(path):
    """With JSON's keys and the rows in one order, which the two databases do not share."""
    found = {}
    for part in contents(path)[1]:
        if isinstance(part, archive.Table):
            rows = found[part.name, part.last_id] = []
        else:
            rows += [json.dumps(row, sort_keys=True) for row in part.rows]
            rows.sort()
    return found


def test_a_backup_holds_every_installed_table_and_only_its_owner_can_read_it(club):
    held = {name: rows for (name, _), rows in rows_by_table(club.backup).items()}

    assert set(held) == {m._meta.db_table for m in apps.get_models(include_auto_created=True)}
    assert all(held[name] for name in ("mail_incoming", "mail_letter", "tournaments_table"))
    assert os.name == "nt" or club.backup.stat().st_mode & 0o077 == 0


def test_a_failed_restore_changes_nothing_and_an_older_backup_is_migrated(club, tmp_path):
    head, parts = contents(club.backup)
    # As a release with no sessions would have written it.
    head.migrations = [one for one in head.migrations if one[0] != "sessions"]
    start = next(n for n, part in enumerate(parts) if getattr(part, "name", "") == "django_session")
    del parts[start : start + 2]
    older, cut = tmp_path / "older.backup", tmp_path / "cut.backup"
    with older.open("wb") as file:
        archive.write(file, head, parts)
    cut.write_bytes(older.read_bytes()[:-4])

    with site_in(tmp_path / "site") as site:
        succeeds(site.run("run", "migrate"))
        assert "it is cut short. Nothing was restored" in refusal(site.run("restore", cut))
        assert (site.home / "secret-key").read_text() != head.secret_key
        assert "nothing to back up" in refusal(site.run("backup", older))

        succeeds(site.run("restore", older))

        assert (site.home / "secret-key").read_text() == head.secret_key
        with contextlib.closing(sqlite3.connect(site.home / "spyhop.sqlite3")) as database:
            assert database.execute("SELECT count(*) FROM django_session").fetchone() == (0,)


def test_nothing_is_restored_over_a_site_or_written_over_another_file(club):
    database = club.home / "spyhop.sqlite3"
    before = dump_of(database)

    assert "is not empty" in refusal(club.run("restore", club.backup))
    assert "is not a backup" in refusal(club.run("backup", database))

    assert dump_of(database) == before


def dump_of(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def test_a_site_whose_heart_still_beats_is_refused(days, monkeypatch):
    monkeypatch.setattr("config.backups.restore_site.time.sleep", lambda _: service_time.beat())
    file = io.BytesIO()
    archive.write(file, archive.Head(archive.FORMAT, timezone.now(), "key", []), [])
    file.seek(0)

    with pytest.raises(BadInput, match="This site is running"):
        restore_site.restore(file)


def read_whole(content):
    head, parts = archive.read(io.BytesIO(content))
    return head, list(parts)


def test_a_file_that_is_cut_or_changed_anywhere_is_refused(club):
    head, parts = contents(club.backup)
    small, random = io.BytesIO(), Random(1)
    archive.write(small, head, parts[:8])
    whole = small.getvalue()
    assert read_whole(whole) == (head, parts[:8])

    # The first ten bytes are gzip's own label, and the bits before its last eight may be padding.
    for place in [*random.sample(range(10, len(whole) - 9), 200), *range(-8, 0)]:
        changed = bytearray(whole)
        changed[place] ^= 0xFF
        for content in (whole[:place], changed):
            with pytest.raises(BadInput):
                read_whole(content)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace(b'backup":1', b'backup":2', 1), "has format 2"),
        (lambda text: text.removesuffix(b'{"type":"End"}\n'), "cut short"),
        (lambda text: text + text, "goes on after its end"),
        (lambda text: b"name,email\n", "not a file that `spyhop backup` wrote"),
    ],
)
def test_a_file_of_another_kind_is_refused_with_the_reason(club, change, cause):
    content = gzip.compress(change(gzip.decompress(club.backup.read_bytes())), 1)

    with pytest.raises(BadInput, match=cause):
        read_whole(content)


def test_a_backup_from_a_later_release_is_refused():
    with pytest.raises(BadInput, match=r"later release .* matches\.9999_tides"):
        tables.models_after([("matches", "9999_tides")], "This backup")

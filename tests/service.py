"""A real `spyhop serve`, with a home and a database of its own.

It uses PostgreSQL and Redis if `DATABASE_URL` and `REDIS_URL` are set.
"""

import atexit
import contextlib
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from functools import cache, cached_property
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg
import redis

ROOT = Path(__file__).parents[1]
SPYHOP = [sys.executable, str(ROOT / "manage.py")]
_ADD_PLAYERS = """
import json, sys
from config.cli import main
for line in sys.stdin:
    if status := main(["adduser", *json.loads(line)]):
        sys.exit(status)
"""
_at_exit = contextlib.ExitStack()
atexit.register(_at_exit.close)


def eventually(check, seconds=60):
    """Wait for something to become true. The limit only keeps a broken test from hanging."""
    deadline, pause = time.monotonic() + seconds, 0.05
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(pause)
        # Asking often takes processor time from what is being waited for.
        pause = min(pause * 1.2, 0.3)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def scratch_database(server_url, template=None):
    """The URL of a new, empty PostgreSQL database, which is dropped afterwards."""
    name = f"spyhop_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template or 'template1'}")
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def migrated(server_url):
    """An empty, migrated database for this run: its name on a server, or else its file."""
    home = _at_exit.enter_context(tempfile.TemporaryDirectory())
    site = _at_exit.enter_context(Service(home, DATABASE_URL=server_url))
    assert site.run("rebuild").returncode == 0
    if server_url:
        return site.env["DATABASE_URL"].rpartition("/")[2]
    sqlite3.connect(site.home / "spyhop.sqlite3").execute("VACUUM INTO ?", [f"{home}/copy"])
    return f"{home}/copy"


class Service(contextlib.ExitStack):
    def __init__(self, home, command=SPYHOP, *, is_migrated=False, **settings):
        """Migrating takes seconds, so the database can be a copy of a migrated one."""
        super().__init__()
        self.home, self.command, self.port = Path(home), command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.home.mkdir(parents=True, exist_ok=True)
        self.env = os.environ | {"SPYHOP_HOME": str(home)} | settings
        # With no cached bytecode, each of its processes would compile all the source again.
        for name in ("DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"):
            self.env.pop(name, None)
        self.process = None
        name = self.home.resolve() / "spyhop.sqlite3"
        if server := self.env.get("DATABASE_URL"):
            template = migrated(server) if is_migrated else None
            self.env["DATABASE_URL"] = self.enter_context(scratch_database(server, template))
            name = self.env["DATABASE_URL"].rpartition("/")[2]
        elif is_migrated:
            shutil.copy(migrated(""), name)
        if self.env.get("REDIS_URL") and self.env["REDIS_URL"] == os.environ.get("REDIS_URL"):
            self.callback(_forget_keys, self.env["REDIS_URL"], f"spyhop:{name}:*")
        self.callback(self.stop)

    @property
    def log(self):
        return (self.home / "serve.log").read_text(encoding="utf-8")

    def start(self, *flags):
        with (self.home / "serve.log").open("a") as log:
            command = [*self.command, "serve", "--port", str(self.port), *flags]
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.home, stdout=log, stderr=log
            )
        eventually(self.is_healthy)
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log
        # Not httpx, whose every new client loads the certificates.
        with contextlib.closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as link:
            try:
                link.request("GET", "/healthz")
                return link.getresponse().status == 200
            except (OSError, HTTPException):
                return False

    def processes(self):
        serve = psutil.Process(self.process.pid)
        return [serve, *serve.children(recursive=True)]

    def all_processes(self):
        """The same, once the workers have followed the web server."""
        eventually(lambda: len(psutil.Process(self.process.pid).children()) == 3)
        return self.processes()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.wait(30)

    def kill_everything(self):
        processes = self.processes()
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        eventually(lambda: not any(map(is_alive, processes)))

    def run(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.env, cwd=self.home, capture_output=True, text=True)

    def add_player(self, name=None, *flags):
        """A new player's name, sign-in link and token."""
        name = name or f"p{uuid.uuid4().hex[:8]}"
        return name, *self._adduser(name, "--email", f"{name}@example.org", *flags)[-2:]

    def _adduser(self, *arguments):
        done = self.run("adduser", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx.Client(
            base_url=f"{self.url}/api/v1/",
            headers=headers,
            timeout=60,
            trust_env=False,
            verify=False,
        )
        return self.enter_context(client)


class SharedService(Service):
    """Gets many players, so one process adds them all. Starting is most of what `adduser` costs."""

    @cached_property
    def _adder(self):
        command, pipe = [sys.executable, "-c", _ADD_PLAYERS], subprocess.PIPE
        return self.enter_context(
            subprocess.Popen(command, env=self.env, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)
        )

    def _adduser(self, *arguments):
        print(json.dumps(arguments), file=self._adder.stdin, flush=True)
        lines = [self._adder.stdout.readline().strip() for _ in range(3)]
        assert all(lines), "`adduser` failed, and its error is on standard error."
        return lines


def shared_service(home):
    """The body of a fixture: one running service, for tests that do it no harm."""
    with SharedService(home, is_migrated=True) as running:
        yield running.start()
        assert "Traceback" not in running.log


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _forget_keys(url, pattern):
    with redis.Redis.from_url(url) as client:
        for key in client.scan_iter(pattern):
            client.delete(key)

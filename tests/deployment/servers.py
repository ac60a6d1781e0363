"""PostgreSQL and Redis of the tests' own, which they are free to kill."""

import contextlib
import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.service import eventually, is_alive

_given_out = set()


def lasting_port():
    """One below those that systems lend to clients, so it stays free while its server is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _given_out:
                _given_out.add(port)
                return port


def program(name, package):
    """Where a program is, or else skip the test."""
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ["PATH"], *map(str, postgres)])
    if os.name != "posix" or not (found := shutil.which(name, path=path)):
        pytest.skip(f"{name} is not installed: on Debian, it is in {package}.")
    return found


class Process:
    """A command that can be killed with all its children, as a container is, and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log_path, **settings):
        self.command, self.log_path, self.settings = command, log_path, settings
        self.running = None

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    @property
    def is_up(self):
        return self.running is not None and self.running.poll() is None

    def start(self):
        with self.log_path.open("a") as log:
            self.running = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.settings
            )
        return self

    def children(self):
        with contextlib.suppress(psutil.NoSuchProcess):
            return psutil.Process(self.running.pid).children(recursive=True)
        return []

    def kill(self):
        if self.is_up:
            # Held still, so that it makes no child between the listing and the killing.
            self.running.send_signal(signal.SIGSTOP)
            children = self.children()
            for process in (self.running, *children):
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            self.running.wait()
            eventually(lambda: not any(map(is_alive, children)))

    def stop(self):
        """Ask it to stop, and return its exit status."""
        if self.is_up:
            self.running.send_signal(self.stop_signal)
            try:
                self.running.wait(60)
            finally:
                self.kill()
        return self.running and self.running.returncode


class Postgres(Process, contextlib.ExitStack):
    """A new cluster that asks for a password, with one database named for its user."""

    stop_signal = signal.SIGINT

    def __init__(self, user="spyhop", password="tests-own", *, disk=None):
        contextlib.ExitStack.__init__(self)
        initdb, server = (program(name, "postgresql") for name in ("initdb", "postgres"))
        # It refuses to run as root, and nobody else can enter pytest's folders.
        owner = {"user": "nobody"} if os.getuid() == 0 else {}
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        (folder / "password").write_text(password)
        if owner:
            shutil.chown(folder, **owner)
        data = (disk.folder if disk else folder) / "data"
        prefix, owner = (disk.prefix_for(**owner), {}) if disk else ([], owner)
        making = [initdb, "-D", data, "-U", user, "--auth=scram-sha-256"]
        plain = ["--no-sync", "--encoding=UTF8", "--locale=C", f"--waldir={folder}/wal"]
        subprocess.run(
            [*prefix, *making, *plain, f"--pwfile={folder}/password"],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **owner,
        )
        self.port = lasting_port()
        command = [*prefix, server, "-D", data, "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        super().__init__(command, folder / "log", cwd=folder, **owner)
        self._login = {"host": "127.0.0.1", "port": self.port, "user": user, "password": password}
        self.url = f"postgres://{user}:{password}@127.0.0.1:{self.port}/{user}"
        self.callback(self.stop)

    def __enter__(self):
        try:
            self.start()
            eventually(self.answers)
            with self.connect("postgres") as admin:
                admin.execute(f"CREATE DATABASE {self._login['user']}")
        except BaseException:
            self.close()
            raise
        return self

    def connect(self, name=None):
        return psycopg.connect(**self._login, dbname=name or self._login["user"], autocommit=True)

    def answers(self):
        assert self.is_up, self.log
        with contextlib.suppress(psycopg.OperationalError), self.connect("postgres"):
            return True
        return False

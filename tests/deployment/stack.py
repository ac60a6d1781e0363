"""The services of docker-compose.yml, each run by its own command, with no container engine.

Only addresses change: every host becomes this machine, and every port one of the tests' own.
The commands are those of the plain install, if there is one (tests/installed.py).
"""

import contextlib
import os
import re
import secrets
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path

import httpx
import psutil
import redis
import yaml

from tests.deployment.servers import Postgres, Process, lasting_port, program
from tests.installed import PYTHON, SPYHOP
from tests.service import ROOT, eventually

COMPOSE = ROOT / "docker-compose.yml"
_PACKAGES = {"pg_isready": "postgresql", "redis-server": "redis-server", "redis-cli": "redis-tools"}


def filled_in_example(**settings):
    """`.env.example` as its reader would save it."""
    lines = (ROOT / ".env.example").read_text().splitlines()
    example = dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))
    return example | {"POSTGRES_PASSWORD": f"p@ss/{secrets.token_hex(8)}"} | settings


def read_services(dot_env):
    def value(found):
        name, kind, fallback = found.groups()
        assert dot_env.get(name) or kind == "-", fallback
        return dot_env.get(name) or fallback

    services = yaml.safe_load(re.sub(r"\$\{(\w+):([-?])(.*?)\}", value, COMPOSE.read_text()))
    return services["services"]


class Stack(contextlib.ExitStack):
    def __init__(self, folder, **settings):
        super().__init__()
        self.folder, self.dot_env = Path(folder), filled_in_example(**settings)
        self.services, self.parts = read_services(self.dot_env), {}
        self._ports = {name: {"8000": lasting_port()} for name in self.services}
        self.smtp_port, self.redis_port = lasting_port(), lasting_port()
        self.url = f"http://127.0.0.1:{self._ports['web']['8000']}"

    def up(self):
        """Start each service once those that it depends on are as it asks."""
        program("redis-server", "redis-server")
        login = self.services["postgres"]["environment"]
        self.postgres = self.parts["postgres"] = self.enter_context(
            Postgres(login["POSTGRES_USER"], login["POSTGRES_PASSWORD"])
        )
        needs = {name: service.get("depends_on", {}) for name, service in self.services.items()}
        met = set()
        for name in TopologicalSorter(needs).static_order():
            for other, how in needs[name].items():
                if (other, how["condition"]) not in met:
                    self._wait_for(other, how["condition"])
                    met.add((other, how["condition"]))
            if name != "postgres":
                command = self._command(name, self.services[name]["command"])
                command += ["--bind", "127.0.0.1"] if name == "redis" else []
                self.parts[name] = Process(
                    command, self.folder / f"{name}.log", env=self.env(name), cwd=self.folder
                ).start()
                self.callback(self.parts[name].kill)
        eventually(lambda: self.status("/readyz") == 200, 120)
        return self

    def env(self, name):
        service = self.services[name]
        given = (self.dot_env if "env_file" in service else {}) | service.get("environment", {})
        inherited = {
            key: os.environ[key] for key in ("PATH", "HOME", "TMPDIR") if key in os.environ
        }
        home = {"SPYHOP_HOME": str(self.folder / "home")}
        return inherited | home | {key: self._here("web", value) for key, value in given.items()}

    def is_healthy(self, name):
        """By the service's own health check."""
        assert self.parts[name].is_up, self.parts[name].log
        kind, *words = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        return subprocess.run(self._command(name, words), capture_output=True).returncode == 0

    def status(self, path):
        with contextlib.suppress(httpx.TransportError):
            # Plain HTTP, so loading the certificates would only slow each look.
            return httpx.get(self.url + path, trust_env=False, verify=False, timeout=60).status_code

    def run(self, *arguments, **settings):
        """As `docker compose exec web spyhop ...` would."""
        command = [*SPYHOP, *map(str, arguments)]
        settings = {"capture_output": True, "text": True} | settings
        return subprocess.run(command, env=self.env("web"), cwd=self.folder, **settings)

    def redis(self):
        return redis.Redis("127.0.0.1", self.redis_port)

    def web_processes(self):
        port = self._ports["web"]["8000"]
        return [
            child
            for child in self.parts["web"].children()
            if any(link.laddr.port == port for link in _links(child))
        ]

    def _wait_for(self, name, condition):
        if condition == "service_healthy":
            eventually(lambda: self.is_healthy(name))
        else:
            assert condition == "service_completed_successfully"
            assert self.parts[name].running.wait(120) == 0, self.parts[name].log

    def _command(self, name, words):
        first, *rest = words
        ours = {"spyhop": SPYHOP, "python": PYTHON}
        start = ours.get(first) or [program(first, _PACKAGES[first])]
        command = [*start, *(self._here(name, word) for word in rest)]
        # With its default port, it would reach a server that is not ours.
        assert first in ours or command[1:] != rest
        return command

    def _here(self, name, text):
        shared = {"5432": self.postgres.port, "6379": self.redis_port, "2525": self.smtp_port}
        ports = self._ports[name] | shared
        text = re.sub(r"(?<=[@/])(postgres|redis)(?=:(5432|6379))|^0\.0\.0\.0$", "127.0.0.1", text)
        return re.sub(rf"\b({'|'.join(ports)})\b", lambda found: str(ports[found[0]]), text)


def _links(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.net_connections()
    return []

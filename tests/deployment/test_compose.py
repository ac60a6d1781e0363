"""docker-compose.yml is valid, and its services' own commands make a working site."""

import contextlib
import re
import shutil
import socket
import subprocess

import httpx
import pytest
import yaml
from django.db.models import F

from config.cli import main
from config.operations import process_health
from games.matches.models import Uptime
from games.matches.store import service_time
from tests.deployment.main_job import do_the_main_job
from tests.deployment.players import Caller
from tests.deployment.servers import program
from tests.deployment.stack import COMPOSE, Stack, filled_in_example, read_services
from tests.games.mail.servers import Relay
from tests.service import ROOT, eventually

pytestmark = pytest.mark.own_servers

OURS = ("web", "bots", "chores", "scheduler", "smtp")


def compose_config(folder, dot_env):
    shutil.copy(COMPOSE, folder)
    (folder / ".env").write_text(dot_env)
    command = [program("docker-compose", "docker-compose"), "config"]
    return subprocess.run(command, cwd=folder, env={}, capture_output=True, text=True)


def test_compose_takes_the_file_and_reads_it_as_these_tests_do(tmp_path):
    dot_env = filled_in_example()

    done = compose_config(tmp_path, "".join(f"{k}={v}\n" for k, v in dot_env.items()))

    assert (done.returncode, done.stderr) == (0, "")
    theirs, ours = yaml.safe_load(done.stdout)["services"], read_services(dot_env)
    assert set(theirs) == set(ours) == {*OURS, "migrate", "postgres", "redis"}
    for name in (*OURS, "migrate"):
        assert theirs[name]["command"] == ours[name]["command"]
        assert theirs[name]["environment"] == dot_env | ours[name]["environment"]


def test_the_example_as_it_comes_has_no_password_and_is_refused(tmp_path):
    done = compose_config(tmp_path, (ROOT / ".env.example").read_text())

    assert done.returncode != 0 and "Set POSTGRES_PASSWORD in .env" in done.stderr


def test_images_are_pinned_nothing_runs_as_root_and_no_port_is_open_to_others():
    dockerfile, services = (ROOT / "Dockerfile").read_text(), read_services(filled_in_example())
    images = re.findall(r"(?m)^FROM (\S+)", dockerfile)
    images += [service["image"] for service in services.values() if "image" in service]

    assert images and all(re.fullmatch(r"\w+:\d+(\.\d+)+-[\w-]+", image) for image in images)
    assert re.search(r"(?m)^USER [1-9]", dockerfile.rpartition("FROM")[2])
    assert [name for name, service in services.items() if "user" in service] == []
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert {port.split(":")[0] for port in ports} == {"127.0.0.1"}


@pytest.mark.from_install
def test_the_services_make_one_site_and_each_stops_cleanly(tmp_path):
    with contextlib.ExitStack() as held:
        relay = held.enter_context(contextlib.closing(Relay())).start()
        stack = held.enter_context(Stack(tmp_path, EMAIL_URL=relay.url, SPYHOP_NOTICE_DELAY="0"))
        stack.up()
        for name in OURS:
            eventually(lambda name=name: stack.is_healthy(name))
        eventually(lambda: len(stack.web_processes()) == 2)

        token = do_the_main_job(stack, relay, stack.smtp_port, tmp_path)

        api = held.enter_context(Caller(stack.url, token))
        match = api.post("matches/", {"game": "free-willy", "seats": ["open", "open"]})

        stack.postgres.stop()
        page = httpx.get(stack.url, headers={"Accept": "text/html"}, trust_env=False)
        assert page.status_code == 503 and "<p>The database cannot be reached." in page.text
        assert stack.status("/healthz") == stack.status("/readyz") == 503
        eventually(lambda: "Keeping time must wait" in stack.parts["chores"].log)
        eventually(stack.postgres.start().answers)
        assert {stack.status("/healthz") for _ in range(20)} == {200}

        assert_a_stop_finishes_the_mail_in_hand(stack, relay, api)
        here = f"{stack.url}/api/v1/matches/{match['id']}/"
        with httpx.stream("GET", here + "stream/", trust_env=False, timeout=60) as stream:
            assert stack.parts["web"].stop() == 0
            # A stream that was cut off, and not ended, would raise here.
            assert b"match.created" in stream.read()
        for name in OURS:
            stack.parts[name].running.terminate()
        assert {name: stack.parts[name].running.wait(60) for name in OURS} == dict.fromkeys(OURS, 0)
        assert [name for name in OURS if "Traceback" in stack.parts[name].log] == []


def assert_a_stop_finishes_the_mail_in_hand(stack, relay, api):
    chores = stack.parts["chores"].running
    # The relay acknowledges the mail only after the signal.
    relay.forward = lambda content: b"late@example.org" in content and chores.terminate()
    api.post("matches/", {"game": "free-willy", "seats": ["late@example.org", "open"]})

    assert chores.wait(60) == 0
    with stack.postgres.connect() as database:
        last = "SELECT sent_at FROM mail_letter WHERE kind = 'invitation' ORDER BY id DESC"
        assert database.execute(last).fetchone()[0]


def test_a_worker_is_healthy_only_while_it_keeps_beating(monkeypatch):
    listening = socket.create_server(("127.0.0.1", 0))
    worker, url = (
        process_health.ProcessHealth(listening),
        f"http://127.0.0.1:{listening.getsockname()[1]}/healthz",
    )
    assert httpx.get(url, trust_env=False).status_code == 503

    monkeypatch.setattr(process_health, "LONGEST_SILENCE_SECONDS", 3600)
    worker.beat()
    assert httpx.get(url, trust_env=False).status_code == 200

    monkeypatch.setattr(process_health, "LONGEST_SILENCE_SECONDS", 0.01)
    worker.beat()
    eventually(lambda: httpx.get(url, trust_env=False).status_code == 503)


def test_the_service_is_ready_only_while_its_clocks_run(client, days):
    Uptime.objects.all().delete()
    assert client.get("/readyz").status_code == 503

    service_time.beat()
    assert client.get("/readyz").status_code == 200

    Uptime.objects.update(seen_at=F("seen_at") - 60_000)
    assert "Clocks and mail are not running" in client.get("/readyz").json()["detail"]
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("web --processes 0", "from 1 to 64"),
        ("bots --processes 2", "for web alone"),
        ("smtp --port 70000", "from 0 to 65535"),
    ],
)
def test_run_refuses_a_mistake_in_one_line(capsys, words, cause):
    assert main(["run", *words.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line

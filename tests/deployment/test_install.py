"""The install has all that it needs, with none of the extras."""

import ast
import contextlib
import json
import subprocess
import sys

import openpyxl
import pytest

from config import __version__
from games.titles import TITLES
from tests import installed
from tests.deployment.main_job import do_the_main_job
from tests.games.mail.servers import Relay
from tests.service import ROOT, Service, free_port

pytestmark = pytest.mark.from_install

OURS = ("accounts", "config", "exports", "games")
_IMPORT_EACH = """
import importlib, sys, django
django.setup()
for name in sys.argv[1:]:
    importlib.import_module(name)
"""


@pytest.fixture
def site(tmp_path):
    embedded = {"DATABASE_URL": "", "REDIS_URL": "", "SPYHOP_NOTICE_DELAY": "0"}
    with Service(tmp_path, installed.SPYHOP, **embedded) as site:
        yield site


def imports_in(path):
    """With those inside functions, which only a rare request may reach."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_every_module_that_the_source_imports_is_installed(site):
    sources = [path for package in OURS for path in (ROOT / package).rglob("*.py")]
    named = {name for path in sources for name in imports_in(path)}
    wanted = {name for name in named if name.partition(".")[0] not in sys.stdlib_module_names}
    # These are named only in settings.
    wanted |= {"kombu.transport.redis", "django.db.backends.postgresql.base"}
    env = site.env | {"DJANGO_SETTINGS_MODULE": "config.settings"}

    command = [*installed.PYTHON, "-c", _IMPORT_EACH, *sorted(wanted)]
    done = subprocess.run(command, env=env, cwd=site.home, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert {"numpy", "redis", "config.celery"} <= wanted


def test_the_main_job_runs_embedded(site):
    smtp_port = free_port()
    with contextlib.closing(Relay()) as relay:
        site.env["EMAIL_URL"] = relay.start().url
        site.start("--smtp-port", str(smtp_port))

        do_the_main_job(site, relay, smtp_port, site.home)

        assert site.run("backup", "site.backup").returncode == 0
        site.stop()
    assert "Traceback" not in site.log and "Starting it again" not in site.log


@pytest.mark.parametrize(
    ("words", "made", "signature"),
    [
        *((f"export {game} -o", "kit.pdf", b"%PDF") for game in TITLES),
        ("simulate free-willy --seats random,casual --matches 4 --chart", "chart.png", b"\x89PNG"),
    ],
)
def test_a_command_that_draws_has_its_libraries_and_fonts(site, words, made, signature):
    done = site.run(*words.split(), made)

    assert done.returncode == 0, done.stderr
    assert (site.home / made).read_bytes().startswith(signature)


def test_a_roster_can_be_a_spreadsheet(site):
    book = openpyxl.Workbook()
    book.active.append(["Ana", "ana@example.org"])
    book.save(site.home / "roster.xlsx")

    read = json.loads(site.run("roster", "roster.xlsx").stdout)

    assert read == [{"name": "Ana", "email": "ana@example.org"}]


def test_the_command_and_manage_py_give_the_version(site):
    for command in (installed.SPYHOP, [sys.executable, ROOT / "manage.py"]):
        assert installed.run(*command, "--version") == f"spyhop {__version__}\n"

import gzip
import json
import os
import subprocess
import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import call_command, get_commands

from config.cli import COMMANDS, main
from tests.service import ROOT, SPYHOP, Service

KEPT = Path(__file__).parents[1] / "games/matches/store/streams/free-willy.1.json.gz"
HUNT = "simulate white-whale --seats casual,casual,casual"


@pytest.fixture
def spyhop(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))

    def run(*words):
        try:
            code = main(list(words))
        except SystemExit as stopped:
            code = stopped.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def record():
    return json.loads(gzip.decompress(KEPT.read_bytes()))["record"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_accepts_a_true_record_however_it_was_saved(spyhop, record, encoding):
    text = json.dumps(record, indent=2, sort_keys=True).replace("\n", "\r\n")
    Path("record.json").write_bytes(text.encode(encoding))

    code, out, _ = spyhop("verify", "record.json")

    assert (code, out.startswith("The record is true")) == (0, True)


def test_verify_reads_a_respelt_time_as_the_same_moment(spyhop, record):
    india = timezone(timedelta(hours=5.5))
    for event in record["events"]:
        event["at"] = str(datetime.fromisoformat(event["at"]).astimezone(india))
    Path("record.json").write_text(json.dumps(record))

    assert spyhop("verify", "record.json")[0] == 0


def test_verify_names_an_altered_event(spyhop, record):
    roll = next(event for event in record["events"] if event["type"] == "die.rolled")
    roll["data"]["value"] = roll["data"]["value"] % 6 + 1
    Path("record.json").write_text(json.dumps(record))

    code, _, error = spyhop("verify", "record.json")

    assert (code, f"Event {roll['seq']} (die.rolled) is false" in error) == (1, True)


def test_simulate_repeats_with_a_seed_and_calls_a_bot_from_the_current_folder(spyhop):
    Path("my_first_bot.py").write_text(
        "def choose(view, seat, legal):\n"
        "    print('thinking')\n"
        "    assert view['options']['hit_points'] == 3 and view['boats'][0]['hand'] is None\n"
        "    return legal[-1]\n"
    )
    words = ["simulate", "White Whale", "--seats", "my_first_bot:choose,", "Casual,bot:random"]
    words += ["--matches", "5", "--seed", "7", "--options", '{"hit_points": 3}', "--json"]

    first, second = (json.loads(spyhop(*words)[1]) for _ in range(2))

    assert first.keys() >= {"matches", "wins", "draws", "moves", "seconds"}
    assert first["wins"][0] + first["wins"][1] + first["draws"] == first["matches"] == 5
    assert first | {"seconds": 0} == second | {"seconds": 0}


def test_simulate_sweeps_an_option_over_a_file_of_options_and_draws_a_chart(spyhop):
    Path("my deck.json").write_text('{"Whaler Deck": {"harpoon": 12}}', encoding="utf-16")
    words = [*HUNT.split(), "--options", "my deck.json", "--sweep", "Hit Points = 1, 40"]
    words += ["--matches", "20", "--seed", "1", "--jobs", "1"]

    frail, mighty = json.loads(spyhop(*words, "--json", "--chart", "c.PNG")[1])["sweep"]["results"]
    text = spyhop(*words, "--chart", "c.svg")[1]

    assert (frail["value"], mighty["value"], frail["wins"]) == (1, 40, [0, 20, 20])
    assert frail["rounds"]["longest"] == 1 < mighty["rounds"]["shortest"]
    assert (frail["intervals"][1], frail["fairness"]) == ([0.8389, 1.0], "unfair")
    assert "100.0% (83.9 to 100.0)" in text
    assert Path("c.PNG").read_bytes().startswith(b"\x89PNG")
    assert "20 matches at each hit_points" in Path("c.svg").read_text()


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("", "required"),
        ("serv", 'Did you mean "serve"?'),
        ("serve --port many", "invalid int value"),
        ("serve --port 70000", "from 0 to 65535"),
        ("dev --host 127.0.0.1", "unrecognized arguments"),
        ("adduser ana", "--email"),
        ("verify absent.json", "absent.json: No such file"),
        ("verify .", ".: "),
        ("simulate chess --seats random,random", "There is no game"),
        ("simulate free-willy --seats random", "takes 2, 3 or 4 seats"),
        (
            "simulate free-willy --seats random,tests.games.matches.bots.misbehaving:exits",
            "SystemExit",
        ),
        ("simulate free-willy --seats random,smart", "There is no bot"),
        ("simulate free-willy --seats random,absent:bot", "Could not load the bot"),
        ("simulate free-willy --seats random,random --matches 0", "--matches must be"),
        ("simulate free-willy --seats random,random --options {", "--options is not valid JSON"),
        (
            "simulate free-willy --seats random,tests.games.matches.bots.misbehaving:raises",
            "ValueError",
        ),
        ("simulate free-willy --seats random,random --options board.json", "nor a file"),
        ("simulate free-willy --seats random,random --jobs 0", "--jobs must be"),
        ("simulate free-willy --seats random,random --chart chart.gif", ".png or .svg"),
        ("simulate free-willy --seats random,random --chart absent/c.png", "no folder absent"),
        ("simulate free-willy --seats random,random --sweep board=1..2", "no option that is a"),
        (f"{HUNT} --sweep hit_points", "has no values"),
        (f"{HUNT} --sweep hit_pints=8..9", 'Did you mean "hit_points"?'),
        (f"{HUNT} --sweep hit_points=8.5", "cannot read the values"),
        (f"{HUNT} --sweep hit_points=39..41", "from 1 to 40"),
        (f"{HUNT} --sweep round_limit=1..999999", "at most 50 values"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_exit(spyhop, words, why):
    code, _, error = spyhop(*words.split())

    assert code != 0
    assert why in error
    assert error.count("\n") == 1


@pytest.mark.parametrize(
    "words",
    [
        "--help",
        "verify record.json",
        "simulate free-willy --seats random,casual --matches 2 --jobs 1",
        "export free-willy -o race.json",
        "roster roster.csv",
        "draw free-willy --players 4 --rounds 1",
    ],
)
def test_the_offline_commands_need_no_home_or_database(tmp_path, record, words):
    (tmp_path / "record.json").write_text(json.dumps(record))
    (tmp_path / "roster.csv").write_text("ana@example.org\n")
    env = os.environ | {"SPYHOP_HOME": str(tmp_path / "home"), "DATABASE_URL": "nonsense"}
    env |= {"DJANGO_SETTINGS_MODULE": "config.settings", "PYTHONPATH": str(ROOT)}
    spyhop = [sys.executable, "-c", "import sys, config.cli; sys.exit(config.cli.main())"]

    subprocess.run([*spyhop, *words.split()], env=env, cwd=tmp_path, check=True)

    assert not (tmp_path / "home").exists()


def test_spyhop_lists_every_management_command_of_our_apps():
    ours = ("config", *settings.SPYHOP_APPS)

    assert {name: app for name, app in get_commands().items() if app in ours} == COMMANDS


def test_django_can_call_a_command_and_hears_of_its_failure(tmp_path, capsys):
    (tmp_path / "roster.csv").write_text("name,email\nAna,ana@example.org\nBen,ben@\n")

    with pytest.raises(SystemExit, match="1"):
        call_command("roster", tmp_path / "roster.csv")

    assert json.loads(capsys.readouterr().out) == [{"name": "Ana", "email": "ana@example.org"}]


def test_adduser_makes_the_database_and_refuses_a_name_twice(tmp_path):
    with Service(tmp_path, SPYHOP_URL="https://games.example.org/") as site:
        _, link, token = site.add_player("ana")
        again = site.run("adduser", "Ana", "--email", "other@example.org")

    assert link.startswith("https://games.example.org/sign-in/")
    assert token.startswith("spy_")
    assert (again.returncode, again.stdout) == (1, "")
    assert again.stderr == "spyhop adduser: There is already a player called ana.\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://u:hunter2@h/d"),
        ("SPYHOP_URL", "games.example.org"),
        ("SPYHOP_RATE_LIMIT", "maybe"),
        ("SPYHOP_HOME", "~no-such-user/spyhop"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, name, value):
    env = os.environ | {"SPYHOP_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "config.settings"}

    done = subprocess.run(
        [*SPYHOP, "rebuild"], env=env | {name: value}, capture_output=True, text=True
    )

    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"spyhop rebuild: {name} must be")
    assert "hunter2" not in done.stderr

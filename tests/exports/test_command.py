"""`spyhop export`. These tests have no database, so any use of one would fail them."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from config.cli import main
from exports.picture_stores import digest
from tests.exports.tts.checker.check_save import faults
from tests.exports.tts.saves import cached_as, named, picture


@pytest.fixture
def export(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            code = main(["export", *words])
        except SystemExit as stopped:
            code = stopped.code
        return code, *capsys.readouterr()

    return run


def urls_in(text):
    return set(re.findall(r'"(https?://[^"]+)"', text))


def test_with_no_server_a_mod_packs_its_pictures_under_a_reserved_name(export):
    code, said, _ = export("Free Willy", "--seats", "2", "-o", "new/Race.TTSMOD")
    first = Path("new/Race.TTSMOD").read_bytes()
    export("free-willy", "--seats", "2", "-o", "new/Race.TTSMOD")

    with zipfile.ZipFile("new/Race.TTSMOD") as mod:
        urls = urls_in(mod.read("Mods/Workshop/free-willy-2-seats.json").decode())
        packed = {
            name for name in mod.namelist() if name.startswith(("Mods/Images/", "Mods/Models/"))
        }
        note = mod.read("README.txt").decode()
    assert code == 0 and [path.name for path in Path("new").iterdir()] == ["Race.TTSMOD"]
    assert urls and all(url.startswith("https://spyhop.invalid/") for url in urls)
    assert packed == {f"Mods/{cached_as(url)}" for url in urls}
    assert all("no server holds them" in text and "Send everyone" in text for text in (said, note))
    assert Path("new/Race.TTSMOD").read_bytes() == first


def test_pictures_for_a_static_host_are_named_as_the_save_asks_for_them(export):
    host = ["--images-url", " HTTPS://Ana.Example.org/Whale/ ", "--images-dir", "site"]

    code, said, _ = export("free-willy", "-o", "race.json", *host)

    text = Path("race.json").read_text(encoding="utf-8")
    hosted = {f"https://ana.example.org/Whale/{path.name}" for path in Path("site").iterdir()}
    assert code == 0 and "cannot fetch" not in said + text
    assert urls_in(text) == hosted
    assert {path.stem == digest(path.read_bytes()) for path in Path("site").iterdir()} == {True}
    assert list(faults(json.loads(text))) == []
    assert picture(Path("race.png").read_bytes()).size == (256, 256)


def test_a_bare_save_with_no_host_comes_with_pictures_for_the_games_cache(export):
    _, said, _ = export("free-willy", "-o", "race.json")

    urls = urls_in(Path("race.json").read_text(encoding="utf-8"))
    names = {f"{path.parent.name}/{path.name}" for path in Path("race-images").glob("*/*")}
    assert names == set(map(cached_as, urls))
    assert "Mods folder" in said


def test_a_png_is_a_picture_of_the_table(export):
    _, said, _ = export("free-willy", "-o", "race.png", "--view", "Seat")

    assert said == "Wrote race.png: Free Willy for 4.\n"
    assert picture(Path("race.png").read_bytes()).size == (1620, 1000)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", None])
def test_options_are_read_however_they_were_typed_or_saved(export, encoding):
    text = '{"Radius": 3,\r\n "Hit points": "7"}'
    Path("options.json").write_text(text, encoding or "ascii")

    export("white-whale", "--options", "options.json" if encoding else text, "-o", "hunt.json")

    save = json.loads(Path("hunt.json").read_bytes())
    assert named(save, "Whale's hit points")["Counter"]["value"] == 7


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("free-wily -o a.json", 'Did you mean "free-willy"?'),
        ("free-willy --seats 0 -o a.json", "takes 2, 3 or 4 seats, not 0"),
        ("free-willy -o a.zip", "must end in .json, .ttsmod, .pdf or .png"),
        ("free-willy -o folder.json", "is a folder"),
        ("free-willy -o photo.json", "would replace photo.png"),
        ("free-willy -o photo.png/a.ttsmod", "photo.png"),
        ("free-willy -o a.json --paper letter", "only for a .pdf"),
        ("free-willy -o a.json --view seat", "only for a .png"),
        ("free-willy -o a.pdf --paper a3", "invalid choice"),
        ("free-willy -o a.pdf --images-dir x", "holds its own pictures"),
        ("free-willy -o a.json --images-url example.org", "begins with https://"),
        ("free-willy -o a.json --images-url https://example.org/?a=1", "no space, ? or #"),
        ("free-willy -o a.json --images-url https://a:b@example.org", "cannot hold a login"),
        ("free-willy -o a.json --options {", "not valid JSON"),
        ("free-willy -o a.json --options []", "must be a JSON object"),
        ("free-willy -o a.json --options missing.json", "there is no file"),
        ("free-willy -o a.json --options big.json", "at most 64 KB"),
        ("free-willy -o big.json --options big.json", "holds the options"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(export, words, problem):
    Path("folder.json").mkdir()
    Path("photo.png").write_text("not ours")
    Path("big.json").write_text(" " * 70_000)

    code, said, complaint = export(*words.split())

    assert code != 0 and not said
    assert problem in complaint and complaint.count("\n") == 1
    assert {path.name for path in Path().iterdir()} == {"folder.json", "photo.png", "big.json"}
    assert Path("photo.png").read_text() == "not ours"


def test_a_web_process_loads_no_picture_or_pdf_library_until_it_needs_one():
    code = (
        "import django, sys; django.setup(); import config.urls; "
        "import exports.management.commands.export; "
        "print(sorted({'PIL', 'numpy', 'reportlab', 'svglib', 'exports'} & sys.modules.keys()))"
    )

    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )

    assert loaded.stdout == "['exports']\n"

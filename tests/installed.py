"""Install the project as a stranger would, and play through it from another folder.

Run by `.ci/run`, since it needs a package index: python -m tests.installed SCRATCH_FOLDER
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import httpx

from games.titles import TITLES
from tests.exports.tts_checker.check_save import faults
from tests.service import ROOT, Service


def run(*command, **settings):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **settings).stdout


def repository_of_the_working_tree(folder):
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=CI", "-c", "user.email=ci@example.org"]
    run("git", *author, "commit", "--message=Copy", cwd=folder)
    return folder


def play_through(source, programs, folder):
    run(programs / "pip", "install", "--quiet", "-c", ROOT / "constraints.txt", source)
    with Service(folder / "elsewhere", command=[programs / "spyhop"]) as site:
        _, link, token = site.start().add_player()
        for address in (link, f"{site.url}/", f"{site.url}/static/web/icon.svg"):
            httpx.get(address, trust_env=False).raise_for_status()
        for game in TITLES:
            player = ROOT / "examples" / "player.py"
            run(programs / "python", player, token, game, site.url, cwd=site.home)
            assert list(faults(json.loads((site.home / f"{game}-save.json").read_text()))) == []
            assert site.run("verify", f"{game}-record.json").returncode == 0
            assert site.run("export", game, "-o", f"{game}.pdf").returncode == 0
    run(programs / "pip", "uninstall", "--yes", "spyhop")
    print(f"Played both titles, installed from {source}")


if __name__ == "__main__":
    scratch = Path(sys.argv[1])
    repository = repository_of_the_working_tree(scratch / "repository")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", scratch / "dist", repository)
    run(sys.executable, "-m", "venv", scratch / "venv")
    programs = scratch / "venv" / "bin"
    play_through(next((scratch / "dist").glob("*.whl")), programs, scratch / "from-wheel")
    play_through(f"git+{repository.as_uri()}", programs, scratch / "from-git")

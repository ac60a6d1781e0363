"""Spyhop as it ships: its wheel, alone in a new environment.

`python -m tests.installed FOLDER` makes that install, which needs a package index. With
`PLAIN_INSTALL=FOLDER`, the tests marked `from_install` and the fault drill then run it in place of
the working tree.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from tests import service
from tests.service import ROOT

if _folder := os.environ.get("PLAIN_INSTALL"):
    PYTHON, SPYHOP = ([Path(_folder).resolve() / "bin" / name] for name in ("python", "spyhop"))
else:
    PYTHON, SPYHOP = [sys.executable], service.SPYHOP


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


def build_wheel(source, folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, source)
    return next(folder.glob("*.whl"))


def checksums(wheel):
    with ZipFile(wheel) as archive:
        return {file.filename: file.CRC for file in archive.infolist()}


def install_wheel(wheel, folder, constraints):
    run(sys.executable, "-m", "venv", folder)
    pip = [folder / "bin" / "pip", "install", "--quiet", "-c", constraints]
    run(*pip, wheel)
    # The folder may hold an earlier build of the same version.
    run(*pip, "--force-reinstall", "--no-deps", wheel)


def install(folder, scratch):
    repository = repository_of_the_working_tree(scratch / "repository")
    from_git = build_wheel(f"git+{repository.as_uri()}", scratch / "from-git")
    wheel = build_wheel(repository, scratch / "from-folder")
    assert checksums(from_git) == checksums(wheel), "A git URL would install something else."
    install_wheel(wheel, folder, ROOT / "constraints.txt")
    print(f"Installed {run(folder / 'bin' / 'spyhop', '--version').strip()} in {folder}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        install(Path(sys.argv[1]), Path(scratch))

"""The `spyhop` command, which runs the apps' management commands.

Django's own runner sets Django up first. That makes the home folder and the secret key, needs
valid settings and is slow, and `export`, `verify`, `simulate`, `roster` and `draw` need none of it.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn, cast

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandParser, load_command_class
from django.db import Error as DatabaseFault

from config import __version__
from games.common.commands import SpyhopCommand
from games.engine.refusals import Refusal
from games.engine.words.english import hint, quoted

# Each command and its app, in the order of `spyhop --help`.
COMMANDS = {
    "serve": "config",
    "run": "config",
    "backup": "config",
    "restore": "config",
    "adduser": "accounts",
    "export": "exports",
    "verify": "games.matches",
    "rebuild": "games.matches",
    "simulate": "games.analysis",
    "mailcheck": "games.mail",
    "roster": "games.tournaments",
    "draw": "games.tournaments",
    "dev": "config",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. A mistake gets one line on standard error."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    arguments = _parse(sys.argv[1:] if argv is None else argv)
    try:
        return int(arguments.run(arguments))
    except KeyboardInterrupt:
        return 130
    except (Refusal, ImproperlyConfigured) as error:
        problem = str(error)
    except DatabaseFault as error:
        problem = f"The database cannot be used: {error}"
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    print(f"spyhop {arguments.command}: {' '.join(problem.split())}", file=sys.stderr)
    return 1


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="spyhop", description="A turn-based board-game service.")
    parser.add_argument("--version", action="version", version=f"spyhop {__version__}")
    first = words[0] if words else "--help"
    if not first.startswith("-") and first not in COMMANDS:
        parser.error(f"There is no command {quoted(first)}. {hint(first, COMMANDS)}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    # Only the command that is named is imported, so that it starts sooner.
    for name in [first] if first in COMMANDS else COMMANDS:
        command = cast(SpyhopCommand, load_command_class(COMMANDS[name], name))
        subparser = subparsers.add_parser(name, help=command.help, description=command.help)
        subparser.set_defaults(run=command.run)
        command.add_arguments(cast(CommandParser, subparser))
    return parser.parse_args(words)

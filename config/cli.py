"""The `spyhop` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from django.core.exceptions import ImproperlyConfigured
from django.db import Error as DatabaseFault

from config import __version__
from games.engine.refusals import Refusal
from games.engine.words.english import hint, quoted

# Each is a module of `config.commands` with `add_arguments(parser)` and `run(arguments)`.
COMMANDS = (
    "serve",
    "run",
    "backup",
    "restore",
    "adduser",
    "export",
    "verify",
    "rebuild",
    "simulate",
    "mailcheck",
    "roster",
    "draw",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. A mistake gets one line and a non-zero exit."""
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
    if words and not words[0].startswith("-") and words[0] not in COMMANDS:
        parser.error(f"There is no command {quoted(words[0])}. {hint(words[0], COMMANDS)}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"config.commands.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return parser.parse_args(words)

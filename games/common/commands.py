"""The base class of Spyhop's commands."""

from argparse import Namespace
from typing import Any

from django.core.management.base import BaseCommand, CommandParser


class SpyhopCommand(BaseCommand):
    """A management command that `spyhop` can run before Django is set up.

    Its module must import no model and read no setting at the top, or `spyhop --help` would need
    a home folder. If it needs the database, it calls `open_database` and then imports the rest.
    To refuse with one line, raise a `Refusal`.
    """

    # Django's checks would load the settings and every route.
    requires_system_checks = ()

    def run(self, arguments: Namespace) -> int:
        """Do the work, and return the exit status."""
        raise NotImplementedError

    def handle(self, *_: Any, **options: Any) -> None:
        if status := self.run(Namespace(**options)):
            raise SystemExit(status)

    def add_base_argument(self, parser: CommandParser, *flags: str, **_: Any) -> None:
        """Leave out Django's common flags, such as --settings, and give each its value for off."""
        parser.set_defaults(**{flags[-1].removeprefix("--").replace("-", "_"): None})

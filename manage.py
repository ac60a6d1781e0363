#!/usr/bin/env python
"""The commands of `spyhop`, and Django's own."""

import os
import sys

from django.core.management import execute_from_command_line

from config import cli

if __name__ == "__main__":
    # Ours go through `cli`, which sets Django up only for those that need it.
    if sys.argv[1:2] and sys.argv[1] in (*cli.COMMANDS, "--version"):
        sys.exit(cli.main())
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(f"Spyhop's commands, each with --help: {', '.join(cli.COMMANDS)}")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line()

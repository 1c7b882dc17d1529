"""The `arcade` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

from arcade.errors import StartupError


def main() -> None:
    program, *arguments = sys.argv
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arcade.settings")
    if arguments[0] == "runserver":
        os.environ.setdefault("ARCADE_DEBUG", "1")
    elif arguments[0] == "serve":
        os.environ["ARCADE_DEBUG"] = "0"
    try:
        execute_from_command_line([program, *arguments])
    except StartupError as error:
        sys.exit(str(error))

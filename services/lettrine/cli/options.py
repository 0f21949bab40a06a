"""What several commands have in common: the data folder, and the ways to print and to fail."""

import os
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from lettrine.runtime.settings import Settings, SettingsError, default_data_dir

DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        envvar="LETTRINE_DATA",
        help="The folder of games and word lists. By default, this user's data folder.",
    ),
]


def data_dir(option: Path | None) -> Path:
    return (option.expanduser() if option else default_data_dir()).absolute()


def read_settings() -> Settings:
    try:
        return Settings.from_environment(os.environ)
    except SettingsError as error:
        fail(str(error))


def fail(message: str) -> NoReturn:
    """Print one line, and exit with the status of a wrong call."""
    line = "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)
    print(f"lettrine: {line}", file=sys.stderr)
    raise typer.Exit(2)


def write_out(content: bytes) -> None:
    """Write past Python's buffer, which would complain on exit if the reader had left, as `head` does."""
    left = memoryview(content)
    try:
        while left:
            left = left[os.write(sys.stdout.fileno(), left) :]
    except BrokenPipeError:
        return
    except OSError as error:
        fail(f"The output cannot be written: {error.strerror}.")

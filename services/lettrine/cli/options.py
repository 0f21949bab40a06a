"""What several commands have in common: the data folder, and the ways to print and to fail."""

import os
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from lettrine.runtime.settings import Settings, SettingsError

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
    return Settings(data=str(option or "")).data_dir.absolute()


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


def write_out(content: bytes) -> bool:
    """Write at once. Return False if the reader has left, as `head` does."""
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Or Python would try again on exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            fail(f"The output cannot be written: {error.strerror}.")
        return False
    return True

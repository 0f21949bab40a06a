"""The commands."""

from pathlib import Path
from typing import Annotated

import typer

from lettrine.cli.options import DataOption, data_dir, fail, read_settings
from lettrine.runtime.settings import SettingsError

File = Annotated[Path, typer.Argument(metavar="FILE", help="A zip file.")]


def backup(file: File, data: DataOption = None) -> None:
    """Save a server, running or not, to one file. It holds the seeds of games in play: keep it secret."""
    from lettrine.cli.backup.bundle import save

    print(f"Saved {save(file, data)} to {file}.")


def restore(file: File, data: DataOption = None) -> None:
    """Fill an empty server, running or not, from a backup."""
    from lettrine.cli.backup.bundle import load

    print(f"Restored {load(file, data)}.")


def schedule_backups(data: DataOption = None) -> None:
    """Back up each day, until Ctrl-C, a server made of `lettrine serve`. `lettrine run` does so by itself."""
    from lettrine.cli.backup.standalone import keep_schedule

    try:
        keep_schedule(data_dir(data), read_settings())
    except SettingsError as error:
        fail(str(error))

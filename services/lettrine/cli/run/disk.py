"""Whether the data folder's disk has room."""

import shutil
from pathlib import Path

MEGABYTE = 1024 * 1024
FULL_BYTES = MEGABYTE
LOW_BYTES = 200 * MEGABYTE
"""Now and then Redis writes all that it holds anew, beside the old files."""


def is_full(data_dir: Path) -> bool:
    return shutil.disk_usage(data_dir).free < FULL_BYTES


def lack_of_room(data_dir: Path) -> str | None:
    """Return a warning with its remedy, if there is little room left or none."""
    free = shutil.disk_usage(data_dir).free
    if free < FULL_BYTES:
        return full_message(data_dir)
    if free < LOW_BYTES:
        return (
            f"The disk that holds {data_dir} has only {free // MEGABYTE} MB left. "
            "Free some space: play stops when it is full."
        )
    return None


def full_message(data_dir: Path) -> str:
    return f"The disk that holds {data_dir} is full. Free some space: nobody can play until then."

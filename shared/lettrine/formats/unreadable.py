"""The limits on a game's record, and the way to refuse one."""

import os
from pathlib import Path

MAX_FILE_BYTES = 16 * 2**20
MAX_TURNS = 20_000
"""Our longest game has about 8,200: four seats idle for 20 rounds before each of 102 tiles."""

_LONGEST_CAUSE = 300


class Unreadable(Exception):
    """The input is no record of a game. Its text is one printable line, and does not name the file."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        # A cause may quote the file, which may hold anything.
        short = cause[:_LONGEST_CAUSE] + "..." * (len(cause) > _LONGEST_CAUSE)
        self.cause = "".join(char if char.isprintable() else repr(char)[1:-1] for char in short)
        self.line = line
        super().__init__(self.cause if line is None else f"line {line}: {self.cause}")


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Unreadable(f"the file is too large: the limit is {MAX_FILE_BYTES // 2**20} MiB")


def read_file(path: Path | str) -> bytes:
    """Return the bytes of a file or a pipe. A pipe that nobody writes to is empty."""
    try:
        with open(path, "rb", opener=_open_at_once) as file:
            check_size(os.fstat(file.fileno()).st_size)
            os.set_blocking(file.fileno(), True)
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise Unreadable("there is no such file") from None
    except IsADirectoryError:
        raise Unreadable("this is a folder, not a file") from None
    except OSError as error:
        raise Unreadable(f"the file cannot be read: {error.strerror}") from None
    check_size(len(data))
    return data


def _open_at_once(path: str, flags: int) -> int:
    """A plain open of a named pipe would wait for a writer for ever."""
    return os.open(path, flags | os.O_NONBLOCK)

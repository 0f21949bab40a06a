"""Redis's append-only files: telling what a power cut leaves from real damage, and mending the first.

A write is acknowledged only once it is whole on the disk. So a last write that is cut short, or zeros
where it should be, were never acknowledged.
"""

import re
import time
from pathlib import Path

import hiredis

from lettrine.lexicons.durable import write_durably
from lettrine.runtime.settings import SettingsError

RESTORE = "Restore a backup into an empty folder, with `lettrine restore`."
REPAIRED = "Repaired"
EMPTY_BASE_BYTES = 200
LONGEST_WRITE_BYTES = 1024 * 1024
"""More zeros than this are not one write, and may stand where turns were."""

_COUNT = re.compile(rb"\*(\d+)\r\n")
_LENGTH = re.compile(rb"\$(\d+)\r\n")
_NEXT_COMMAND = re.compile(rb"\r\n\*\d+\r\n\$")
_MULTI, _EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"


def listed_files(data_dir: Path) -> list[Path]:
    """Return the files that Redis will read, in order. Raise SettingsError if one is missing."""
    folder = data_dir / "redis" / "appendonlydir"
    manifest = folder / "appendonly.aof.manifest"
    try:
        names = re.findall(r"^file (\S+) .*type [bi]", manifest.read_text(errors="replace"), re.MULTILINE)
    except (FileNotFoundError, NotADirectoryError):
        names = []
    except OSError as error:
        raise SettingsError(
            f"{manifest} cannot be read: {error.strerror}. Run as the server's user."
        ) from None
    # With no list, Redis would start empty and write over the files.
    if not names and sum(path.stat().st_size for path in folder.glob("*.aof.[0-9]*")) > EMPTY_BASE_BYTES:
        raise SettingsError(f"{manifest}, which lists Redis's files, is missing or damaged. {RESTORE}")
    for name in names:
        if not (folder / name).is_file():
            raise SettingsError(f"{folder / name} is missing. Put it back. Or else: {RESTORE}")
    return [folder / name for name in names]


def mend(data_dir: Path) -> str | None:
    """Remove a torn last write, keeping a copy of the file, and say so. Redis must not be running.

    Raise SettingsError for any other damage, and OSError if the copy cannot be made.
    """
    files = [path for path in listed_files(data_dir) if path.suffix == ".aof"]
    for path in files:
        content = path.read_bytes()
        committed, parsed = _whole_part(content)
        if committed == len(content):
            continue
        too_long = len(content) - committed > LONGEST_WRITE_BYTES
        if path != files[-1] or too_long or not _is_cut_short(content[parsed:].rstrip(b"\0")):
            raise SettingsError(
                f"{path} is damaged at byte {parsed:,} of {len(content):,}, and turns may follow that. "
                f"{RESTORE} Or copy the folder and run `redis-check-aof --fix` on the manifest beside "
                "this file, which loses all that follows the damage."
            )
        copy = data_dir / "repairs" / f"{path.name}.{time.time_ns()}"
        write_durably(copy, content)
        with path.open("r+b") as file:
            file.truncate(committed)
        return (
            f"{REPAIRED} {path}: its last {len(content) - committed:,} bytes were a write that was cut "
            f"short, as by a power cut, and never acknowledged. A copy of the file is kept as {copy}."
        )
    return None


def _whole_part(content: bytes) -> tuple[int, int]:
    """Return where the last whole transaction ends, and where the last whole command does."""
    committed, parsed, in_transaction = 0, 0, False
    while end := _end_of_command(content, parsed):
        if content.startswith((_MULTI, _EXEC), parsed):
            in_transaction = content.startswith(_MULTI, parsed)
        committed, parsed = committed if in_transaction else end, end
    return committed, parsed


def _end_of_command(content: bytes, start: int) -> int | None:
    if not (count := _COUNT.match(content, start)):
        return None
    end = count.end()
    for _ in range(int(count[1])):
        if not (length := _LENGTH.match(content, end)):
            return None
        end = length.end() + int(length[1]) + 2
        if content[end - 2 : end] != b"\r\n":
            return None
    return end


def _is_cut_short(rest: bytes) -> bool:
    """Tell whether `rest` is only the start of one command."""
    if rest[:1] not in (b"", b"*") or b"\0" in rest or _NEXT_COMMAND.search(rest):
        return False
    reader = hiredis.Reader()
    reader.feed(rest)
    try:
        return reader.gets() is False
    except hiredis.ProtocolError:
        return False

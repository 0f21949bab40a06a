"""Having a word list in a replica's own folder, by fetching it from the dictionary if it is not there."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from lettrine.errors import Unavailable
from lettrine.lexicons.builtin import was_shipped
from lettrine.lexicons.cache import cache_list
from lettrine.lexicons.store import SHA256, LexiconStore
from lettrine.messages.list_transfer import Downloaded, download_list
from lettrine.runtime.brief_bus import brief_bus
from lettrine.runtime.settings import Settings
from lettrine.streams.bus import Bus

MOST_REMEMBERED = 1000

_checked: dict[tuple[Path, str], object] = {}
"""How each list's files stood when it last matched its hash."""
_fetching: dict[tuple[asyncio.AbstractEventLoop, Path, str], asyncio.Task[None]] = {}


async def fetch_lexicon(bus: Bus, data_dir: Path, sha256: str) -> None:
    """On return, `LexiconStore(data_dir).words(sha256)` works. Call it before each use: it is cheap.

    Raise LookupError if the server has no such list, and Unavailable if it cannot be fetched now.
    """
    await fetch_lexicon_with(partial(download_list, bus), data_dir, sha256)


def fetch_lexicon_blocking(settings: Settings, sha256: str) -> None:
    """Like `fetch_lexicon`, for a thread with no event loop. It connects only if it must fetch."""
    if not _is_at_hand(settings.data_dir, sha256):
        asyncio.run(_fetch(partial(_connect_and_download, settings), settings.data_dir, sha256))


async def fetch_lexicon_with(
    download: Callable[[str], Awaitable[Downloaded]], data_dir: Path, sha256: str
) -> None:
    """Callers at once share one download, which goes on even if they stop waiting."""
    if _is_at_hand(data_dir, sha256):
        return
    key = asyncio.get_running_loop(), data_dir, sha256
    if key not in _fetching:
        _fetching[key] = asyncio.create_task(_fetch(download, data_dir, sha256))
        _fetching[key].add_done_callback(lambda _: _fetching.pop(key))
    await asyncio.shield(_fetching[key])


def _is_at_hand(data_dir: Path, sha256: str) -> bool:
    return was_shipped(sha256) or _checked.get((data_dir, sha256)) == _file_states(data_dir, sha256)


async def _fetch(download: Callable[[str], Awaitable[Downloaded]], data_dir: Path, sha256: str) -> None:
    if not SHA256.fullmatch(sha256):
        raise LookupError(f"{sha256!r} is not the hash of a word list.")
    with suppress(LookupError, OSError):
        return await asyncio.to_thread(_check, data_dir, sha256)
    compressed = (await download(sha256)).compressed
    try:
        await asyncio.to_thread(cache_list, data_dir, sha256, compressed)
        await asyncio.to_thread(_check, data_dir, sha256)
    except (LookupError, OSError) as error:
        raise Unavailable(f"a word list cannot be kept in the data folder: {error}") from error


def _check(data_dir: Path, sha256: str) -> None:
    states = _file_states(data_dir, sha256)
    LexiconStore(data_dir).words(sha256)
    if len(_checked) >= MOST_REMEMBERED:
        _checked.clear()
    _checked[data_dir, sha256] = states


def _file_states(data_dir: Path, sha256: str) -> list[tuple[int, int, int]]:
    states = []
    for path in _files(data_dir, sha256):
        with suppress(OSError, ValueError):
            status = path.stat()
            states.append((status.st_ino, status.st_size, status.st_mtime_ns))
    return states


@lru_cache(MOST_REMEMBERED)
def _files(data_dir: Path, sha256: str) -> tuple[Path, Path]:
    return LexiconStore(data_dir).files_of(sha256)


async def _connect_and_download(settings: Settings, sha256: str) -> Downloaded:
    async with brief_bus(settings, "lexicon-cache") as bus:
        return await download_list(bus, sha256)

"""Graphs on disk. They are mapped, so processes share them and only the pages in use take memory."""

import fcntl
import hashlib
import logging
import mmap
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from lettrine.engine.graph.build import build_graph
from lettrine.engine.kernels.nodes import Graph
from lettrine.lexicons.durable import write_durably

SUFFIX = ".graph1"
"""Its number changes with the format."""
_DIGEST = 32

log = logging.getLogger(__name__)


def cached_graph(
    folder: Path,
    key: str,
    words: Callable[[], Iterable[str]],
    build: Callable[[Iterable[str]], Graph] = build_graph,
) -> Graph:
    """Return the graph or index that `key` names, building it from `words()` if it is absent or damaged.

    Of several callers, one builds and the others wait. If the folder cannot be written, the graph
    stays in memory.
    """
    path = folder / f"{key}{SUFFIX}"
    if (graph := _mapped(path)) is not None:
        return graph
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if (graph := _mapped(path)) is not None:
                return graph
            graph = build(words())
            write_durably(path, hashlib.sha256(path.name.encode() + graph.data).digest() + graph.data)
    except OSError as error:
        log.warning("A word graph cannot be kept in %s: %s.", folder, error.strerror)
    if (mapped := _mapped(path)) is not None:
        return mapped
    return build(words()) if graph is None else graph


def _mapped(path: Path) -> Graph | None:
    """Kernels check no bounds, so a file is used only if it matches the hash that it starts with."""
    try:
        with path.open("rb") as file:
            expected, digest = file.read(_DIGEST), hashlib.sha256(path.name.encode())
            while block := file.read(1 << 16):
                digest.update(block)
            if digest.digest() != expected:
                return None
            return np.frombuffer(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ), np.int64, offset=_DIGEST)
    except OSError:
        return None


def keep_newest(folder: Path, count: int, spared: tuple[str, ...] = ()) -> None:
    """Delete all but the last `count` graphs built, and those of the lists whose hash is `spared`.

    A process that has one mapped keeps it.
    """
    with suppress(OSError):
        graphs = [path for path in folder.glob(f"*{SUFFIX}") if not path.name.startswith(spared)]
        for path in sorted(graphs, key=lambda path: -path.stat().st_mtime)[count:]:
            path.unlink()
            path.with_suffix(".lock").unlink(missing_ok=True)

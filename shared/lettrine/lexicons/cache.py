"""The lists that a replica has fetched from its server. Any of them can be deleted.

cache/lexicons/SHA256.txt.gz
"""

from contextlib import suppress
from pathlib import Path

from lettrine.lexicons.durable import write_durably

MOST_BYTES = 128 * 2**20


def cached_file(data_dir: Path, sha256: str) -> Path:
    return data_dir / "cache" / "lexicons" / f"{sha256}.txt.gz"


def cache_list(data_dir: Path, sha256: str, compressed: bytes) -> None:
    """Make room for it by deleting those that were fetched longest ago."""
    path, others = cached_file(data_dir, sha256), []
    for other in path.parent.glob("*.txt.gz"):
        # Another process may be making room too.
        with suppress(FileNotFoundError):
            status = other.stat()
            others.append((status.st_mtime_ns, status.st_size, other))
    room = MOST_BYTES - len(compressed)
    for _, size, other in sorted(others, reverse=True):
        room -= size
        if room < 0:
            other.unlink(missing_ok=True)
    write_durably(path, compressed)

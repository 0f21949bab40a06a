"""What every line must hold besides its event: its place, its link, its time and its salt."""

import re

from lettrine.audit.mismatch import Mismatch
from lettrine.formats.chain import FORMAT, AnyEvent, ChainedLine

_SALT = re.compile(r"[0-9a-f]{32}")
_LATEST = 2**53 - 1
"""Past this, a JSON reader that uses floats reads another number."""


def check_link(line: ChainedLine[AnyEvent], before: ChainedLine[AnyEvent] | None) -> None:
    link = line.link
    version, prev, since = (before.link.version + 1, before.hash, before.link.at) if before else (1, None, 0)
    if link.version != version:
        raise Mismatch("chain", f"version {version}", f"version {link.version}")
    if link.prev != prev:
        expected = f"prev {prev}, the hash of event {version - 1} as it stands" if prev else "prev null"
        raise Mismatch("chain", expected, f"prev {'null' if link.prev is None else link.prev}")
    if link.format not in ((None,) if before else range(1, FORMAT + 1)):
        expected = "a format on the first line only" if before else f"format {FORMAT}"
        raise Mismatch("format", expected, "none" if link.format is None else f"format {link.format}")
    if not _SALT.fullmatch(link.salt):
        raise Mismatch("format", "a salt of 32 hexadecimal digits", f"salt {link.salt!r}")
    if not since <= link.at <= _LATEST:
        raise Mismatch("times", f"a time from {since} to {_LATEST}", f"at {link.at}")

"""What `lettrine run` prints once a game can be played."""

import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from lettrine.cli.run.addresses import Address, for_other_machines, own_addresses

IP_VERSIONS = {"0.0.0.0": 4, "::": 6}
"""The hosts that stand for every address, each of one version only."""
LOOPBACKS = {"0.0.0.0": "127.0.0.1", "::": "::1"}

# The colours are given, since a terminal's own could turn the code into its negative.
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"
_LIGHT_SQUARE, _DARK_SQUARE = "\x1b[107m  ", "\x1b[40m  "


def announce(host: str, port: int) -> None:
    lines = [f"Lettrine is ready at {_url(LOOPBACKS.get(host, host), port)}"]
    # A process that was started with its output closed has none.
    if (version := IP_VERSIONS.get(host)) and sys.stdout:
        lines += directions(for_other_machines(own_addresses(), version), version, port, sys.stdout)
    # In one write, since a script may read the first line and leave.
    print("\n".join(lines) + "\n", end="", flush=True)


def directions(addresses: Sequence[Address], version: int, port: int, output: TextIO) -> list[str]:
    """Return the lines that lead other machines here, in a form that `output` can show."""
    if not addresses:
        remedy = "Connect it to a network" if version == 4 else "Try --host 0.0.0.0"
        return [f"This machine has no IPv{version} address that others can use. {remedy}."]
    best, *others = addresses
    url = _url(str(best.ip), port)
    return [
        f"On other machines, open {url}",
        *[f"  or, through {ascii(each.interface)[1:-1]}, {_url(str(each.ip), port)}" for each in others],
        *_qr_code(url, output),
    ]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _qr_code(url: str, output: TextIO) -> list[str]:
    import segno

    code = segno.make_qr(url)
    has_colours = output.isatty() and os.environ.get("TERM") != "dumb"
    if output.encoding.lower().replace("-", "") == "utf8":
        drawn = io.StringIO()
        code.terminal(drawn, compact=True)
        rows = drawn.getvalue().splitlines()
        return [f"{_WHITE_ON_BLACK}{row}{_PLAIN}" for row in rows] if has_colours else rows
    if not has_colours:
        return []
    squares = [[_DARK_SQUARE if dark else _LIGHT_SQUARE for dark in row] for row in code.matrix_iter()]
    return ["".join(row) + _PLAIN for row in squares]

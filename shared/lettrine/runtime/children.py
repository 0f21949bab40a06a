"""Work that would hold the GIL for seconds, or keep much memory, is done by a process that then ends."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress

from lettrine.errors import Unavailable


async def output_of(module: str, *arguments: str, given: bytes = b"") -> bytes:
    """Run one of our modules on `given`. Raise Unavailable, with its last words, if it fails."""
    try:
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", module, *arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE
        )
    except OSError as error:
        raise Unavailable(f"{module} cannot be started: {error.strerror}") from error
    try:
        output, said = await child.communicate(given or None)
    finally:
        with suppress(ProcessLookupError):
            child.kill()
    if child.returncode:
        raise Unavailable(said.decode(errors="replace").strip()[-500:] or f"{module} was killed")
    return output

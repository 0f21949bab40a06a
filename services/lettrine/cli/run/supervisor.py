"""Keeping child processes alive, and leaving none behind."""

import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from lettrine.cli.run.forking import Fork, can_fork

STOP_SECONDS = 8
STEADY_SECONDS = 5
"""A child that dies younger than this is restarted more slowly each time."""
LONGEST_PAUSE_SECONDS = 3
LOOPING_DEATHS = 4
REMINDER_SECONDS = 60
"""While a child keeps dying for one reason, the operator is told no more often than this."""

# It leads the children's process group, and reads a pipe that closes when we die, even by kill -9.
_REAPER = (
    """trap '' TERM INT HUP; read -r _; kill -TERM 0; kill -CONT 0; sleep 3; rm -rf "$1"; kill -KILL 0"""
)


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] | None = None
    descriptors: tuple[int, ...] = ()
    output: IO[bytes] | None = None
    explain: Callable[[int], str | None] = lambda _status: None
    """Given its exit status, returns the cause as a sentence, if it can. It may raise, to stop everything."""
    main: Callable[[], None] | None = None
    """Does what `command` does. Where that is safe, a fork of this process calls it instead."""
    process: subprocess.Popen[bytes] | Fork | None = field(default=None, init=False)
    early_deaths: int = field(default=0, init=False)
    due: float = field(default=0, init=False)
    """When it was started or, while it is down, when it will be."""
    last_told: tuple[str, float] = field(default=("", 0), init=False)


class Supervisor:
    """`held` is a descriptor that every child keeps open. `scratch` is removed if we are killed."""

    def __init__(self, held: int, scratch: Path, changed: Callable[[dict[str, int]], None]) -> None:
        self._held = held
        self._changed = changed
        self._tiers: list[Sequence[Child]] = []
        self._reaper = subprocess.Popen(
            ["/bin/sh", "-c", _REAPER, "lettrine-reaper", scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )

    @property
    def children(self) -> list[Child]:
        return [child for tier in self._tiers for child in tier]

    @property
    def group(self) -> int:
        """The process group that ends with us, even if we are killed."""
        return self._reaper.pid

    def start(self, tier: Sequence[Child]) -> None:
        """Start children that need those started before them."""
        self._tiers.append(tier)
        self.revive()

    def revive(self) -> None:
        """Start each child that is down, once its pause is over."""
        now = time.monotonic()
        for child in self.children:
            if child.process and (status := child.process.poll()) is not None:
                _put_off(child, now, _ending(status), child.explain(status))
            if child.process is None and now >= child.due:
                try:
                    child.process, child.due = self._spawn(child), now
                except OSError as error:
                    _put_off(child, now, f"cannot start ({error.strerror})", None)
                self._changed({each.name: each.process.pid for each in self.children if each.process})

    def stop(self) -> None:
        for tier in reversed(self._tiers):
            running = [child.process for child in tier if child.process]
            for process in running:
                process.terminate()
            deadline = time.monotonic() + STOP_SECONDS
            for process in running:
                try:
                    process.wait(max(0, deadline - time.monotonic()))
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.wait()
        self._reaper.kill()
        self._reaper.wait()

    def _spawn(self, child: Child) -> subprocess.Popen[bytes] | Fork:
        kept = (self._held, *child.descriptors)
        if child.main and can_fork():
            return Fork(child.name, child.main, child.environment or {}, kept, self.group)
        return subprocess.Popen(
            child.command,
            env=child.environment,
            stdin=subprocess.DEVNULL,
            stdout=child.output,
            stderr=child.output,
            pass_fds=kept,
            process_group=self.group,
        )


def tell_operator(message: str) -> None:
    # The output may be a file on a disk that is full.
    with suppress(OSError):
        print(f"lettrine: {message}", file=sys.stderr, flush=True)


def _ending(status: int) -> str:
    if status >= 0:
        return f"stopped (status {status})"
    suspect = ", as happens when memory runs out" if status == -signal.SIGKILL else ""
    return f"was ended by signal {-status} ({signal.strsignal(-status)}{suspect})"


def _put_off(child: Child, now: float, ending: str, cause: str | None) -> None:
    child.early_deaths = child.early_deaths + 1 if now - child.due < STEADY_SECONDS else 0
    child.process = None
    child.due = now + min(max(0, child.early_deaths - 2) ** 2 / 10, LONGEST_PAUSE_SECONDS)
    looping = child.early_deaths >= LOOPING_DEATHS
    if cause:
        message = cause
    elif looping:
        message = (
            f"{child.name} keeps stopping as soon as it starts, so its part of the server is down. It last "
            f"{ending}. Its own lines, above, may say why, and so may `lettrine doctor`."
        )
    else:
        message = f"{child.name} {ending}; starting it again."
    told, told_at = child.last_told
    if message != told or not (cause or looping) or now - told_at > REMINDER_SECONDS:
        child.last_told = message, now
        tell_operator(message)

"""Starting each backup when it is due, and saying how it went.

The work is done by processes that then end, so an idle server holds no memory for it. Nothing here touches
the folder of backups, whose disk may hang while the caller has services to watch.
"""

import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from lettrine.cli.backup.ledger import new_name, read_ledger, write_ledger
from lettrine.cli.backup.timetable import Timetable
from lettrine.cli.run.supervisor import tell_operator
from lettrine.messages.backups import BackupOutcome
from lettrine.runtime.settings import Settings
from lettrine.streams.steady_clock import steady_seconds

LONGEST_BACKUP_HOURS = 6
LONGEST_REPORT_SECONDS = 60
REPORT_AGAIN_SECONDS = 300
RECORD_SECONDS = 600
"""How often the running time is written down."""
STOP_SECONDS = 2
NICENESS = 10
MOST_SAID = 4000
MOST_PROBLEM = 500


class _Job(NamedTuple):
    """`ended` is given None for a success, and otherwise the cause."""

    process: subprocess.Popen[bytes]
    deadline: float
    said: bytearray
    ended: Callable[[str | None, list[str]], None]


class Schedule:
    """Its processes get `environment`, keep the descriptor `held` open, and join the process `group`."""

    def __init__(
        self,
        environment: Mapping[str, str],
        held: int,
        group: int | None = None,
        steady: Callable[[], float] = steady_seconds,
    ) -> None:
        self._environment, self._held, self._group, self._steady = environment, held, group, steady
        self._settings = settings = Settings.from_environment(environment)
        ledger = read_ledger(settings.data_dir)
        self._timetable = Timetable(ledger, settings.backup_folder, steady(), settings.backup_delay)
        self._job: _Job | None = None
        self._unreported: BackupOutcome | None = None
        self._next_report = 0.0
        self._next_record = steady() + RECORD_SECONDS

    def look(self) -> None:
        """Do what is due, without waiting for it. Call this often."""
        if self._settings.backups == "off":
            return
        date, steady = time.time(), self._steady()
        if self._job:
            self._follow(self._job)
        elif self._unreported and steady >= self._next_report:
            self._next_report = steady + REPORT_AGAIN_SECONDS
            outcome = msgspec.json.encode(self._unreported).decode()
            self._start("aftermath", [outcome], LONGEST_REPORT_SECONDS, self._reported)
        elif self._timetable.is_due(date, steady):
            name, at = new_name(date), int(date * 1000)
            self._start("job", [name, str(at)], LONGEST_BACKUP_HOURS * 3600, partial(self._tried, name, at))
        elif steady >= self._next_record:
            self._next_record = steady + RECORD_SECONDS
            self._record(running_seconds=self._timetable.running_seconds(steady))

    def stop(self) -> None:
        """A backup that is under way is given up, and made after the next start."""
        if self._job:
            process, self._job = self._job.process, None
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(STOP_SECONDS)
            _let_go(process)

    def _start(
        self, module: str, arguments: list[str], seconds: int, ended: Callable[[str | None, list[str]], None]
    ) -> None:
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"lettrine.cli.backup.{module}", *arguments],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=(self._held,),
                process_group=self._group,
            )
        except OSError as error:
            ended(f"Its process cannot start: {error.strerror}.", [])
            return
        assert process.stdout
        os.set_blocking(process.stdout.fileno(), False)
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
        self._job = _Job(process, time.monotonic() + seconds, bytearray(), ended)

    def _follow(self, job: _Job) -> None:
        assert job.process.stdout
        status = job.process.poll()
        job.said.extend(job.process.stdout.read() or b"")
        del job.said[:-MOST_SAID]
        if status is None and time.monotonic() < job.deadline:
            return
        self._job = None
        _let_go(job.process)
        lines = [line.removeprefix("lettrine: ") for line in job.said.decode(errors="replace").splitlines()]
        job.ended(_problem(status, lines), lines)

    def _tried(self, name: str, at: int, problem: str | None, lines: list[str]) -> None:
        last = read_ledger(self._settings.data_dir).last
        # One that was killed while it cleared old files away has still been kept.
        if last and last.file == name:
            self._timetable.succeeded(at / 1000, self._steady())
            self._unreported = last
            for line in lines:
                tell_operator(line)
        else:
            problem = problem or "It left no record."
            minutes = math.ceil(self._timetable.failed(self._steady()) / 60)
            self._unreported = BackupOutcome(at, name, 0, problem)
            self._record(problem=problem)
            tell_operator(
                f"The scheduled backup failed. {problem} "
                f"No older backup was deleted, and the next try is in {minutes} min."
            )
        self._next_report = 0

    def _reported(self, problem: str | None, _lines: list[str]) -> None:
        if not problem:
            self._unreported = None

    def _record(self, **changes: object) -> None:
        folder = self._settings.data_dir
        with suppress(OSError):
            write_ledger(folder, replace(read_ledger(folder), **changes))


def _problem(status: int | None, lines: list[str]) -> str | None:
    if status == 0:
        return None
    if status is None:
        return f"It had not ended after {LONGEST_BACKUP_HOURS} hours. Check the disk that it writes to."
    if status < 0:
        suspect = ", as happens when memory runs out" if status == -signal.SIGKILL else ""
        return f"It was ended by signal {-status}{suspect}."
    return lines[-1][:MOST_PROBLEM] if lines else f"It stopped with status {status}."


def _let_go(process: subprocess.Popen[bytes]) -> None:
    """One that is stuck on its disk is not waited for."""
    assert process.stdout
    process.kill()
    process.stdout.close()
    with suppress(subprocess.TimeoutExpired):
        process.wait(0.5)

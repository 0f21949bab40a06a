"""When a backup is due. Times are in seconds: `date` can step either way, and `steady` cannot."""

from pathlib import Path

from lettrine.cli.backup.ledger import Ledger

DAY_SECONDS = 24 * 3600
LEAST_GAP_SECONDS = DAY_SECONDS / 2
"""A date that keeps jumping must not push the older backups out with a burst of new ones."""
FIRST_RETRY_SECONDS = 60
LONGEST_RETRY_SECONDS = 2 * 3600


class Timetable:
    """A backup is due once the date is a day from the last one's, either way, or after a day of running.

    Only the date tells of the time that a machine was off. Only the running time helps one that has no
    clock, and so starts at the same date each time.
    """

    def __init__(self, ledger: Ledger, folder: Path, steady: float, delay: float) -> None:
        unfinished = ledger.pending or ledger.problem
        last = ledger.last if ledger.folder == str(folder) and not unfinished else None
        self._last_date = last.at / 1000 if last else None
        self._last_steady = steady - ledger.running_seconds
        self._not_before = steady + delay
        self._retry_seconds = FIRST_RETRY_SECONDS

    def is_due(self, date: float, steady: float) -> bool:
        if steady < self._not_before:
            return False
        if self._last_date is None:
            return True
        return max(abs(date - self._last_date), self.running_seconds(steady)) >= DAY_SECONDS

    def running_seconds(self, steady: float) -> int:
        return int(steady - self._last_steady)

    def succeeded(self, date: float, steady: float) -> None:
        self._last_date, self._last_steady = date, steady
        self._not_before = steady + LEAST_GAP_SECONDS
        self._retry_seconds = FIRST_RETRY_SECONDS

    def failed(self, steady: float) -> int:
        """Return the seconds until the next try."""
        pause = self._retry_seconds
        self._last_date, self._not_before = None, steady + pause
        self._retry_seconds = min(2 * pause, LONGEST_RETRY_SECONDS)
        return pause

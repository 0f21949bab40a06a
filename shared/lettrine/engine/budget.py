"""How long `master` may think."""

import time


class Budget:
    """Ends after `seconds`, or after `searches` calls of the generator. The count alone is repeatable."""

    def __init__(self, seconds: float, searches: int) -> None:
        self._deadline = time.monotonic() + seconds
        self._searches = searches

    def spend(self) -> None:
        """Allow one more search, or raise `Spent`."""
        self._searches -= 1
        if self._searches < 0 or time.monotonic() >= self._deadline:
            raise Spent


class Spent(Exception):
    """The budget is used up."""

"""How long the engine may think."""

import time


class Budget:
    """Ends after `seconds`, or after `searches` for a best move. The count alone is repeatable."""

    def __init__(self, seconds: float, searches: int) -> None:
        self._deadline = time.monotonic() + seconds
        self.searches = searches
        """How many are left."""

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def spend(self, searches: int = 1) -> None:
        """Allow more searches, or raise `Spent`."""
        self.searches -= searches
        if self.searches < 0 or time.monotonic() >= self._deadline:
            raise Spent


class Spent(Exception):
    """The budget is used up."""

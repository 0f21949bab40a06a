"""The limits on puzzles."""

from lettrine.gateway.transport.rates import Rate

PICKS = Rate("new puzzles", 120)
"""By player, or by address for a visitor."""
TRIES = Rate("tries at puzzles", 60)
"""By player."""

"""The limits on reports, and on operators."""

from lettrine.gateway.transport.rates import DAY, Rate

REPORTS = Rate("reports", 10, seconds=3600)
"""By player."""
DAILY_REPORTS = Rate("reports today", 100, seconds=DAY)
"""By address, since a new player costs nothing to make."""
ACTS = Rate("acts", 120)
"""By operator."""
SEARCHES = Rate("searches for players", 60)
"""By operator."""
MAX_REASON = 1000
MAX_NOTE = 300
"""Characters."""

"""The limits on chat."""

from lettrine.gateway.transport.rates import DAY, Rate

MESSAGES = Rate("messages", 20)
"""By player."""
DAILY_MESSAGES = Rate("messages today", 10_000, seconds=DAY)
"""By address, since chat stays in Redis and a new player costs nothing to make."""
MAX_MESSAGE = 300
"""Characters."""

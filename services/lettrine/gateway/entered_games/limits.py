"""The limits on entering games. The records service bounds how many a player keeps."""

from lettrine.gateway.transport.rates import DAY, Rate

MAX_GAME_BYTES = 32 * 1024

SAVES = Rate("changes to entered games", 120)
"""By player. A page saves after every turn."""
DAILY_SAVES = Rate("entered games saved", 5000, DAY)
"""By address."""
READS = Rate("readings of entered games", 120)
"""By player. Each one scores the game again."""

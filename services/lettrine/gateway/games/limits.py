"""The limits on new games, however they are made, and on house words."""

from lettrine.gateway.transport.rates import DAY, Rate

GAMES = Rate("games", 60)
"""By player."""
BOT_GAMES = Rate("games with bots", 15)
"""By player."""
DAILY_GAMES = Rate("games today", 5000, seconds=DAY)
"""By address, since games stay in Redis and a new player costs nothing to make."""
MAX_OPEN_GAMES = 200
"""By player. The game service counts them."""
HOUSE_WORDS = Rate("house words", 60)
"""By player, proposals and agreements alike."""

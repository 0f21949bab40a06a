"""The limits on duplicate rooms that the gateway counts. A room's own are in its rules."""

from lettrine.gateway.transport.rates import DAY, Rate

ROOMS = Rate("rooms", 30)
"""By player. Each also counts towards its address's daily limit on games."""
ROOM_DOWNLOADS = Rate("downloads of rooms", 600)
"""By address. A large room's log is several megabytes."""
PAPER_PLAYERS = Rate("players on paper today", 2000, seconds=DAY)
"""By address, since each has a name in Redis, as a guest does."""
MAX_OPEN_ROOMS = 100
"""By player. The duplicate service counts them."""
MAX_SHEET_BYTES = 128 * 1024
"""For a request that holds a sheet, which JSON or UTF-16 can make twice as long as its text."""

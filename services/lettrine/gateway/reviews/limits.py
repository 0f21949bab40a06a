"""The limits on the engine's time."""

from lettrine.gateway.transport.rates import Rate

REVIEWS = Rate("reviews", 10)
"""By player, or by address for a spectator."""
HINTS = Rate("hints", 60)
"""By player."""
ANALYSES = Rate("analyses", 120)
"""By player, or by address for a visitor. The workers also count the time that they take."""

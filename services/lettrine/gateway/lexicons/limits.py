"""The limits on finding words."""

from lettrine.gateway.transport.rates import Rate

SEARCHES = Rate("searches", 600)
"""By player, or by address for a visitor."""

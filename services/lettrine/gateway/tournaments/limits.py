"""The limits on tournaments that the gateway counts. A tournament's own are in its rules."""

from lettrine.gateway.transport.rates import DAY, Rate

TOURNAMENTS = Rate("new tournaments today", 30, seconds=DAY)
"""By player."""
TOURNAMENT_ORDERS = Rate("changes to tournaments", 600)
"""By player. A director may be typing a whole round's scores."""
TOURNAMENT_DOWNLOADS = Rate("downloads of tournaments", 60)
"""By address."""

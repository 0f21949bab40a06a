"""The limits on training that the gateway counts. That on cards is the records service's."""

from lettrine.gateway.transport.rates import Rate

DRILLS = Rate("drills", 60)
"""By player, or by address for a visitor."""
ANSWERS = Rate("answers in drills", 120)
"""By player."""

"""The limits on looking for an opponent. Matchmaking itself limits the invitations that wait."""

from lettrine.gateway.transport.rates import Rate

TICKETS = Rate("tickets", 60)
"""By player."""
INVITATIONS = Rate("invitations", 10)
"""By player."""

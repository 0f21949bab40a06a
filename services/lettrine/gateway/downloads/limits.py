"""The limit on reading games that were played elsewhere."""

from lettrine.gateway.transport.rates import Rate

UPLOADS = Rate("uploads", 30)
"""By address."""

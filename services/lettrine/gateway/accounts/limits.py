"""The limits on becoming a player, signing in, and changing an account."""

from lettrine.gateway.transport.rates import Rate

GUESTS = Rate("guests", 60)
"""By address."""
SIGN_UPS = Rate("sign-ups", 100)
"""By address. A whole club may sign up at once, and some will have to try another name."""
SIGN_INS = Rate("sign-ins", 60)
"""Passwords tried, by address. This and the next two are spent in `password_attempts.py`."""
GUESSES = Rate("wrong passwords", 10, seconds=900)
"""By name and address. The right password clears the count."""
STRANGERS_GUESSES = Rate("attempts on this name", 100, seconds=900)
"""By name, from all the addresses that its owner has not used."""
CHANGES = Rate("changes", 60)
"""By player: names, blocks, devices and subscriptions."""
WRONG_CODES = Rate("wrong codes", 10, seconds=900)
"""By address, for codes of every kind. A right one does not count."""
DEVICE_LINKS = Rate("device links", 20, seconds=600)
"""By player."""
EXPORTS = Rate("exports", 5)
"""By player."""

"""The limits on clubs that the gateway counts. Their sizes are the records service's."""

from lettrine.gateway.transport.rates import DAY, Rate

CLUBS = Rate("new clubs today", 10, seconds=DAY)
"""By player."""
CLUB_CHANGES = Rate("changes to clubs", 120)
"""By player: joining, leaving, and changing a club or a member."""
LIST_UPLOADS = Rate("word lists sent today", 60, seconds=DAY)
"""By player, previews included."""
LIST_DOWNLOADS = Rate("downloads of word lists", 10)
"""By player."""

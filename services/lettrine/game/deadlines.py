"""When a game needs the server to act, and what it does then."""

from lettrine.game.history import History
from lettrine.rules.clock import DAY_MS
from lettrine.rules.commands import Abort, Forfeit
from lettrine.rules.events import Origin

UNFILLED_MS: dict[Origin, int] = {
    "link": 7 * DAY_MS,
    "challenge": 7 * DAY_MS,
    "rematch": DAY_MS,
    "match": 20_000,
}
"""A game that waits this long for its next player is aborted."""
LIVE_OFFER_MS = 3 * 60_000
"""For a challenge or a rematch with a live clock, which must not start once its maker has gone."""
FORGOTTEN_MS = 90 * DAY_MS
"""With no clock, a player who stays on turn this long has abandoned the game, claimed or not."""


def deadline_of(history: History) -> int | None:
    game = history.game
    if game.status == "waiting":
        origin, clock = game.setup.origin, game.setup.clock
        live_offer = origin in ("challenge", "rematch") and clock and clock.base_seconds
        return history.at + (LIVE_OFFER_MS if live_offer else UNFILLED_MS[origin])
    if game.over:
        return None
    return game.flag_at or game.since + FORGOTTEN_MS


def overdue(history: History, now: int) -> Abort | Forfeit | None:
    deadline, game = deadline_of(history), history.game
    if deadline is None or now < deadline:
        return None
    if game.status == "waiting":
        return Abort(None, "expired")
    return Forfeit(None, "time" if game.setup.clock else "abandoned")

"""What time imposes on a game: when the server must act, what it gives back, and what it does then."""

from collections.abc import Sequence

from msgspec import Struct

from lettrine.eventstore.outages import Outage, time_lost
from lettrine.game_model.history import GameHistory
from lettrine.rules.check import check
from lettrine.rules.clock import DAY_MS
from lettrine.rules.commands import Abort, AcceptWord, Credit, Forfeit, PlayerCommand
from lettrine.rules.events import Origin

UNFILLED_MS: dict[Origin, int] = {
    "link": 7 * DAY_MS,
    "challenge": 7 * DAY_MS,
    "rematch": DAY_MS,
    "match": 20_000,
}
"""A game that waits this long for its next player is aborted."""
LIVE_OFFER_MS = 3 * 60_000
"""For an invitation or a rematch with a live clock, which must not start once its maker has gone."""
FORGOTTEN_MS = 90 * DAY_MS
"""With no clock, a player who stays on turn this long has abandoned the game, claimed or not."""


class Imposed(Struct, frozen=True, gc=False):
    """The server's own commands, which come in this order and before the player's."""

    credit: Credit | None = None
    overdue: Abort | Forfeit | None = None


def deadline_of(history: GameHistory) -> int | None:
    game = history.game
    if game.status == "waiting":
        if game.setup.no_show_ms is not None:
            return game.since + game.setup.no_show_ms
        origin, clock = game.setup.origin, game.setup.clock
        live_offer = origin in ("challenge", "rematch") and clock and clock.base_seconds
        return history.at + (LIVE_OFFER_MS if live_offer else UNFILLED_MS[origin])
    if game.over:
        return None
    return game.flag_at or game.since + FORGOTTEN_MS


def uncredited_ms(history: GameHistory, at: int, outages: Sequence[Outage]) -> int:
    """Return the time lost to outages since the game's last event, if a clock is running."""
    return time_lost(outages, history.at, at) if outages and history.game.flag_at is not None else 0


def due_at(history: GameHistory, at: int, outages: Sequence[Outage]) -> int | None:
    """Return the deadline, put off by the outages up to `at`. A short offer lapses in an outage too."""
    game, deadline = history.game, deadline_of(history)
    if deadline is None:
        return None
    if game.status == "waiting" and game.setup.no_show_ms is None:
        lasting = deadline - history.at > LIVE_OFFER_MS
        return deadline + (time_lost(outages, history.at, at) if lasting else 0)
    if game.flag_at is None:
        return deadline + time_lost(outages, game.since, at)
    return deadline + uncredited_ms(history, at, outages)


def depends_on_outages(history: GameHistory, command: PlayerCommand | None, at: int) -> bool:
    """Tell whether outages could change the outcome. If not, they need not be read."""
    return (
        bool(history.game.setup.clock) or isinstance(command, Forfeit) or at >= (deadline_of(history) or at)
    )


def imposed_by_time(
    history: GameHistory, command: PlayerCommand | None, at: int, outages: Sequence[Outage]
) -> Imposed:
    """Return what must come before `command`, which arrived at `at`. With none, a deadline has come."""
    game, deadline = history.game, due_at(history, at, outages)
    lost = uncredited_ms(history, at, outages)
    credit = Credit(lost) if lost else None
    if deadline is None or at < deadline:
        return Imposed(credit)
    if game.status == "waiting":
        return Imposed(overdue=Abort(None, "expired"))
    if isinstance(command, AcceptWord) or (command and game.seat_of(command.player) != game.to_move):
        # A turn that came in time may still be being checked, so only the deadline drops the flag.
        return Imposed(credit)
    return Imposed(credit, Forfeit(None, "time" if game.setup.clock else "abandoned"))


def check_claim(history: GameHistory, claim: Forfeit, at: int, outages: Sequence[Outage]) -> None:
    """Refuse a claim that is too early once outages are left out: nobody abandons a game during one."""
    check(history.game, claim, at - time_lost(outages, history.game.since, at))

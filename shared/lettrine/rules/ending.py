"""When a game ends, what the last racks cost, and who has won."""

from collections.abc import Sequence

from lettrine.rules.clock import penalty
from lettrine.rules.events import EndReason, Result
from lettrine.rules.game import Game


def end_reason(game: Game) -> EndReason | None:
    """Return why a game in play must end now, if it must."""
    seats = [game.seats[seat] for seat in game.remaining] if game.leavers else game.seats
    if len(seats) < 2:
        return game.left_for
    if not game.bag and any(not seat.rack for seat in seats):
        return None if game.open_move else "out"
    if min([seat.idle for seat in seats]) >= game.setup.rules.idle_rounds:
        return "stalemate"
    return None


def adjustments(game: Game, reason: EndReason, rack_values: Sequence[int]) -> tuple[int, ...]:
    """Return the points that each seat gains or loses for the tiles left on the racks."""
    if reason not in ("out", "stalemate"):
        return (0,) * len(game.seats)
    finishers = [seat for seat in game.remaining if not game.seats[seat].rack]
    return tuple(sum(rack_values) if seat in finishers else -value for seat, value in enumerate(rack_values))


def penalties(game: Game) -> tuple[int, ...]:
    """Return the points that each seat loses to overtime, or nothing if none does. Leavers lose none."""
    lost = tuple(
        0 if number in game.leavers else penalty(seat.remaining_ms) for number, seat in enumerate(game.seats)
    )
    return lost if any(lost) else ()


def result(reason: EndReason, scores: Sequence[int], leavers: Sequence[int]) -> Result:
    """Rank by score, equals sharing a rank. Leavers come last, the first to leave lowest."""
    merits = [
        (False, leavers.index(seat)) if seat in leavers else (True, score)
        for seat, score in enumerate(scores)
    ]
    ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
    return Result(reason, tuple(seat for seat, rank in enumerate(ranks) if rank == 1), ranks)

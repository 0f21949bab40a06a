"""From what one seat may see to what the engine searches."""

from lettrine.engine.position import Opponent, SeatPosition
from lettrine.messages.views import SeatView
from lettrine.workers.thinking import Lexicon


def lexicon_of(seat: SeatView) -> Lexicon:
    return Lexicon(seat.lexicon_sha256, seat.view.language)


def position_of(seat: SeatView) -> SeatPosition | None:
    """Return None unless it is this seat's turn."""
    view = seat.view
    if view.seat is None or view.seat != view.to_move:
        return None
    others = view.players[view.seat + 1 :] + view.players[: view.seat]
    return SeatPosition(
        board=view.board,
        rack=view.rack or "",
        bag=view.bag,
        score=view.players[view.seat].score,
        opponents=tuple(Opponent(other.tiles, other.score) for other in others if not other.left),
        tiles=seat.tiles,
        premiums=seat.premiums,
        rules=view.rules,
        idle=seat.idle,
    )

"""From what one seat may see to what the engine searches."""

from lettrine.engine.position import Opponent, SeatPosition
from lettrine.messages.views import SeatView
from lettrine.workers.thinking import Lexicon


def lexicon_of(seat: SeatView) -> Lexicon:
    return Lexicon(seat.lexicon_sha256, seat.view.language)


def position_of(seat: SeatView) -> SeatPosition | None:
    """Return None unless it is this seat's turn. After a move that went out, there is nothing to search."""
    view = seat.view
    went_out = view.challengeable and not all(player.tiles for player in view.players)
    if view.seat is None or view.seat != view.to_move or went_out:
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

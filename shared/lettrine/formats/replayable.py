"""The least that a log's events must satisfy to be folded and shown, true or not."""

from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import SIZE
from lettrine.rules.events import (
    Challenged,
    ChallengeLapsed,
    ClockCredited,
    Event,
    Forfeited,
    GameAborted,
    GameCreated,
    GameEnded,
    GameStarted,
    Moved,
    PlayerJoined,
    Resigned,
    Skipped,
    Swapped,
    WordAccepted,
)
from lettrine.rules.game import Game
from lettrine.rules.letters import is_spelled
from lettrine.rules.tiles import BLANK, RACK_SIZE

_MOST_TILES = 1000


class Impossible(Exception):
    """An event cannot follow those before it."""


def check_setup(setup: GameCreated) -> None:
    if [len(row) for row in setup.board] != [SIZE] * SIZE:
        raise Unreadable(f"the board is not {SIZE} squares by {SIZE}", 1)
    if len(setup.reserved) not in (0, setup.seats):
        raise Unreadable("the reserved seats are not the game's", 1)
    counts = setup.tiles.counts
    if (
        any(len(tile) != 1 or count < 0 for tile, count in counts.items())
        or sum(counts.values()) > _MOST_TILES
    ):
        raise Unreadable(f"the tiles are not a set of at most {_MOST_TILES:,} single letters", 1)


def check_event(game: Game, event: Event) -> None:
    """Check what `evolve` and the readers of a sheet take for granted, and no more."""
    seats = range(len(game.seats))
    match event, game.status:
        case GameAborted(), "waiting" | "playing":
            pass
        case ClockCredited(), "playing":
            pass
        case WordAccepted() as accepted, "playing":
            _require(len(accepted.word) <= SIZE and is_spelled(accepted.word), "That is no word.")
        case Challenged() | ChallengeLapsed() as challenge, "playing":
            _require(game.open_move is not None and len(seats) == 2, "There is no move to challenge.")
            _require(challenge.seat == game.to_move, "That seat is not on turn.")
        case PlayerJoined() as joined, "waiting":
            _require(not game.full and joined.seat in range(game.setup.seats), "There is no such free seat.")
        case GameStarted() as started, "waiting":
            _require(
                len(started.racks) == len(seats) == game.setup.seats, "Each seat needs a player and a rack."
            )
            _require(started.first in seats, "No such seat can start.")
            check_tiles(*started.racks)
        case Moved() | Swapped() | Skipped() | Resigned() | Forfeited() as turn, "playing":
            _require(turn.seat in game.remaining and len(game.remaining) > 1, "That seat is not in play.")
            if isinstance(turn, Moved):
                check_tiles(turn.drawn)
            elif isinstance(turn, Swapped):
                _require(bool(turn.tiles), "It swaps no tile.")
                check_tiles(turn.tiles, turn.drawn)
        case GameEnded() as ended, "playing":
            by_seat = (ended.scores, ended.adjustments, ended.result.ranks, ended.penalties or ended.scores)
            _require(all(len(each) == len(seats) for each in by_seat), "Each seat needs a score and a rank.")
            _require(all(seat in seats for seat in ended.result.winners), "No such seat can win.")
        case _:
            raise Impossible(f"It has no place in a game that is {game.status}.")


def check_tiles(*racks: str) -> None:
    for rack in racks:
        # Twice a rack leaves room to show a log whose draws were falsified.
        fits = len(rack) <= 2 * RACK_SIZE and is_spelled(rack.replace(BLANK, "") + "A")
        _require(fits, "It holds tiles that no rack can.")


def _require(holds: bool, cause: str) -> None:
    if not holds:
        raise Impossible(cause)

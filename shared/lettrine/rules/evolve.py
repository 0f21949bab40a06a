"""A game is the fold of its events. Nothing here checks or computes what an event records."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from lettrine.rules.board import from_rack, with_tiles
from lettrine.rules.ending import end_reason
from lettrine.rules.events import (
    Event,
    GameAborted,
    GameCreated,
    GameEnded,
    GameStarted,
    Moved,
    PlayerJoined,
    Resigned,
    Skipped,
    Swapped,
)
from lettrine.rules.game import Game, Seat
from lettrine.rules.tiles import full_bag, mixed, without


def begin(created: GameCreated) -> Game:
    """Return the game as of its first event."""
    return Game(created, full_bag(created.tiles))


def fold(created: GameCreated, events: Iterable[Event]) -> Game:
    return reduce(evolve, events, begin(created))


def evolve(game: Game, event: Event) -> Game:
    """Return the game after `event`."""
    match event:
        case Moved():
            return _moved(game, event)
        case Swapped():
            return _idled(game, event.seat, event.tiles, event.drawn)
        case Skipped():
            return _idled(game, event.seat, "", "")
        case Resigned():
            return _left(game, event.seat)
        case GameCreated():
            return begin(event)
        case PlayerJoined():
            return replace(game, seats=(*game.seats, Seat(event.player, event.nonce)))
        case GameStarted():
            dealt = "".join(event.racks)
            seats = tuple(
                replace(seat, rack=rack) for seat, rack in zip(game.seats, event.racks, strict=True)
            )
            bag = without(game.bag, dealt)
            return replace(
                game, status="playing", seats=seats, bag=bag, drawn=len(dealt), to_move=event.first
            )
        case GameEnded():
            seats = tuple(replace(seat, score=n) for seat, n in zip(game.seats, event.scores, strict=True))
            return replace(game, status="finished", seats=seats, result=event.result, seed=event.seed)
        case GameAborted():
            return replace(game, status="aborted", seed=event.seed)


def _moved(game: Game, event: Moved) -> Game:
    seats = [replace(seat, idle=0) if seat.idle else seat for seat in game.seats]
    mover = seats[event.seat]
    rack = without(mover.rack, from_rack(event.tiles)) + event.drawn
    seats[event.seat] = replace(mover, rack=rack, score=mover.score + event.score)
    game = replace(
        game,
        seats=tuple(seats),
        board=with_tiles(game.board, event.tiles),
        bag=without(game.bag, event.drawn),
        drawn=game.drawn + len(event.drawn),
        turn=game.turn + 1,
    )
    return _pass_turn(game, event.seat)


def _idled(game: Game, seat: int, returned: str, drawn: str) -> Game:
    seats = list(game.seats)
    rack = without(seats[seat].rack, returned) + drawn
    seats[seat] = replace(seats[seat], rack=rack, idle=seats[seat].idle + 1)
    bag = mixed(without(game.bag, drawn), returned)
    game = replace(game, seats=tuple(seats), bag=bag, drawn=game.drawn + len(drawn), turn=game.turn + 1)
    return _pass_turn(game, seat)


def _left(game: Game, seat: int) -> Game:
    game = replace(game, leavers=(*game.leavers, seat))
    if len(game.remaining) > 1:
        seats = list(game.seats)
        rack, seats[seat] = seats[seat].rack, replace(seats[seat], rack="")
        bag, aside = (mixed(game.bag, rack), game.aside) if game.bag else ("", game.aside + rack)
        game = replace(game, seats=tuple(seats), bag=bag, aside=aside)
    return _pass_turn(game, seat) if seat == game.to_move or end_reason(game) else game


def _pass_turn(game: Game, seat: int) -> Game:
    """Give the turn to the next remaining seat, or to nobody if the game must end."""
    if end_reason(game):
        return replace(game, to_move=None)
    seat = (seat + 1) % len(game.seats)
    while seat in game.leavers:
        seat = (seat + 1) % len(game.seats)
    return replace(game, to_move=seat)

"""A game is the fold of its events. Nothing here checks or computes what an event records."""

from msgspec.structs import replace

from lettrine.rules.board import from_rack, with_tiles
from lettrine.rules.ending import end_reason
from lettrine.rules.events import (
    Challenged,
    ChallengeLapsed,
    ClockCredited,
    EndReason,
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
from lettrine.rules.game import Game, OpenMove, Seat
from lettrine.rules.tiles import full_bag, mixed, without


def begin(created: GameCreated, at: int = 0) -> Game:
    """Return the game as of its first event, which happened at the time `at`."""
    seats = tuple(Seat(player, None) for player in created.reserved)
    return Game(created, full_bag(created.tiles), seats=seats, since=at)


def evolve(game: Game, event: Event, at: int = 0) -> Game:
    """Return the game after `event`, which happened at the time `at`."""
    match event:
        case Moved():
            return _pass_turn(_moved(game, event), event.seat, at)
        case Swapped():
            return _pass_turn(_idled(game, event, event.tiles, event.drawn), event.seat, at)
        case Skipped():
            return _pass_turn(_idled(game, event, "", ""), event.seat, at)
        case Challenged():
            return _challenged(game, event, at)
        case ChallengeLapsed():
            left = game.seats[event.seat].remaining_ms - event.charged_ms
            return replace(_with_seat(game, event.seat, remaining_ms=left), open_move=None, to_move=None)
        case Resigned() | Forfeited():
            game = _left(game, event)
            return (
                _pass_turn(game, event.seat, at) if event.seat == game.to_move or end_reason(game) else game
            )
        case ClockCredited():
            return replace(game, since=game.since + event.credited_ms)
        case WordAccepted():
            return replace(game, house_words=(*game.house_words, event.word))
        case GameCreated():
            return begin(event, at)
        case PlayerJoined():
            seats = (
                *game.seats[: event.seat],
                Seat(event.player, event.nonce),
                *game.seats[event.seat + 1 :],
            )
            return replace(game, seats=seats)
        case GameStarted():
            return _started(game, event, at)
        case GameEnded():
            seats = tuple(replace(seat, score=n) for seat, n in zip(game.seats, event.scores, strict=True))
            return replace(game, status="finished", seats=seats, result=event.result, seed=event.seed)
        case GameAborted():
            return replace(game, status="aborted", seed=event.seed, to_move=None, open_move=None)


def _with_seat(game: Game, number: int, **changes: object) -> Game:
    seat = replace(game.seats[number], **changes)
    return replace(game, seats=(*game.seats[:number], seat, *game.seats[number + 1 :]))


def _started(game: Game, event: GameStarted, at: int) -> Game:
    dealt, time = "".join(event.racks), game.setup.clock.initial_ms if game.setup.clock else 0
    seats = [
        replace(seat, rack=rack, remaining_ms=time)
        for seat, rack in zip(game.seats, event.racks, strict=True)
    ]
    game = replace(game, seats=tuple(seats), bag=without(game.bag, dealt), drawn=len(dealt))
    return replace(game, status="playing", first=event.first, to_move=event.first, since=at)


def _moved(game: Game, event: Moved) -> Game:
    seats = [replace(seat, idle=0) if seat.idle else seat for seat in game.seats]
    mover = seats[event.seat]
    seats[event.seat] = replace(
        mover,
        rack=without(mover.rack, from_rack(event.tiles)) + event.drawn,
        score=mover.score + event.score,
        remaining_ms=mover.remaining_ms - event.charged_ms + event.credited_ms,
    )
    return replace(
        game,
        seats=tuple(seats),
        board=with_tiles(game.board, event.tiles),
        bag=without(game.bag, event.drawn),
        drawn=game.drawn + len(event.drawn),
        turn=game.turn + 1,
        open_move=OpenMove(event, game.board, game.seats) if game.setup.rules.challenge else None,
    )


def _challenged(game: Game, event: Challenged, at: int) -> Game:
    mover, challenger = 1 - event.seat, game.seats[event.seat]
    game = _withdrawn(game, game.open_move) if event.withdrawal and game.open_move else game
    game = _with_seat(game, mover, score=game.seats[mover].score + event.bonus)
    if event.turn_lost:
        return _pass_turn(_idled(game, event, "", ""), event.seat, at)
    left = challenger.remaining_ms - event.charged_ms + event.credited_ms
    game = _with_seat(game, event.seat, score=challenger.score - event.penalty, remaining_ms=left)
    game = replace(game, open_move=None, since=at)
    return replace(game, to_move=None) if end_reason(game) else game


def _withdrawn(game: Game, undone: OpenMove) -> Game:
    """The move counts as a skip. The draw counter stays, so the next draw is a new one."""
    for number, before in enumerate(undone.seats):
        idle = before.idle + (number == undone.move.seat)
        game = _with_seat(game, number, rack=before.rack, score=before.score, idle=idle)
    return replace(game, board=undone.board, bag=mixed(game.bag, undone.move.drawn))


def _idled(game: Game, event: Swapped | Skipped | Challenged, returned: str, drawn: str) -> Game:
    seats = list(game.seats)
    idler = seats[event.seat]
    seats[event.seat] = replace(
        idler,
        rack=without(idler.rack, returned) + drawn,
        idle=idler.idle + 1,
        remaining_ms=idler.remaining_ms - event.charged_ms + event.credited_ms,
    )
    bag, count = mixed(without(game.bag, drawn), returned), game.drawn + len(drawn)
    return replace(game, seats=tuple(seats), bag=bag, drawn=count, turn=game.turn + 1, open_move=None)


def _left(game: Game, event: Resigned | Forfeited) -> Game:
    reason: EndReason = event.reason if isinstance(event, Forfeited) else "resignation"
    game, seats = replace(game, leavers=(*game.leavers, event.seat), left_for=reason), list(game.seats)
    leaver = seats[event.seat]
    given_up = leaver.rack if len(game.remaining) > 1 else ""
    seats[event.seat] = replace(
        leaver, rack=without(leaver.rack, given_up), remaining_ms=leaver.remaining_ms - event.charged_ms
    )
    bag, aside = (mixed(game.bag, given_up), game.aside) if game.bag else ("", game.aside + given_up)
    return replace(game, seats=tuple(seats), bag=bag, aside=aside, open_move=None)


def _pass_turn(game: Game, seat: int, at: int) -> Game:
    """Give the turn to the next remaining seat, or to nobody if the game must end."""
    if end_reason(game):
        return replace(game, to_move=None)
    seat = (seat + 1) % len(game.seats)
    while seat in game.leavers:
        seat = (seat + 1) % len(game.seats)
    return replace(game, to_move=seat, since=at)

"""Whether a command is allowed, as far as the game alone can tell, and what is left to ask."""

from lettrine.rules.board import from_rack
from lettrine.rules.commands import Abort, Command, End, Join, Move, Resign, Skip, Start, Swap, Turn
from lettrine.rules.game import Game
from lettrine.rules.placement import words_made
from lettrine.rules.questions import CheckWords, Deal, Draw, Question, Reveal, ScoreMove, ValueRacks
from lettrine.rules.refusal import Refused
from lettrine.rules.tiles import holds


def check(game: Game, command: Command) -> tuple[Question, ...]:
    """Refuse `command`, or return the questions whose answers `decide` needs."""
    match command:
        case Move():
            return _move(game, command)
        case Swap():
            return _swap(game, command)
        case Skip() | Resign():
            _acting_seat(game, command)
            return ()
        case Join():
            _join(game, command)
            return ()
        case Abort():
            _abort(game, command)
            return (Reveal(game.setup.game),)
        case Start():
            return (Deal(game.setup.game, game.nonces, game.bag),)
        case End():
            racks = tuple(seat.rack for seat in game.seats)
            return ValueRacks(racks, game.setup.tiles.values), Reveal(game.setup.game)


def seat_of(game: Game, player: str) -> int:
    """Return the seat of `player`, or refuse them."""
    seat = game.seat_of(player)
    if seat is None:
        raise Refused("not_a_player", "You have no seat in this game.")
    return seat


def _move(game: Game, move: Move) -> tuple[Question, ...]:
    _check_rack(game, _acting_seat(game, move), from_rack(move.tiles))
    words, setup = words_made(game.board, move.tiles), game.setup
    return (
        CheckWords(setup.lexicon_sha256, tuple([word.text.upper() for word in words])),
        ScoreMove(words, setup.tiles.values, setup.board, setup.rules.seven_tile_bonus),
        Draw(setup.game, game.nonces, game.bag, game.drawn, min(len(move.tiles), len(game.bag))),
    )


def _swap(game: Game, swap: Swap) -> tuple[Question, ...]:
    seat = _acting_seat(game, swap)
    if not swap.tiles:
        raise Refused("invalid_request", "Choose at least one tile to swap.")
    _check_rack(game, seat, swap.tiles)
    needed = max(game.setup.rules.swap_min_bag, len(swap.tiles))
    if len(game.bag) < needed:
        raise Refused("bag_too_small", f"This swap needs {needed} in the bag, which holds {len(game.bag)}.")
    return (Draw(game.setup.game, game.nonces, game.bag, game.drawn, len(swap.tiles)),)


def _acting_seat(game: Game, turn: Turn) -> int:
    seat = seat_of(game, turn.player)
    if game.status == "waiting":
        raise Refused("game_not_started", "The game starts once every seat is taken.")
    _check_not_over(game)
    if seat in game.leavers:
        raise Refused("not_your_turn", "You have left this game.")
    if not isinstance(turn, Resign):
        if turn.turn != game.turn:
            raise Refused("stale_turn", f"The game is at turn {game.turn}. Look at the board again.")
        if seat != game.to_move:
            raise Refused("not_your_turn", "It is another player's turn.")
    return seat


def _check_rack(game: Game, seat: int, tiles: str) -> None:
    if not holds(game.seats[seat].rack, tiles):
        raise Refused("tiles_not_on_rack", "Your rack does not hold all of those tiles.")


def _check_not_over(game: Game) -> None:
    if game.over:
        raise Refused("game_over", "This game is over.")


def _join(game: Game, join: Join) -> None:
    if game.seat_of(join.player) is not None:
        raise Refused("game_full", "You already have a seat in this game.")
    if len(game.seats) == game.setup.seats:
        raise Refused("game_full", "Every seat is taken. You can still watch.")
    _check_not_over(game)


def _abort(game: Game, abort: Abort) -> None:
    if abort.player is not None and abort.player != game.setup.creator:
        seat_of(game, abort.player)
    _check_not_over(game)
    if game.status != "waiting":
        raise Refused("game_in_progress", "The game has started. Resign to leave it.")

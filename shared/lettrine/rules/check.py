"""Whether a command is allowed, as far as the game alone can tell, and what is left to ask."""

from collections.abc import Sequence

from lettrine.errors import Refused
from lettrine.rules.board import from_rack
from lettrine.rules.challenges import named_words
from lettrine.rules.clock import ABANDONED_MS, DAY_MS
from lettrine.rules.commands import (
    Abort,
    AcceptWord,
    CallOff,
    Challenge,
    Command,
    Credit,
    End,
    Forfeit,
    Join,
    Move,
    Resign,
    Skip,
    Start,
    Swap,
    Turn,
)
from lettrine.rules.game import Game
from lettrine.rules.house_words import check_acceptance
from lettrine.rules.placement import words_made
from lettrine.rules.questions import CheckWords, Deal, Draw, Question, Reveal, ScoreMove, ValueRacks
from lettrine.rules.tiles import holds


def check(game: Game, command: Command, at: int = 0) -> tuple[Question, ...]:
    """Refuse `command`, which came at the time `at`, or return the questions whose answers `decide` needs."""
    match command:
        case Move():
            return _move(game, command, at)
        case Swap():
            return _swap(game, command, at)
        case Skip() | Resign():
            _acting_seat(game, command, at)
            return ()
        case Challenge():
            return _challenge(game, command, at)
        case CallOff():
            _call_off(game, command)
            return (Reveal(game.setup.game, game.setup.commitment),)
        case AcceptWord():
            _check_playing(game)
            check_acceptance(game, command)
            return ()
        case Join():
            _join(game, command)
            return ()
        case Forfeit():
            _forfeit(game, command, at)
            return ()
        case Credit():
            if game.flag_at is None or not 0 < command.milliseconds <= at - game.since:
                raise Refused("invalid_request", "Only time that a clock has run can be credited.")
            return ()
        case Abort():
            _abort(game, command)
            return (Reveal(game.setup.game, game.setup.commitment),)
        case Start():
            return (Deal(game.setup.game, game.setup.commitment, game.nonces, game.bag),)
        case End():
            racks = tuple(seat.rack for seat in game.seats)
            return ValueRacks(racks, game.setup.tiles.values), Reveal(game.setup.game, game.setup.commitment)


def seat_of(game: Game, player: str) -> int:
    """Return the seat of `player`, or refuse them."""
    seat = game.seat_of(player)
    if seat is None:
        raise Refused("not_a_player", "You have no seat in this game.")
    return seat


def seat_in_play(game: Game, player: str) -> int:
    """Return the seat of `player`, or refuse them unless they are still playing."""
    seat = seat_of(game, player)
    _check_playing(game)
    if seat in game.leavers:
        raise Refused("not_your_turn", "You have left this game.")
    return seat


def _move(game: Game, move: Move, at: int) -> tuple[Question, ...]:
    seat = _acting_seat(game, move, at)
    if game.awaits_acceptance:
        raise Refused("not_your_turn", "The last move went out. Challenge it, or accept it with a skip.")
    _check_rack(game, seat, from_rack(move.tiles))
    words, setup = words_made(game.board, move.tiles), game.setup
    score = ScoreMove(words, setup.tiles.values, setup.board, setup.rules.seven_tile_bonus)
    draw = _draw(game, min(len(move.tiles), len(game.bag)))
    if setup.rules.challenge_rule != "void":
        # The dictionary is not even asked, so nothing can give its answer away.
        return score, draw
    return _check_words(game, [word.text.upper() for word in words]), score, draw


def _challenge(game: Game, challenge: Challenge, at: int) -> tuple[Question, ...]:
    _acting_seat(game, challenge, at)
    return (_check_words(game, named_words(game, challenge)),)


def _check_words(game: Game, words: Sequence[str]) -> CheckWords:
    return CheckWords(
        game.setup.lexicon_sha256, tuple([word for word in words if word not in game.house_words])
    )


def _swap(game: Game, swap: Swap, at: int) -> tuple[Question, ...]:
    seat = _acting_seat(game, swap, at)
    if not swap.tiles:
        raise Refused("invalid_request", "Choose at least one tile to swap.")
    _check_rack(game, seat, swap.tiles)
    needed = max(game.setup.rules.swap_min_bag, len(swap.tiles))
    if len(game.bag) < needed:
        raise Refused("bag_too_small", f"This swap needs {needed} in the bag, which holds {len(game.bag)}.")
    return (_draw(game, len(swap.tiles)),)


def _draw(game: Game, wanted: int) -> Draw:
    return Draw(game.setup.game, game.setup.commitment, game.nonces, game.bag, game.drawn, wanted)


def _acting_seat(game: Game, turn: Turn, at: int) -> int:
    seat = seat_in_play(game, turn.player)
    if seat == game.to_move and game.setup.clock and at >= (game.flag_at or 0):
        raise Refused("not_your_turn", "Your time has run out.")
    if not isinstance(turn, Resign):
        if turn.turn != game.turn:
            raise Refused("stale_turn", f"The game is at turn {game.turn}. Look at the board again.")
        if seat != game.to_move:
            raise Refused("not_your_turn", "It is another player's turn.")
    return seat


def _forfeit(game: Game, forfeit: Forfeit, at: int) -> None:
    if forfeit.player is not None and seat_in_play(game, forfeit.player) == game.to_move:
        raise Refused("too_early", "It is your own turn.")
    _check_playing(game)
    if forfeit.reason == "time":
        if game.flag_at is None or at < game.flag_at:
            raise Refused("too_early", "The player on turn still has time.")
    elif game.setup.clock:
        raise Refused("too_early", "In this game, the clock decides.")
    elif at - game.since < ABANDONED_MS:
        raise Refused(
            "too_early", f"You can claim a game once a turn has lasted {ABANDONED_MS // DAY_MS} days."
        )


def _check_playing(game: Game) -> None:
    if game.status == "waiting":
        raise Refused("game_not_started", "The game starts once every seat is taken.")
    _check_not_over(game)


def _check_rack(game: Game, seat: int, tiles: str) -> None:
    if not holds(game.seats[seat].rack, tiles):
        raise Refused("tiles_not_on_rack", "Your rack does not hold all of those tiles.")


def _check_not_over(game: Game) -> None:
    if game.over:
        raise Refused("game_over", "This game is over.")


def _join(game: Game, join: Join) -> None:
    if game.has_joined(join.player):
        raise Refused("game_full", "You already have a seat in this game.")
    if len(game.seats) == game.setup.seats and game.seat_of(join.player) is None:
        raise Refused("game_full", "Every seat is taken. You can still watch.")
    _check_not_over(game)


def _call_off(game: Game, call_off: CallOff) -> None:
    seat_in_play(game, call_off.player)
    if game.setup.tournament:
        raise Refused("forbidden", "A tournament's game is played to its end. Ask the director.")


def _abort(game: Game, abort: Abort) -> None:
    if abort.player is not None and abort.player != game.setup.creator:
        seat_of(game, abort.player)
    _check_not_over(game)
    if game.setup.tournament and abort.player is not None:
        raise Refused("forbidden", "Only the tournament can call off its games. Withdraw from it to leave.")
    if abort.reason == "director" and not game.setup.tournament:
        raise Refused("forbidden", "Only a tournament's game has a director.")
    if game.status != "waiting" and abort.reason != "director":
        raise Refused("game_in_progress", "The game has started. Resign to leave it.")

"""From a checked command and its answers to the event that records them."""

from collections.abc import Sequence

from lettrine.rules import ending
from lettrine.rules.bag import Dealt
from lettrine.rules.check import seat_of
from lettrine.rules.commands import Abort, Command, End, Join, Move, Resign, Skip, Start, Swap, Turn
from lettrine.rules.events import (
    Event,
    GameAborted,
    GameEnded,
    GameStarted,
    Moved,
    PlayerJoined,
    Resigned,
    Skipped,
    Swapped,
    TurnTaken,
)
from lettrine.rules.game import Game
from lettrine.rules.questions import Answer, Drawn, InvalidWords, RackValues, Revealed
from lettrine.rules.refusal import Refused
from lettrine.rules.score import MoveScore


def decide(game: Game, command: Command, answers: Sequence[Answer]) -> Event:
    """Return the event for `command`, given the answers to `check(game, command)` in their order."""
    match command, *answers:
        case Move() as move, InvalidWords() as invalid, MoveScore() as score, Drawn() as drawn:
            if invalid.words:
                words = tuple(dict.fromkeys(invalid.words))
                raise Refused("invalid_words", f"Not in the lexicon: {', '.join(words)}.", words)
            seat = seat_of(game, move.player)
            return Moved(seat, move.id, move.tiles, score.words, score.bonus, score.total, drawn.tiles)
        case Swap() as swap, Drawn() as drawn:
            return Swapped(seat_of(game, swap.player), swap.id, swap.tiles, drawn.tiles)
        case (Skip() as skip,):
            return Skipped(seat_of(game, skip.player), skip.id)
        case (Resign() as resign,):
            return Resigned(seat_of(game, resign.player), resign.id)
        case (Join() as join,):
            return PlayerJoined(len(game.seats), join.player, join.nonce)
        case Start(), Dealt() as dealt:
            return GameStarted(dealt.racks, dealt.first)
        case End() as end, RackValues() as racks, Revealed() as revealed:
            adjustments = ending.adjustments(game, end.reason, racks.values)
            scores = tuple(seat.score + points for seat, points in zip(game.seats, adjustments, strict=True))
            result = ending.result(end.reason, scores, game.leavers)
            return GameEnded(adjustments, scores, result, revealed.seed)
        case Abort() as abort, Revealed() as revealed:
            return GameAborted(abort.reason, revealed.seed)
    raise TypeError(f"these are not the answers to a {type(command).__name__}")


def sequel(game: Game) -> Start | End | None:
    """Return the command that must come next, and be stored together with the last event."""
    if game.status == "waiting" and len(game.seats) == game.setup.seats:
        return Start()
    if game.status == "playing" and game.to_move is None and (reason := ending.end_reason(game)):
        return End(reason)
    return None


def turn_behind(game: Game, event: TurnTaken) -> Turn:
    """Return the command that `event` records, given the game just before it."""
    player = game.seats[event.seat].player
    match event:
        case Moved():
            return Move(player, event.id, game.turn, event.tiles)
        case Swapped():
            return Swap(player, event.id, game.turn, event.tiles)
        case Skipped():
            return Skip(player, event.id, game.turn)
        case Resigned():
            return Resign(player, event.id)

"""From a checked command and its answers to the event that records them."""

from collections.abc import Sequence

from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.rules import ending
from lettrine.rules.bag import Dealt
from lettrine.rules.challenges import ruling
from lettrine.rules.check import seat_of
from lettrine.rules.clock import credit_for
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
from lettrine.rules.events import (
    Challenged,
    ChallengeLapsed,
    ClockCredited,
    Event,
    Forfeited,
    GameAborted,
    GameEnded,
    GameStarted,
    Moved,
    PlayerJoined,
    Resigned,
    Skipped,
    Swapped,
    TurnTaken,
    WordAccepted,
)
from lettrine.rules.game import Game
from lettrine.rules.questions import Answer, Drawn, InvalidWords, RackValues, Revealed
from lettrine.rules.score import MoveScore


def decide(game: Game, command: Command, answers: Sequence[Answer], at: int = 0) -> Event:
    """Return the event for `command`, given the answers to `check(game, command, at)` in their order."""
    match command, *answers:
        case Move() as move, InvalidWords() as invalid, MoveScore() as score, Drawn() as drawn:
            if invalid.words:
                words = tuple(dict.fromkeys(invalid.words))
                raise Refused("invalid_words", f"Not in the lexicon: {', '.join(words)}.", words)
            return _moved(game, move, score, drawn, at)
        case Move() as move, MoveScore() as score, Drawn() as drawn:
            return _moved(game, move, score, drawn, at)
        case Challenge() as challenge, InvalidWords() as invalid:
            ruled, (charged, credited) = ruling(game, challenge, not invalid.words), _timed(game, at)
            # A clock by days gives back all that it charges, or the challenger's days would be gone for good.
            is_credited = ruled.turn_lost or (game.setup.clock and game.setup.clock.days_per_turn)
            return replace(ruled, charged_ms=charged, credited_ms=credited if is_credited else 0)
        case Swap() as swap, Drawn() as drawn:
            return Swapped(seat_of(game, swap.player), swap.id, swap.tiles, drawn.tiles, *_timed(game, at))
        case (Skip() as skip,):
            return Skipped(seat_of(game, skip.player), skip.id, *_timed(game, at))
        case (Resign() as resign,):
            seat = seat_of(game, resign.player)
            return Resigned(seat, resign.id, _timed(game, at)[0] if seat == game.to_move else 0)
        case (Forfeit() as forfeit,) if game.to_move is not None:
            outcome = ChallengeLapsed if game.awaits_acceptance else Forfeited
            return outcome(game.to_move, forfeit.reason, _timed(game, game.flag_at or at)[0])
        case (Credit() as credit,) if game.to_move is not None:
            return ClockCredited(game.to_move, credit.milliseconds)
        case (AcceptWord() as accept,):
            return WordAccepted(accept.word, accept.seats)
        case (Join() as join,):
            reserved = game.seat_of(join.player)
            return PlayerJoined(len(game.seats) if reserved is None else reserved, join.player, join.nonce)
        case Start(), Dealt() as dealt:
            return GameStarted(dealt.racks, dealt.first if game.setup.first is None else game.setup.first)
        case End() as end, RackValues() as racks, Revealed() as revealed:
            return _ended(game, end, racks, revealed)
        case Abort() as abort, Revealed() as revealed:
            return GameAborted(abort.reason, revealed.seed, abort.player)
        case CallOff() as consent, Revealed() as revealed:
            return GameAborted("agreed", revealed.seed, consent.player)
    raise TypeError(f"these are not the answers to a {type(command).__name__}")


def _moved(game: Game, move: Move, score: MoveScore, drawn: Drawn, at: int) -> Moved:
    made = (move.tiles, score.words, score.bonus, score.total, drawn.tiles)
    return Moved(seat_of(game, move.player), move.id, *made, *_timed(game, at))


def _timed(game: Game, at: int) -> tuple[int, int]:
    """Return the time charged for a turn that ends at `at`, and the time credited."""
    clock, charged = game.setup.clock, at - game.since
    return (charged, credit_for(clock, charged)) if clock else (0, 0)


def _ended(game: Game, end: End, racks: RackValues, revealed: Revealed) -> GameEnded:
    adjustments, penalties = ending.adjustments(game, end.reason, racks.values), ending.penalties(game)
    scores = tuple(
        seat.score + adjustments[number] - (penalties[number] if penalties else 0)
        for number, seat in enumerate(game.seats)
    )
    return GameEnded(
        adjustments, scores, ending.result(end.reason, scores, game.leavers), revealed.seed, penalties
    )


def sequel(game: Game) -> Start | End | None:
    """Return the command that must come next, and be stored together with the last event."""
    if game.status == "waiting" and game.full:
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
        case Challenged():
            return Challenge(player, event.id, game.turn, event.words)
        case Resigned():
            return Resign(player, event.id)

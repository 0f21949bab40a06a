"""From a recorded event back to the command that asked for it."""

from lettrine.audit.mismatch import Mismatch, type_of
from lettrine.rules.commands import Abort, AcceptWord, CallOff, Command, Credit, End, Forfeit, Join, Start
from lettrine.rules.decide import sequel, turn_behind
from lettrine.rules.events import (
    ChallengeLapsed,
    ClockCredited,
    Event,
    Forfeited,
    GameAborted,
    GameEnded,
    GameStarted,
    PlayerJoined,
    TurnTaken,
    WordAccepted,
)
from lettrine.rules.game import Game, is_house_bot


def command_behind(game: Game, event: Event) -> Command:
    """Return what a player chose, or what the rules impose. Nothing else is taken from `event`."""
    match sequel(game), event:
        case (Start() as imposed, GameStarted()) | (End() as imposed, GameEnded()):
            return imposed
        case None, PlayerJoined() as joined:
            # The server plays for it, so its nonce would let the server pick the draws.
            if is_house_bot(joined.player) and joined.nonce:
                raise Mismatch("draws", "an empty nonce from a house bot", f"the nonce {joined.nonce!r}")
            return Join(joined.player, joined.nonce)
        case None, GameAborted(reason="agreed") as agreed:
            return CallOff(agreed.by or "")
        case None, GameAborted() as aborted:
            return Abort(aborted.by, aborted.reason)
        case None, Forfeited() | ChallengeLapsed() as forfeited:
            return Forfeit(None, forfeited.reason)
        case None, ClockCredited() as credited:
            return Credit(credited.credited_ms)
        case None, WordAccepted() as accepted:
            return AcceptWord(accepted.word, accepted.seats)
        case None, _ if isinstance(event, TurnTaken):
            if event.seat not in range(len(game.seats)):
                raise Mismatch("turn_order", awaited(game), described(event))
            return turn_behind(game, event)
    ends = isinstance(event, GameEnded) or isinstance(sequel(game), End)
    raise Mismatch("ending" if ends else "turn_order", awaited(game), described(event))


def awaited(game: Game) -> str:
    """Say what comes next in a game that is not over."""
    match sequel(game):
        case Start():
            return "game_started"
        case End(reason):
            return f"game_ended, for the reason {reason}"
    if game.status == "waiting":
        return (
            "a reserved player's join" if game.setup.reserved else f"a new player in seat {len(game.seats)}"
        )
    return f"a turn by seat {game.to_move}"


def described(event: Event) -> str:
    return f"{type_of(event)} by seat {event.seat}" if isinstance(event, TurnTaken) else type_of(event)

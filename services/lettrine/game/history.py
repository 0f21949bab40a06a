"""A game as of one line of its log, with the turns that led to it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, msgpack

from lettrine.formats.log import Line
from lettrine.rules.commands import Abort, Command, Join, Turn
from lettrine.rules.decide import turn_behind
from lettrine.rules.events import GameCreated, TurnTaken
from lettrine.rules.evolve import begin, evolve
from lettrine.rules.game import Game
from lettrine.rules.refusal import Refused

Step = tuple[Line, Game]
"""A line, and the game just after it."""

_encode = msgpack.Encoder().encode


class History(Struct, frozen=True, gc=False):
    """`turns` holds every turn taken, by player and id, encoded since that takes a third of the memory."""

    game: Game
    version: int
    hash: str
    at: int
    turns: dict[str, bytes]

    def holds(self, command: Command) -> bool:
        """Tell whether `command` was carried out already. Refuse another turn under a used id."""
        if isinstance(command, Join):
            return self.game.has_joined(command.player)
        if isinstance(command, Abort):
            return self.game.status == "aborted"
        if not isinstance(command, Turn):
            return False
        earlier = self.turns.get(_key(command))
        if earlier is not None and earlier != _encode(command):
            raise Refused("id_reused", "You took another turn with this id. Give each turn its own.")
        return earlier is not None


def steps(lines: Sequence[Line], game: Game | None = None) -> Iterator[Step]:
    """Fold `lines`, which follow `game` or else start a log."""
    for line in lines:
        if game is not None:
            game = evolve(game, line.event, line.link.at)
        elif isinstance(line.event, GameCreated):
            game = begin(line.event)
        else:
            raise ValueError("the log does not start with the game's creation")
        yield line, game


def extended(history: History | None, new: Sequence[Step]) -> History:
    """Return the history after `new`, which can be empty unless it starts a log."""
    if history and not new:
        return history
    before, turns = (history.game, dict(history.turns)) if history else (None, {})
    for line, game in new:
        if before and isinstance(line.event, TurnTaken):
            turn = turn_behind(before, line.event)
            turns[_key(turn)] = _encode(turn)
        before = game
    return History(game, line.link.version, line.hash, line.link.at, turns)


def rebuilt(lines: Sequence[Line]) -> History:
    return extended(None, list(steps(lines)))


def _key(turn: Turn) -> str:
    return f"{turn.player} {turn.id}"

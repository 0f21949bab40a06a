"""All that the event store is told about games."""

from lettrine.eventstore.kind import StreamKind
from lettrine.formats.log import Line, read_line
from lettrine.game_model.effects import effects
from lettrine.game_model.history import GameHistory, after_line
from lettrine.rules.events import GameAborted, GameEnded
from lettrine.streams import keys


def _is_last(line: Line) -> bool:
    return isinstance(line.event, GameEnded | GameAborted)


GAME: StreamKind[Line, GameHistory] = StreamKind(
    keys=keys.GAMES,
    read_line=read_line,
    is_last=_is_last,
    evolve=after_line,
    effects=effects,
    attachment=keys.seed,
)

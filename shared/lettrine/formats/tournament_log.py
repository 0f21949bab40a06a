"""A tournament's log: one chained line an event, as in a game's."""

import msgspec

from lettrine.formats.chain import ChainedLine
from lettrine.rules.tournament.events import TournamentEvent

_decode_event = msgspec.json.Decoder(TournamentEvent).decode


class TournamentLine(ChainedLine[TournamentEvent], frozen=True):
    """A line whose event is a tournament's."""


def read_tournament_line(text: bytes) -> TournamentLine:
    """Raise ValueError if `text` is not a line of a tournament's log."""
    return TournamentLine.read(text, _decode_event)

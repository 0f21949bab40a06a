"""A wall chart: a line a player, and on it what happened in each round."""

import datetime

from msgspec import Struct


class Played(Struct, frozen=True, tag=True):
    """A game, which the higher score wins. `opponent` is an index in the division's lines, from 0."""

    opponent: int
    score: int
    started: bool | None


class Unplayed(Struct, frozen=True, tag=True):
    """A bye or a forfeit: a win above 0, a loss below, and at 0 an absence that counts for nothing.

    Only TOU has a bye that is `drawn`, for half a win.
    """

    spread: int
    drawn: bool = False


class Pending(Struct, frozen=True, tag=True):
    """A round with no result yet. `opponent` is None for a player who is not paired with anybody."""

    opponent: int | None


Round = Played | Unplayed | Pending


class Line(Struct, frozen=True):
    """`rating` is 0 for a player who has none."""

    name: str
    rating: int
    rounds: tuple[Round, ...]


class Division(Struct, frozen=True):
    """Every line has the same number of rounds."""

    name: str
    lines: tuple[Line, ...]

    def margin(self, game: Played, index: int) -> int:
        """Return by how much a game was won, given the index of its round."""
        reply = self.lines[game.opponent].rounds[index]
        assert isinstance(reply, Played), "a game is on the lines of both its players"
        return game.score - reply.score


class WallChart(Struct, frozen=True):
    """`warnings` say how the reader took what a file left open."""

    name: str
    day: datetime.date | None
    divisions: tuple[Division, ...]
    warnings: tuple[str, ...] = ()

"""Players' lines as either format gives them, and the checks that make a division of them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from lettrine.formats.unreadable import Unreadable
from lettrine.formats.wall_chart.chart import Division, Line, Pending, Played, Round, Unplayed

MAX_ROUNDS = 200
MAX_NAME = 200

Outcome = Literal["win", "draw", "loss"]
_VERBS = {"win": "wins", "draw": "draws", "loss": "loses"}


class Pairing(Struct, frozen=True):
    """One side of a game. `opponent` counts from 1, and `outcome` is what a TOU file claims."""

    opponent: int
    score: int | None
    started: bool
    outcome: Outcome | None = None


Cell = Pairing | Unplayed | Pending


class Row(Struct, frozen=True):
    line: int
    name: str
    rating: int
    cells: Sequence[Cell]


def check_rounds(count: int, line: int) -> None:
    if count > MAX_ROUNDS:
        raise Unreadable(f"there are too many rounds: the limit is {MAX_ROUNDS}", line)


def division_of(name: str, rows: Sequence[Row]) -> Division:
    """Raise `Unreadable` unless both players of each game tell the same story."""
    for number, row in enumerate(rows, 1):
        _check_row(row, number, len(rows))
    count = max(len(row.cells) for row in rows)
    lines = (
        Line(row.name, row.rating, tuple(_round(rows, player, index) for index in range(count)))
        for player, row in enumerate(rows)
    )
    return Division(name, tuple(lines))


def _check_row(row: Row, number: int, players: int) -> None:
    if len(row.name) > MAX_NAME:
        raise Unreadable(f"the name is too long: the limit is {MAX_NAME} characters", row.line)
    for round_number, cell in enumerate(row.cells, 1):
        if not isinstance(cell, Pairing):
            continue
        if cell.opponent == number:
            cause = "is their own opponent: a bye is opponent 0"
        elif not 1 <= cell.opponent <= players:
            cause = f"meets player {cell.opponent}, but the players go from 1 to {players}"
        else:
            continue
        raise Unreadable(f"in round {round_number}, {row.name} {cause}", row.line)


def _round(rows: Sequence[Row], player: int, index: int) -> Round:
    row = rows[player]
    cell = row.cells[index] if index < len(row.cells) else Pending(None)
    if not isinstance(cell, Pairing):
        return cell
    other = rows[cell.opponent - 1]
    if index >= len(other.cells):
        cause = f"{other.name} has no round {index + 1}, but {row.name} (line {row.line}) meets them in it"
        raise Unreadable(cause, other.line)

    def refused(verb: str, detail: str) -> Unreadable:
        cause = f"in round {index + 1}, {row.name} {verb} {other.name} (line {other.line}), {detail}"
        return Unreadable(cause, row.line)

    reply = other.cells[index]
    if not isinstance(reply, Pairing):
        raise refused("meets", "who has no opponent")
    if reply.opponent != player + 1:
        raise refused("meets", f"who meets {rows[reply.opponent - 1].name}")
    if cell.score is None and reply.score is None:
        return Pending(cell.opponent - 1)
    if cell.score is None or reply.score is None:
        raise refused("meets", "but only one of them has a score")
    if cell.outcome and cell.outcome != outcome_of(cell.score - reply.score):
        raise refused(f"{_VERBS[cell.outcome]} against", f"but the score is {cell.score} to {reply.score}")
    return Played(cell.opponent - 1, cell.score, None if cell.started == reply.started else cell.started)


def outcome_of(margin: int) -> Outcome:
    return "win" if margin > 0 else "loss" if margin < 0 else "draw"

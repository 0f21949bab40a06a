"""The standings that a wall chart gives."""

from msgspec import Struct

from lettrine.formats.wall_chart.chart import Division, Line, Played, Unplayed
from lettrine.rules.ranking import ranks


class ChartPlacing(Struct, frozen=True):
    rank: int
    name: str
    wins: float
    spread: int


def standings_of(division: Division) -> list[ChartPlacing]:
    """Return the best first, by wins and then spread. Equals share a rank, and keep the file's order."""
    totals = [_totals(division, line) for line in division.lines]
    placings = (
        ChartPlacing(rank, line.name, *total)
        for rank, line, total in zip(ranks(totals), division.lines, totals, strict=True)
    )
    return sorted(placings, key=lambda placing: placing.rank)


def _totals(division: Division, line: Line) -> tuple[float, int]:
    margins, draws = [], 0
    for index, each in enumerate(line.rounds):
        if isinstance(each, Played):
            margins.append(division.margin(each, index))
            draws += margins[-1] == 0
        elif isinstance(each, Unplayed):
            margins.append(each.spread)
            draws += each.drawn
    return sum(margin > 0 for margin in margins) + (draws / 2 if draws % 2 else draws // 2), sum(margins)

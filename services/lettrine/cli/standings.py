"""`lettrine standings`: who leads, from a director's file. Offline."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lettrine.cli.options import fail, write_out

if TYPE_CHECKING:
    from lettrine.formats.wall_chart.chart import Division, WallChart


def standings(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A tsh .t file, or a TOU file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the standings as JSON.")] = False,
) -> None:
    """Print a tournament's standings, by wins and then spread, from a tsh or TOU file."""
    from lettrine.formats.unreadable import Unreadable, read_file
    from lettrine.formats.wall_chart.read import read_wall_chart

    try:
        chart = read_wall_chart(read_file(file))
    except Unreadable as error:
        fail(f"{file}: {error}")
    for warning in chart.warnings:
        print(_printable(f"lettrine: {file}: {warning}"), file=sys.stderr)
    write_out((_json(chart) if as_json else _text(chart)).encode(sys.stdout.encoding, "replace"))


def _json(chart: "WallChart") -> str:
    """Return ASCII only, so that no name can drive a terminal."""
    from msgspec import to_builtins

    from lettrine.formats.wall_chart.standings import standings_of

    divisions = [{"name": each.name, "players": to_builtins(standings_of(each))} for each in chart.divisions]
    shown = {"players": divisions[0]["players"]} if len(divisions) == 1 else {"divisions": divisions}
    return json.dumps(shown) + "\n"


def _text(chart: "WallChart") -> str:
    title = _printable(", ".join(str(part) for part in (chart.name, chart.day) if part))
    blocks = [title] if title else []
    for division in chart.divisions:
        heading = [_printable(f"Division {division.name}")] if len(chart.divisions) > 1 else []
        blocks.append("\n".join(heading + _table(division)))
    return "\n\n".join(blocks) + "\n"


def _table(division: "Division") -> list[str]:
    from rich.cells import cell_len, set_cell_size

    from lettrine.formats.wall_chart.standings import standings_of

    rows = [("Rank", "Name", "Wins", "Spread")] + [
        (str(each.rank), _printable(each.name), str(each.wins), f"{each.spread:+}")
        for each in standings_of(division)
    ]
    width = max(cell_len(name) for _, name, _, _ in rows)
    return [
        f"{rank:>4}  {set_cell_size(name, width)}  {wins:>5}  {spread:>6}"
        for rank, name, wins, spread in rows
    ]


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)

"""`lettrine moves`: the move generator, a line in and a line out."""

import io
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import msgspec
import platformdirs
import typer

from lettrine.cli.options import fail, write_out
from lettrine.formats.text import decoding
from lettrine.rules.board import Board
from lettrine.rules.presets import PRESETS, Preset
from lettrine.rules.tiles import Language

if TYPE_CHECKING:
    from lettrine.engine.position import SeatPosition

_LONGEST_LINE = 1 << 20
_GRAPHS_KEPT = 8


class _Line(msgspec.Struct):
    board: Board
    rack: str


def moves(
    words: Annotated[Path, typer.Option(metavar="FILE", help="One word a line, as text, CSV or gzip.")],
    language: Annotated[Language, typer.Option(case_sensitive=False, help="Whose tiles and notation.")],
    rules: Annotated[
        Preset, typer.Option(case_sensitive=False, help="club adds 50 for seven tiles.")
    ] = "classic",
    best: Annotated[int, typer.Option(min=0, metavar="N", help="How many moves to list.")] = 5,
) -> None:
    """Count, score and list the legal moves of each {"board", "rack"} line on standard input."""
    from lettrine.lexicons.reader import UnreadableList, read_words

    try:
        word_list = read_words(words).words
    except UnreadableList as error:
        fail(str(error))

    from lettrine.engine.graph.cache import keep_newest
    from lettrine.engine.library import Engine
    from lettrine.engine.summary import summarise

    folder = platformdirs.user_cache_path("lettrine", appauthor=False) / "graphs"
    keep_newest(folder, _GRAPHS_KEPT)
    engine = Engine.of_words(folder, word_list, language)
    for position in _positions(language, rules):
        if not write_out(msgspec.json.encode(summarise(engine, position, best)) + b"\n"):
            return


def _positions(language: Language, rules: Preset) -> Iterator["SeatPosition"]:
    from lettrine.engine.position import alone
    from lettrine.engine.possible import check_possible

    source = decoding(cast(io.BufferedReader, sys.stdin.buffer))
    for number, text in enumerate(iter(partial(source.readline, _LONGEST_LINE), ""), 1):
        if len(text) == _LONGEST_LINE:
            fail(f"line {number}: it is too long to be a position.")
        if not (text := text.removeprefix("\ufeff").strip()):
            continue
        try:
            line = msgspec.json.decode(text, type=_Line)
        except (msgspec.DecodeError, RecursionError) as error:
            fail(f'line {number}: expected {{"board": [15 rows], "rack": "TILES"}}. {error}.')
        position = alone(line.board, line.rack, language, PRESETS[rules])
        try:
            check_possible(position.board, position.rack, position.tiles)
        except ValueError as error:
            fail(f"line {number}: {error}.")
        yield position

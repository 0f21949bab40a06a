"""What the commands that run the engine offline share: a word list, and positions on standard input."""

import io
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar, cast

import msgspec
import platformdirs
import typer

from lettrine.cli.options import fail, write_out
from lettrine.formats.text import decoding
from lettrine.rules.presets import Preset
from lettrine.rules.tiles import Language

if TYPE_CHECKING:
    from lettrine.engine.library import Engine

WordsOption = Annotated[Path, typer.Option(metavar="FILE", help="One word a line, as text, CSV or gzip.")]
LanguageOption = Annotated[Language, typer.Option(case_sensitive=False, help="Whose tiles and notation.")]
RulesOption = Annotated[Preset, typer.Option(case_sensitive=False, help="club adds 50 for seven tiles.")]

_LONGEST_LINE = 1 << 20
_GRAPHS_KEPT = 16

Line = TypeVar("Line")


def engine_of(words: Path, language: Language) -> "Engine":
    from lettrine.lexicons.reader import UnreadableList, read_words

    try:
        word_list = read_words(words).words
    except UnreadableList as error:
        fail(str(error))

    from lettrine.engine.graph.cache import keep_newest
    from lettrine.engine.library import Engine

    folder = platformdirs.user_cache_path("lettrine", appauthor=False) / "graphs"
    keep_newest(folder, _GRAPHS_KEPT)
    return Engine.of_words(folder, word_list, language)


def answer_lines(shape: type[Line], answer: Callable[[Line], object]) -> None:
    """Print each line's answer as JSON before reading the next. `answer` refuses one with `ValueError`."""
    source = decoding(cast(io.BufferedReader, sys.stdin.buffer))
    for number, text in enumerate(iter(partial(source.readline, _LONGEST_LINE), ""), 1):
        if len(text) == _LONGEST_LINE:
            fail(f"line {number}: it is too long to be a position.")
        if not (text := text.removeprefix("\ufeff").strip()):
            continue
        try:
            line = msgspec.json.decode(text, type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            fail(f'line {number}: expected {{"board": [15 rows], "rack": "TILES"}}. {error}.')
        try:
            found = answer(line)
        except ValueError as error:
            fail(f"line {number}: {error}.")
        if not write_out(msgspec.json.encode(found) + b"\n"):
            return

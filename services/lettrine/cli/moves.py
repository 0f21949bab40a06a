"""`lettrine moves`: the move generator, a line in and a line out."""

from typing import Annotated

import msgspec
import typer

from lettrine.cli.positions import LanguageOption, RulesOption, WordsOption, answer_lines, engine_of
from lettrine.engine.position import alone
from lettrine.engine.possible import check_possible
from lettrine.rules.board import Board
from lettrine.rules.presets import PRESETS


class _Line(msgspec.Struct):
    board: Board
    rack: str


def moves(
    words: WordsOption,
    language: LanguageOption,
    rules: RulesOption = "classic",
    best: Annotated[int, typer.Option(min=0, metavar="N", help="How many moves to list.")] = 5,
) -> None:
    """Count, score and list the legal moves of each {"board", "rack"} line on standard input."""
    engine = engine_of(words, language)

    from lettrine.engine.summary import Summary, summarise

    def answer(line: _Line) -> Summary:
        position = alone(line.board, line.rack, language, PRESETS[rules])
        check_possible(position.board, position.rack, position.tiles)
        return summarise(engine, position, best)

    answer_lines(_Line, answer)

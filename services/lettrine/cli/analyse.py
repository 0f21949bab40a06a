"""`lettrine analyse`: the engine's advice, a line in and a line out."""

import math
from typing import Annotated

import msgspec
import typer

from lettrine.cli.options import fail
from lettrine.cli.positions import LanguageOption, RulesOption, WordsOption, answer_lines, engine_of
from lettrine.engine.position import facing
from lettrine.messages.analyses import Score
from lettrine.rules.board import Board
from lettrine.rules.presets import PRESETS


class _Line(msgspec.Struct):
    board: Board
    rack: str
    opponent_rack: str | None = None
    scores: tuple[Score, Score] | None = None


def analyse(
    words: WordsOption,
    language: LanguageOption,
    rules: RulesOption = "classic",
    seconds: Annotated[
        float, typer.Option(min=0, metavar="N", help="The most to think about a line. 0 ranks by equity.")
    ] = 5,
    best: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="How many turns to list.")] = 10,
) -> None:
    """Weigh the best turns of each {"board", "rack", "opponent_rack", "scores"} line on standard input."""
    if math.isnan(seconds):
        fail("--seconds must be a number.")
    engine = engine_of(words, language)

    from lettrine.engine.advice import advise
    from lettrine.engine.prepare import warm_up

    def answer(line: _Line) -> dict[str, object]:
        scores, known = line.scores or (0, 0), line.opponent_rack
        position = facing(line.board, line.rack, language, PRESETS[rules], scores=scores, opponent_rack=known)
        advice = advise(engine, position, seconds=seconds, count=best, slurs=True)
        return {"best": advice.best, "spread": advice.spread, "exact": advice.exact, "method": advice.method}

    if seconds:
        # Compiling and building would otherwise use up the first line's time.
        warm_up()
        engine.anagrams()
    answer_lines(_Line, answer)

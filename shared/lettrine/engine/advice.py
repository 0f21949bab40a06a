"""The best turns of a position, weighed as deeply as the time allows."""

import sys
import zlib

import numpy as np

from lettrine.engine.budget import Budget
from lettrine.engine.chances import final_chances
from lettrine.engine.choice import Choice, MoveChoice, SwapChoice
from lettrine.engine.endgame import Solver, Valued
from lettrine.engine.generator import part_of
from lettrine.engine.judge import Judge, Option
from lettrine.engine.library import Engine
from lettrine.engine.position import SeatPosition
from lettrine.engine.simulation import Estimate, Simulation, contenders
from lettrine.engine.tried import may_be_suggested, option_for
from lettrine.messages.advice import Advice, WeighedTurn
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made

_DOUBT = 4
"""Wider than a bot's, since the values of the turns that lose are shown too."""


def advise(
    engine: Engine,
    position: SeatPosition,
    *,
    seconds: float,
    count: int = 10,
    tried: Choice | None = None,
    slurs: bool = False,
) -> Advice:
    """Return up to `count` turns. With no time they are ranked by equity alone.

    With time they are simulated, or an endgame is solved, until the best is beyond doubt. `tried` is
    weighed beside them, and raises `ValueError` if it does not fit. Only with `slurs` is no word left out.
    """
    judge = Judge(engine, position, slurs=slurs)
    option = option_for(judge, tried, judge.own_worth()) if tried else None
    return advice_of(judge, Budget(seconds, sys.maxsize) if seconds > 0 else None, count, option)


def advice_of(judge: Judge, budget: Budget | None, count: int, tried: Option | None = None) -> Advice:
    if budget and judge.position.is_endgame:
        return _solved(judge, budget, count, tried)
    if budget and judge.position.opponents:
        return _simulated(judge, budget, count, tried)
    return _by_equity(judge, count, tried)


def by_equity(judge: Judge, option: Option) -> WeighedTurn:
    return _weighed(judge, Estimate(option, option.equity, judge.chance_after(option)))


def random_for(position: SeatPosition) -> np.random.Generator:
    """A position always meets the same deals, so that its advice can be made again."""
    return np.random.default_rng(zlib.crc32(f"{position.board}{sorted(position.rack)}".encode()))


def _by_equity(judge: Judge, count: int, tried: Option | None) -> Advice:
    best = tuple(by_equity(judge, option) for option in judge.options(count, judge.own_worth())[:count])
    spread = Solver(judge, may_skip=False).ranking()[0].value if judge.position.is_endgame else None
    return Advice(best, spread, False, "equity", by_equity(judge, tried) if tried else None)


def _simulated(judge: Judge, budget: Budget, count: int, tried: Option | None) -> Advice:
    worth = judge.own_worth()
    options = contenders(judge, worth, count)
    choices = [option.choice for option in options]
    if tried and tried.choice not in choices:
        options, choices = [*options, tried], [*choices, tried.choice]
    kept = choices.index(tried.choice) if tried else None
    barred = tried is not None and not may_be_suggested(judge, tried)
    simulation = Simulation(judge, options, worth, kept if barred else None)
    simulation.run(random_for(judge.position), budget, _DOUBT, kept)
    turns = {each.option.choice: _weighed(judge, each) for each in simulation.estimates()}
    weighed = turns[tried.choice] if tried else None
    if tried and barred:
        del turns[tried.choice]
    return Advice(tuple(turns.values())[:count], None, False, "simulation", weighed)


def _solved(judge: Judge, budget: Budget, count: int, tried: Option | None) -> Advice:
    solver = Solver(judge, True, count, tried)
    solver.deepen(budget)
    ranking = solver.ranking()
    best = tuple(_weighed(judge, _ending(judge, each)) for each in ranking)
    weighed = _weighed(judge, _ending(judge, solver.tried)) if solver.tried else None
    return Advice(best, ranking[0].value, ranking[0].proved, "endgame", weighed)


def _ending(judge: Judge, valued: Valued) -> Estimate:
    own, other = judge.position.scores
    scores = [own + valued.value, other]
    chances = final_chances(scores) if valued.proved else judge.odds.chances(scores, 1, 0)
    return Estimate(valued.option, valued.value, chances[0])


def _weighed(judge: Judge, estimate: Estimate) -> WeighedTurn:
    option, leave = estimate.option, part_of(judge.rack, estimate.option.kept).decode()
    values = option.turn.score, round(float(estimate.equity), 1), round(estimate.win_chance, 3)
    match option.choice:
        case MoveChoice(tiles):
            word = words_made(judge.position.board, tiles)[0]
            square = start_name(word.row, word.col, word.across, judge.language)
            return WeighedTurn("move", tiles, *values, word.text, square, leave)
        case SwapChoice(swapped):
            return WeighedTurn("swap", swapped, *values, "", "", leave)
        case _:
            return WeighedTurn("skip", (), *values, "", "", leave)

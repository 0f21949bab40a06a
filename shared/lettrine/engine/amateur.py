"""The lower levels. Each knows only some words, notices only some moves, and plays the best of those.

What is hard for people is hard for them: many tiles at once, several words at once, and a blank.
"""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lettrine.engine.choice import Choice
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.layout import AS_BLANK, TILE_BITS, Records
from lettrine.engine.library import Engine
from lettrine.engine.position import SeatPosition
from lettrine.engine.vocabulary import Vocabulary
from lettrine.rules.tiles import RACK_SIZE

_BLANK_BITS = sum(AS_BLANK << TILE_BITS * nth for nth in range(RACK_SIZE))


class Habits(Struct, frozen=True, kw_only=True):
    vocabulary: Vocabulary
    sight: tuple[float, ...]
    """The chance of noticing a move, by the number of tiles laid, from one."""
    crossing: float
    """Multiplies that chance for each cross-word."""
    blank: float
    """Multiplies it for each blank, which gives many more moves than a person looks at."""
    length: float
    """The points that laying one more tile is felt to be worth."""
    foresight: float
    """How much of the leave's worth counts. With none, a swap is only a last resort."""
    least_points: int = 0
    """A move of fewer points is played only if there is no other."""
    blank_points: int = 0
    """What a move must score on top of that for each blank, and beyond a move without one."""


BEGINNER = Habits(
    vocabulary="common",
    sight=(0.04, 0.05, 0.06, 0.03, 0.006, 0.001, 0.0002),
    crossing=0.15,
    blank=0.1,
    length=2,
    foresight=0,
    least_points=5,
    blank_points=8,
)
CASUAL = Habits(
    vocabulary="common",
    sight=(0.6, 0.5, 0.45, 0.35, 0.2, 0.08, 0.04),
    crossing=0.55,
    blank=0.2,
    length=1,
    foresight=0,
    least_points=5,
    blank_points=8,
)
CLUB = Habits(
    vocabulary="studied",
    sight=(1, 0.95, 0.9, 0.8, 0.7, 0.6, 0.6),
    crossing=0.9,
    blank=0.6,
    length=0,
    foresight=0.6,
)


def choose_as(habits: Habits, engine: Engine, position: SeatPosition, random: np.random.Generator) -> Choice:
    judge = Judge(engine, position, habits.vocabulary)
    moves, worth = judge.own_moves(), judge.own_worth()
    # Once the bag is empty, a blank is better laid than kept.
    blank_points = habits.blank_points if position.bag else 0
    decent = moves["score"] >= habits.least_points + blank_points * _blanks_in(moves)
    moves = moves[decent] if decent.any() else moves
    laid = len(judge.rack) - np.bitwise_count(moves["kept"])
    chance = np.array(habits.sight)[laid - 1] * habits.crossing ** moves["crossings"]
    chance *= habits.blank ** _blanks_in(moves)
    # How long each move takes to notice. Whoever has seen nothing in the usual time looks on.
    delays = random.standard_exponential(len(moves)) / -np.log1p(-0.999 * chance)
    merits = moves["score"] + habits.length * laid + habits.foresight * worth[moves["kept"]]
    merits -= blank_points * _blanks_in(moves)
    noticed = delays < 1
    best = next(judge.ranked(moves[noticed], merits[noticed]), None)
    instead = judge.without_move(worth)
    if best is None:
        return next(judge.ranked(moves, -delays), instead).choice
    if habits.foresight and position.swappable and judge.may_wait:
        return instead.choice if habits.foresight * instead.equity > best.equity else best.choice
    return best.choice


def _blanks_in(moves: Records) -> NDArray[np.int64]:
    blanks: NDArray[np.int64] = np.bitwise_count(moves["tiles"] & _BLANK_BITS).astype(np.int64)
    return blanks

"""The lower levels. Each knows only some words, notices only some moves, and plays the best of those.

What is hard for people is hard for them: many tiles at once, several words at once, and a blank.
"""

import numpy as np
from msgspec import Struct

from lettrine.engine.choice import Choice
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.layout import AS_BLANK, TILE_BITS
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


BEGINNER = Habits(
    vocabulary="common",
    sight=(0.04, 0.05, 0.06, 0.03, 0.006, 0.001, 0.0002),
    crossing=0.15,
    blank=0.1,
    length=2,
    foresight=0,
)
CASUAL = Habits(
    vocabulary="common",
    sight=(0.6, 0.5, 0.45, 0.35, 0.2, 0.08, 0.04),
    crossing=0.55,
    blank=0.2,
    length=1,
    foresight=0,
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
    laid = len(judge.rack) - np.bitwise_count(moves["kept"])
    chance = np.array(habits.sight)[laid - 1] * habits.crossing ** moves["crossings"]
    chance *= habits.blank ** np.bitwise_count(moves["tiles"] & _BLANK_BITS)
    # How long each move takes to notice. Whoever has seen nothing in the usual time looks on.
    delays = random.standard_exponential(len(moves)) / -np.log1p(-0.999 * chance)
    merits = moves["score"] + habits.length * laid + habits.foresight * worth[moves["kept"]]
    noticed = delays < 1
    best = next(judge.ranked(moves[noticed], merits[noticed]), None)
    instead = judge.without_move(worth)
    if best is None:
        return next(judge.ranked(moves, -delays), instead).choice
    if habits.foresight and position.swappable and judge.may_wait:
        return instead.choice if habits.foresight * instead.equity > best.equity else best.choice
    return best.choice

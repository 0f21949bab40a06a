"""The chance of winning, from the scores, the tiles unseen and who is on turn.

It is logistic in the lead. Self-play gives, for each number of tiles that the seat on turn cannot see,
what the turn is worth and how many points multiply the odds by e.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from lettrine.rules.presets import PRESETS, Preset
from lettrine.rules.tiles import Language

CHANCES_FILE = Path(__file__).with_name("data") / "chances.json"


class Odds(Struct, frozen=True):
    """`turn` and `scale` are in points, by the tiles unseen. With none, they are for an ending not proved."""

    turn: tuple[float, ...]
    scale: tuple[float, ...]
    usual_leave: float
    """The mean worth of a leave, which bare scores already allow for."""

    def chances(self, scores: Sequence[float], on_turn: int, unseen: int) -> list[float]:
        """Return each seat's. They add up to 1."""
        unseen = min(unseen, len(self.scale) - 1)
        leads = [score + self.turn[unseen] * (seat == on_turn) for seat, score in enumerate(scores)]
        weights = [math.exp((lead - max(leads)) / self.scale[unseen]) for lead in leads]
        return [weight / sum(weights) for weight in weights]

    def in_points(self, chance: float, unseen: int) -> float:
        """Return the lead that adds this much chance, in an even game."""
        return 4 * chance * self.scale[min(unseen, len(self.scale) - 1)]


def final_chances(scores: Sequence[float]) -> list[float]:
    """Equal scores share the win."""
    return [(score == max(scores)) / scores.count(max(scores)) for score in scores]


@lru_cache(maxsize=8)
def odds_of(language: Language, bonus: int) -> Odds:
    """Return those of the preset whose seven-tile bonus is nearest."""
    fitted = msgspec.json.decode(CHANCES_FILE.read_bytes(), type=dict[Language, dict[Preset, Odds]])
    return fitted[language][min(PRESETS, key=lambda name: abs(PRESETS[name].seven_tile_bonus - bonus))]

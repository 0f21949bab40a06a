"""The learned values of the tiles that a move keeps. `scripts/learn_leaves.py` makes them."""

from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.layout import Record
from lettrine.engine.kernels.worth import LEAVE_MODEL
from lettrine.rules.presets import PRESETS, Preset
from lettrine.rules.tiles import Language

HUNDREDTHS = 100


def leaves_file(language: Language, preset: Preset) -> Path:
    """Return the file of a `LEAVE_MODEL`: its numbers in order, as JSON, in hundredths of a point."""
    return Path(__file__).with_name("data") / f"leaves-{language}-{preset}.json"


@lru_cache(maxsize=16)
def leave_model(language: Language, bonus: int) -> Record:
    """Return the values for a seven-tile bonus: those of the nearest preset, or a blend of both."""
    club = min(1, bonus / PRESETS["club"].seven_tile_bonus)
    terms = (1 - club) * _terms(language, "classic") + club * _terms(language, "club")
    return terms.view(LEAVE_MODEL)[0]


def _terms(language: Language, preset: Preset) -> NDArray[np.float64]:
    return np.array(msgspec.json.decode(leaves_file(language, preset).read_bytes()), np.float64) / HUNDREDTHS

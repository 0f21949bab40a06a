"""The learned values of the tiles that a move keeps. `python -m scripts.learning` makes them."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from lettrine.engine.kernels.layout import Record
from lettrine.engine.kernels.worth import LEAVE_MODEL
from lettrine.rules.presets import PRESETS, Preset
from lettrine.rules.tiles import Language

HUNDREDTHS = 100
"""Kept for programs that import it."""


def leaves_file(language: Language, preset: Preset) -> Path:
    """Return the file of a `LEAVE_MODEL`: an array for each field, in NumPy's compressed format."""
    return Path(__file__).with_name("data") / f"leaves-{language}-{preset}.npz"


@lru_cache(maxsize=8)
def leave_model(language: Language, bonus: int) -> Record:
    """Return the values for a seven-tile bonus: those of the nearest preset, or a blend of both."""
    share = min(1, bonus / PRESETS["club"].seven_tile_bonus)
    model = np.zeros(1, LEAVE_MODEL)
    with np.load(leaves_file(language, "classic")) as classic, np.load(leaves_file(language, "club")) as club:
        for field in club:
            model[field] = np.float32(1 - share) * classic[field] + np.float32(share) * club[field]
    return model[0]

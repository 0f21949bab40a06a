"""`python -m scripts.learning [en|fr] [classic|club]`: write the files of leaves and of chances."""

import argparse
import json
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import msgspec
import numpy as np

from lettrine.engine.chances import CHANCES_FILE
from lettrine.engine.leaves import leaves_file
from lettrine.engine.library import Engines
from lettrine.lexicons.builtin import shipped
from lettrine.rules.presets import PRESETS, Preset
from lettrine.rules.tiles import Language
from scripts.learning.chances import fit_chances
from scripts.learning.self_play import SelfPlay
from scripts.learning.stages import learn_stages
from scripts.learning.table import learn_table

GAMES_FOR_CHANCES = 40_000

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("language", nargs="?", choices=get_args(Language))
parser.add_argument("preset", nargs="?", choices=get_args(Preset))
only = parser.parse_args()

with TemporaryDirectory() as folder:
    for seed, (language, preset) in enumerate(product(get_args(Language), get_args(Preset))):
        if only.language in (None, language) and only.preset in (None, preset):
            engine = Engines(Path(folder)).of(shipped()[language].sha256, language)
            play = SelfPlay(engine, PRESETS[preset], seed)
            learn_table(play)
            learn_stages(play)
            fields = {name: play.model[name] for name in play.model.dtype.names}
            np.savez_compressed(leaves_file(language, preset), **fields)
            fitted = json.loads(CHANCES_FILE.read_bytes())
            fitted[language][preset] = fit_chances(play.games(GAMES_FOR_CHANCES))
            CHANCES_FILE.write_bytes(msgspec.json.encode(fitted) + b"\n")
            print(f"{language}, {preset}: done", flush=True)

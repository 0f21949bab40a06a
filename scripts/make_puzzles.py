"""`python -m scripts.make_puzzles`: find the first puzzles again, after a list or the leaves change."""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import msgspec

from lettrine.engine.first_puzzles import puzzles_file
from lettrine.engine.library import Engines
from lettrine.engine.puzzles import self_played
from lettrine.lexicons.builtin import shipped
from lettrine.rules.tiles import Language

PUZZLES = 1000

with TemporaryDirectory() as folder:
    for language in get_args(Language):
        puzzles = self_played(Engines(Path(folder)).of(shipped()[language].sha256, language), 1, PUZZLES)
        puzzles_file(language).write_bytes(gzip.compress(msgspec.json.encode(puzzles), mtime=0))
        print(f"{language}: {len(puzzles)} puzzles, {sum(each.common for each in puzzles)} of common words")

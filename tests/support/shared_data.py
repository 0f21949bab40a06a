"""Reference data that lives beside the repository, in `../shared/data`, and is never copied into it."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "data"


def path(name):
    """Return the path of a file or folder of the data, or skip the calling test if it is absent."""
    found = FOLDER / name
    if not found.exists():
        pytest.skip(f"needs ../shared/data/{name} beside the repository", allow_module_level=True)
    return found


def enable_words():
    """Return the ENABLE word list, in upper case."""
    return path("enable.txt").read_text(encoding="utf-8").split()


def positions():
    """Return English positions with their `plays`, `score_sum` and `top_score`, on ENABLE with a 50 bonus."""
    return [json.loads(line) for line in path("positions.jsonl").read_text(encoding="utf-8").splitlines()]


def endgames():
    """Return solved English endgames with their `spread` and `best` first turns, on the same list."""
    return [json.loads(line) for line in path("endgames.jsonl").read_text(encoding="utf-8").splitlines()]

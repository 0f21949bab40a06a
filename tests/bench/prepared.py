"""Seeded games of real words, worked out beforehand so that the players cost little."""

import json
from dataclasses import dataclass
from functools import cache

import msgspec

from lettrine.rules.bag import chosen_seed
from lettrine.rules.events import Moved, Skipped, Swapped
from tests.support.table import Table
from tests.support.words import generator

DISTINCT_GAMES = 20


@dataclass(frozen=True)
class Prepared:
    """`turns` are (seat, JSON), and the last one ends the game."""

    lexicon: str
    seed: str
    turns: list[tuple[int, str]]


@cache
def prepared_games():
    return [_prepare(("en", "fr")[number % 2], f"bench {number}") for number in range(DISTINCT_GAMES)]


def _prepare(language, seed):
    table = Table(language, "club", seed=chosen_seed(seed), seeded=True)
    table.start()
    table.play_out(generator(language, 8))
    taken = [event for event in table.events if isinstance(event, Moved | Swapped | Skipped)]
    return Prepared(language, seed, [(event.seat, _as_sent(event, n)) for n, event in enumerate(taken)])


def _as_sent(event, number):
    kind = {Moved: "move", Swapped: "swap", Skipped: "skip"}[type(event)]
    tiles = {} if isinstance(event, Skipped) else {"tiles": msgspec.to_builtins(event.tiles)}
    return json.dumps({"type": kind, "id": f"turn-{number}", "turn": number, **tiles})

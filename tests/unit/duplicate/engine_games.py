"""Whole games of duplicate, with the tops found by the engine."""

from functools import cache

from lettrine.engine.kernels.compiling import cache_folder
from lettrine.engine.library import Engine
from lettrine.engine.tops import best_duplicate_moves
from lettrine.lexicons.wordlist import WordList
from lettrine.rules import bag
from lettrine.rules.duplicate.events import SheetRound
from lettrine.rules.duplicate.position import after_top, opening
from lettrine.rules.duplicate.questions import FindBestMoves
from lettrine.rules.duplicate.racks import with_another_rack, with_rack
from lettrine.rules.duplicate.variants import VARIANTS
from lettrine.rules.tiles import TILE_SETS
from tests.unit.engine.seats import engine


def engine_of(words):
    """Its graph is kept between runs, until a kernel changes."""
    return Engine.of_words(cache_folder() / "graphs", WordList.of(words), "en")


def rounds(seed, language, variant, joker, finder):
    """Yield each round's position and top."""
    key, rules = bag.draw_key(bag.chosen_seed(seed), ()), VARIANTS[variant]
    position = with_rack(opening(TILE_SETS[language], joker), rules, key)
    while position:
        question = FindBestMoves("", language, variant, position.round, position.board, position.rack)
        if best := best_duplicate_moves(finder, question):
            yield position, best[0]
            position = with_rack(after_top(position, best[0].tiles), rules, key)
        else:
            position = with_another_rack(position, rules, key)


@cache
def sheet_game(seed, language="fr", variant="standard", joker=False):
    played = rounds(seed, language, variant, joker, engine(language))
    return tuple(SheetRound(position.rack, top, position.rejected > 0) for position, top in played)

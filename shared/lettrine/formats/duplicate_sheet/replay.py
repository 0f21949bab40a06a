"""Playing a sheet's rounds by the rules. Words are not judged: a club's lexicon may be larger than ours."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations

from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.formats.duplicate_sheet.layouts import WrittenRound
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import Tile, from_rack
from lettrine.rules.duplicate.events import SheetRound
from lettrine.rules.duplicate.position import RoundPosition, after_top, opening, with_given_rack
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.duplicate.variants import VARIANTS, VariantName, check_placement, score_answer
from lettrine.rules.letters import is_spelled, plain
from lettrine.rules.notation import parse_start, tiles_of
from lettrine.rules.placement import words_made
from lettrine.rules.tiles import BLANK, TileSet, holds, without

# A spreadsheet puts = before what it takes for a formula, and its users put ' to stop that.
_RACK = re.compile(r"['=]?(?P<sign>-?)(?:(?P<leave>[A-Z?]*)\+)?(?P<draw>[A-Z?]*)")
_BRACKETED = re.compile(r"[(\[](\w+)[)\]]")


def replay(
    written: Sequence[WrittenRound], tiles: TileSet, variant: VariantName, joker: bool
) -> tuple[SheetRound, ...]:
    """Raise Unreadable at the first rack or top that no game could have had."""
    position, rounds = opening(tiles, joker), []
    for each in written:
        with _blaming(each.rack_line):
            rack, rejected = _rack(each.rack, position)
            _check_size(rack, position, variant)
            _check_tiles(rack, position)
        position = with_given_rack(position, rack)
        with _blaming(each.top_line):
            top = _top(each, position, variant, tiles)
        rounds.append(SheetRound(rack, top, rejected))
        position = after_top(position, top.tiles)
    return tuple(rounds)


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Unreadable(str(error), line) from None


def _rack(text: str, before: RoundPosition) -> tuple[str, bool]:
    """Return the tiles, and whether the leave went back in the bag, which not every sheet marks."""
    if text.startswith("#"):
        raise ValueError(f"a spreadsheet has put {text} in place of the rack: format its column as text")
    if not (found := _RACK.fullmatch(plain(text))):
        raise ValueError(f"{text!r} is not a rack: write its letters, with {BLANK} for a blank")
    leave = found["leave"] or ""
    rack = leave + found["draw"]
    rejected = bool(found["sign"]) or not holds(rack, before.rack)
    if rejected and not found["sign"] and leave.strip(BLANK):
        raise ValueError(f"the rack {text} keeps {leave}, but the last top left {before.rack}")
    return rack, rejected


def _check_size(rack: str, before: RoundPosition, variant: VariantName) -> None:
    size, left = VARIANTS[variant].rack_size, len(before.bag + before.rack)
    if min(size, left) <= len(rack) <= size:
        return
    cause = f"the rack {rack} has {len(rack)} tiles, and should have {min(size, left)} in {variant}"
    if fitting := [name for name, other in VARIANTS.items() if other.rack_size == len(rack) != size]:
        cause += f": racks of {len(rack)} are for {' or '.join(fitting)}"
    raise ValueError(cause)


def _check_tiles(rack: str, before: RoundPosition) -> None:
    if before.jokers and rack.count(BLANK) != 1:
        raise ValueError(f"the rack {rack} should have one blank, as this is a joker game")
    pool = before.bag + before.rack
    if lacking := without(rack, pool):
        tile = lacking[0]
        raise ValueError(
            f"the rack {rack} has {rack.count(tile)} of {'the blank' if tile == BLANK else tile}, "
            f"and the tiles that are left have {pool.count(tile)}"
        )


def _top(written: WrittenRound, position: RoundPosition, name: VariantName, tiles: TileSet) -> ScoredMove:
    word, variant = _spelling(written.word), VARIANTS[name]
    move, scores = f"{written.word} at {written.square}", {}
    laid = tiles_of(position.board, written.square, word, "fr")
    try:
        _check_whole(word, written.square, position, laid)
        for reading in _readings(word, laid, position.rack):
            words = check_placement(variant, position.board, position.rack, reading)
            scores[reading] = score_answer(variant, words, tiles.values).total
    except Refused as refusal:
        raise ValueError(f"{move} cannot be played. {refusal.detail}") from None
    if not scores:
        lacking = without(from_rack(laid), position.rack)
        raise ValueError(f"{move} needs {lacking}, which the rack {position.rack} lacks")
    fitting = [reading for reading, score in scores.items() if score == written.score]
    if not fitting:
        worth = " or ".join(map(str, sorted(set(scores.values()))))
        raise ValueError(f"{move} scores {worth}, not {written.score}")
    if len(fitting) > 1:
        raise ValueError(f"it is not clear which letter of {move} is a blank: put it in brackets")
    return ScoredMove(fitting[0], written.score)


def _spelling(text: str) -> str:
    """Return a word without accents, and with its blanks in lower case."""
    marked = _BRACKETED.sub(lambda found: found[1].lower(), text)
    word = "".join([plain(letter).lower() if letter.islower() else plain(letter) for letter in marked])
    if not is_spelled(word.upper()):
        raise ValueError(f"{text!r} is not a word: write its letters, with a blank in brackets")
    return word


def _check_whole(word: str, square: str, position: RoundPosition, laid: Sequence[Tile]) -> None:
    """Tiles next to the word would make it another than the sheet names."""
    across = parse_start(square, "fr")[2]
    made = words_made(position.board, laid)
    along = next((each for each in made if each.across == across), made[0])
    if len(along.text) != len(word):
        raise ValueError(f"{word} at {square} is only a part of {along.text}: write the whole word")


def _readings(word: str, laid: tuple[Tile, ...], rack: str) -> list[tuple[Tile, ...]]:
    """Return the ways to take a word's new tiles from the rack.

    A word that is all in one case may not show its blanks. They then stand for the letters that the
    rack lacks.
    """
    if holds(rack, from_rack(laid)):
        return [laid]
    lacking = len(without("".join([tile.letter for tile in laid]), rack))
    if lacking > rack.count(BLANK) or not (word.isupper() or word.islower() or word.istitle()):
        return []
    readings = [
        tuple([replace(tile, blank=tile in blanks) for tile in laid])
        for blanks in combinations(laid, lacking)
    ]
    return [reading for reading in readings if holds(rack, from_rack(reading))]

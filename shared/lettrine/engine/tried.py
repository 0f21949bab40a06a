"""A turn that somebody played or asks about, as the engine weighs it. Its words need not be in the list."""

import numpy as np

from lettrine.engine.choice import Choice, MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.generator import found_for
from lettrine.engine.judge import Judge, Option
from lettrine.engine.kernels.worth import Worth
from lettrine.errors import Refused
from lettrine.rules.board import from_rack
from lettrine.rules.placement import words_made
from lettrine.rules.score import score_move


def option_for(judge: Judge, choice: Choice, worth: Worth) -> Option:
    """Raise `ValueError`, with the cause, if the turn does not fit the board, the rack or the bag."""
    position = judge.position
    match choice:
        case SkipChoice():
            return judge.skip(worth)
        case SwapChoice():
            if not 0 < len(choice.tiles) <= position.bag:
                raise ValueError(
                    f"a swap needs at least one tile, and as many in the bag, which has {position.bag}"
                )
            return judge.swap(_kept(judge.rack, choice.tiles), worth)
        case MoveChoice():
            try:
                words = words_made(position.board, choice.tiles)
            except Refused as refused:
                raise ValueError(refused.detail) from None
            kept = _kept(judge.rack, from_rack(choice.tiles))
            bonus = position.rules.seven_tile_bonus
            score = score_move(words, position.tiles.values, position.premiums, bonus).total
            move = found_for(words[0], score, kept)
            return Option(MoveChoice(tuple(sorted(choice.tiles))), move, kept, score + float(worth[kept]))


def may_be_suggested(judge: Judge, option: Option) -> bool:
    """Tell whether the rules allow a turn, and the judge would offer it."""
    if option.move is None:
        return len(judge.rack) - option.kept.bit_count() <= judge.position.swappable
    moves = judge.generator.moves(judge.board, judge.rack)
    legal = np.any((moves["tiles"] == option.move.tiles) & (moves["start"] == option.move.start))
    return bool(legal) and judge.offered(option.move, option.equity) is not None


def slots_of(rack: bytes, tiles: str) -> int:
    """Return the part of a rack that holds these tiles. Of equal ones, it takes the first."""
    slots = 0
    for tile in tiles:
        free = [slot for slot, held in enumerate(rack) if held == ord(tile) and not slots >> slot & 1]
        if not free:
            raise ValueError(f"the rack {rack.decode()} does not hold {tiles}")
        slots |= 1 << free[0]
    return slots


def _kept(rack: bytes, used: str) -> int:
    return (1 << len(rack)) - 1 ^ slots_of(rack, used)

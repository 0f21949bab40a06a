"""Dealing a room's rounds again: each draw, each rejection, and the best moves."""

from collections.abc import Callable, Container, Iterator
from itertools import zip_longest

from msgspec.structs import replace

from lettrine.audit.mismatch import Mismatch, difference
from lettrine.audit.room_moves import check_rack, checked_move, placed
from lettrine.rules.duplicate import dealing
from lettrine.rules.duplicate.events import RoundOpened
from lettrine.rules.duplicate.position import RoundPosition, with_given_rack
from lettrine.rules.duplicate.questions import FindBestMoves, drawn_rack
from lettrine.rules.duplicate.room import Room
from lettrine.rules.duplicate.tops import BEST_KEPT, ScoredMove, best_among
from lettrine.rules.notation import start_name

Finder = Callable[[FindBestMoves], tuple[ScoredMove, ...]]
"""The move generator, which the audit cannot import."""


class Dealer:
    """`seed` is the seed, or the reason why there is none. `words` and `finder` are None if missing."""

    def __init__(self, seed: bytes | Mismatch, words: Container[str] | None, finder: Finder | None) -> None:
        self._seed = seed
        self._words = words
        self._finder = finder

    def check_opened(self, room: Room, recorded: RoundOpened) -> None:
        position = self._position(room, recorded)
        dealt = RoundOpened(position.round, position.rack, position.rejected, position.drawn, recorded.best)
        if dealt != recorded:
            raise Mismatch("draws", *difference(dealt, recorded)[1:])
        self._check_each_move(room, position, recorded.best)

        question = dealing.moves_question(room, position)
        opened = dealing.round_opened(room, position, self._best(question, recorded.best))
        for place, pair in enumerate(zip_longest(opened.best if opened else (), recorded.best), 1):
            if pair[0] != pair[1]:
                what = "the top" if place == 1 else f"best move {place}"
                expected, found = (_named(room, position, move) for move in pair)
                raise Mismatch("tops", f"as {what}, {expected}", found)

    def check_no_move(self, room: Room) -> None:
        if isinstance(self._seed, bytes):
            for position in _balanced_racks(room, self._seed):
                self._check_unplayable(room, position)

    def check_seed(self) -> None:
        if isinstance(self._seed, Mismatch):
            raise self._seed

    def _position(self, room: Room, recorded: RoundOpened) -> RoundPosition:
        if room.setup.sheet:
            return dealing.sheet_position(room)
        if isinstance(self._seed, Mismatch):
            # A log with no good seed fails at its end in any case. This lets an earlier fault be named.
            check_rack(room.variant, room.position, recorded.rack)
            given = with_given_rack(room.position, recorded.rack)
            return replace(given, rejected=recorded.rejected, drawn=recorded.drawn)
        for position in _balanced_racks(room, self._seed):
            if position.rejected >= recorded.rejected:
                return position
            self._check_unplayable(room, position)
        raise Mismatch("rejections", "the end of the game, for want of a move", f"round {recorded.round}")

    def _check_unplayable(self, room: Room, position: RoundPosition) -> None:
        if self._finder and (best := self._finder(dealing.moves_question(room, position))):
            expected = f"a round with the rack {position.rack}, which plays {_named(room, position, best[0])}"
            raise Mismatch("rejections", expected, "that rack rejected")

    def _check_each_move(self, room: Room, position: RoundPosition, best: tuple[ScoredMove, ...]) -> None:
        if not 0 < len(best) <= BEST_KEPT:
            raise Mismatch("tops", f"1 to {BEST_KEPT} best moves", str(len(best)))
        for place, move in enumerate(best):
            made = checked_move(room.variant, room.setup.tiles.values, position, move)
            if self._words is None or (room.setup.sheet and place == 0):
                continue
            if invalid := [word.text.upper() for word in made if word.text.upper() not in self._words]:
                raise Mismatch("words", f"words of the lexicon {room.setup.lexicon}", ", ".join(invalid))

    def _best(self, question: FindBestMoves, recorded: tuple[ScoredMove, ...]) -> tuple[ScoredMove, ...]:
        if self._finder:
            return self._finder(question)
        # The recorded moves can still be held against each other.
        allowed = {move for move in recorded if question.at_most is None or move.score <= question.at_most}
        return best_among(allowed, question.round)


def _balanced_racks(room: Room, seed: bytes) -> Iterator[RoundPosition]:
    """Yield the round with each balanced rack in turn, as if none had a move, until the game would end."""
    position = None
    while position := drawn_rack(dealing.rack_question(room, position), seed):
        yield position


def _named(room: Room, position: RoundPosition, move: ScoredMove | None) -> str:
    if move is None:
        return "no move"
    word = placed(room.variant, position, move.tiles)[0]
    return (
        f"{word.text} at {start_name(word.row, word.col, word.across, room.setup.language)} for {move.score}"
    )

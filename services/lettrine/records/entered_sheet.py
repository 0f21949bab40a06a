"""From a game as it was typed in to its score sheet. Words are not looked up, since a bluff may stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from lettrine.audit.mismatch import Mismatch
from lettrine.audit.supply import Supply, check_held
from lettrine.errors import About, Refused
from lettrine.formats.gcg.actions import Action
from lettrine.formats.gcg.header import Header
from lettrine.formats.gcg.read import sheet_of_scorer
from lettrine.formats.gcg.remarks import Setup
from lettrine.formats.gcg.scorer import Scorer
from lettrine.formats.sheet import Player
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.entered_games import (
    EnteredBonus,
    EnteredMove,
    EnteredSkip,
    EnteredSwap,
    EnteredTurn,
    EnteredWithdrawal,
    SavedGame,
    ScoredGame,
)
from lettrine.rules.board import EMPTY, PREMIUMS, Board, from_rack
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made
from lettrine.rules.presets import Rules, rules_of
from lettrine.rules.score import rack_value, score_move
from lettrine.rules.tiles import BLANK, RACK_SIZE, TILE_SETS, full_bag, without


def scored(game: SavedGame, lexicon: LexiconInfo) -> ScoredGame:
    """Raise Refused for what could not have been played, with the turn's place as `about["turn"]`."""
    seats, rules = len(game.players), rules_of(game.rules)
    if {len(game.racks), len(game.penalties)} - {0, seats}:
        raise Refused("invalid_request", "Give `racks` and `penalties` for every player, or for none.")
    header = Header(
        players=tuple(Player(name, nickname=str(seat)) for seat, name in enumerate(game.players)),
        language=lexicon.language,
        lexicon=lexicon.name,
        id=None,
        title=game.title,
        description="",
        ours=True,
        setup=Setup(rules.seven_tile_bonus, sha256=lexicon.sha256, challenge=rules.challenge_rule),
    )
    table, notes = _Table(header, rules), defaultdict[int, list[str]](list)
    for place, turn in enumerate(game.turns):
        try:
            table.take(turn)
        except Refused as fault:
            about = {**(fault.about or {}), "turn": place}
            raise Refused(fault.code, f"Turn {place + 1}: {fault.detail}", about=about) from None
        notes[place + 1].append(turn.note)
    racks = table.last_racks(game.racks or ("",) * seats)
    stated = {(len(game.turns), seat): rack for seat, rack in enumerate(racks) if rack}
    whole = tuple(map(len, racks)) == table.supply.racks
    if table.over and whole:
        table.count(racks, game.penalties)
    sheet = replace(
        sheet_of_scorer(header, table.scorer, stated, notes), players=tuple(map(Player, game.players))
    )
    return ScoredGame(
        **asdict(game), sheet=sheet, bag=table.supply.bag, awaits_racks=table.over and not whole
    )


class _Table:
    """Makes each entered turn an event of a GCG file, which the reader of those files can follow."""

    def __init__(self, header: Header, rules: Rules) -> None:
        self._rules = rules
        self._tiles = TILE_SETS[header.language]
        self._seats = len(header.players)
        self.scorer = Scorer(header)
        self.supply = Supply(len(full_bag(self._tiles)) - self._seats * RACK_SIZE, (RACK_SIZE,) * self._seats)
        self._idle_turns = 0
        self._before_move = self.supply, self._idle_turns

    @property
    def over(self) -> bool:
        return 0 in self.supply.racks or self._idle_turns >= self._rules.idle_rounds * self._seats

    def take(self, turn: EnteredTurn) -> None:
        if isinstance(turn, EnteredWithdrawal | EnteredBonus):
            self._challenge(turn)
            return
        if self.over:
            raise Refused("game_over", "The game has already ended.")
        seat = self.scorer.in_turn_order()[0]
        match turn:
            case EnteredMove():
                self._move(seat, turn)
            case EnteredSwap():
                self._swap(seat, turn)
            case EnteredSkip():
                self._idle(seat, Action("skip", self._known_rack(seat, turn.rack, ""), 0, None))

    def last_racks(self, given: Sequence[str]) -> list[str]:
        """With an empty bag, the one rack that is not whole is all the tiles that are left."""
        racks = [self._known_rack(seat, rack, "") or "" for seat, rack in enumerate(given)]
        unseen = self._unseen("".join(racks))
        partial = [seat for seat, rack in enumerate(racks) if len(rack) < self.supply.racks[seat]]
        if len(partial) == 1 and not self.supply.bag:
            racks[partial[0]] += unseen
        return ["".join(sorted(rack)) for rack in racks]

    def count(self, racks: Sequence[str], penalties: Sequence[int]) -> None:
        """Add the finisher's gain, then each loss, then the time penalties, as in a game played here."""
        for seat in sorted(range(self._seats), key=lambda seat: bool(racks[seat])):
            letters = racks[seat] or "".join(racks)
            value = rack_value(letters, self._tiles.values)
            if racks[seat]:
                self._add(seat, Action("rack_loss", letters, -value, None, letters=letters))
            else:
                self._add(seat, Action("rack_gain", "", value, None, letters=letters))
        for seat, points in enumerate(penalties):
            if points:
                self._add(seat, Action("time_penalty", racks[seat], -points, None))

    def _move(self, seat: int, move: EnteredMove) -> None:
        words = words_made(self._board, move.tiles)
        rack = self._known_rack(seat, move.rack, from_rack(move.tiles))
        score = score_move(words, self._tiles.values, PREMIUMS, self._rules.seven_tile_bonus).total
        square = start_name(words[0].row, words[0].col, words[0].across)
        self._add(seat, Action("move", rack, score, None, square, words[0].text))
        self._before_move = self.supply, self._idle_turns
        self.supply, self._idle_turns = self.supply.after_move(seat, len(move.tiles)), 0

    def _swap(self, seat: int, swap: EnteredSwap) -> None:
        count = len(swap.tiles) or swap.count
        if not count or swap.count not in (0, count):
            raise Refused("invalid_request", "Give the tiles that were swapped, or else how many they were.")
        needed = max(self._rules.swap_min_bag, count)
        if self.supply.bag < needed:
            detail = f"This swap needs {needed} in the bag, which holds {self.supply.bag}."
            raise Refused("bag_too_small", detail)
        rack = self._known_rack(seat, swap.rack, swap.tiles)
        self._idle(seat, Action("swap", rack, 0, None, letters=swap.tiles, swapped=count))

    def _idle(self, seat: int, action: Action) -> None:
        self._add(seat, action)
        self._idle_turns += 1

    def _challenge(self, outcome: EnteredWithdrawal | EnteredBonus) -> None:
        if not self.scorer.entries or (move := self.scorer.entries[-1]).kind != "move":
            raise Refused("nothing_to_challenge", "The outcome of a challenge must come just after a move.")
        if isinstance(outcome, EnteredBonus):
            self._add(move.seat, Action("challenge_bonus", None, outcome.points, None))
        else:
            self.supply, self._idle_turns = self._before_move
            self._idle(move.seat, Action("withdrawal", move.rack, -move.score, None))

    def _known_rack(self, seat: int, shown: str, used: str) -> str | None:
        size = self.supply.racks[seat]
        try:
            known = check_held(shown, used, size)
        except Mismatch:
            held = shown + without(used, shown)
            raise Refused("tiles_not_on_rack", f"A rack of {size} tiles cannot hold {held}.") from None
        self._unseen(known)
        return "".join(sorted(known)) or None

    def _unseen(self, held: str) -> str:
        """Return the tiles that are neither on the board nor `held`. Refuse more than the set has."""
        laid = [BLANK if square.islower() else square for square in "".join(self._board) if square != EMPTY]
        seen = "".join(laid) + held
        for tile, count in sorted(Counter(seen).items()):
            if count > (most := self._tiles.counts[tile]):
                about: About = {"cause": "too_many", "tile": tile, "count": count, "most": most}
                detail = f"The board and the racks hold {count} of {tile}, and the set has {most}."
                raise Refused("impossible_position", detail, about=about)
        return without(full_bag(self._tiles), seen)

    @property
    def _board(self) -> Board:
        return (self.scorer.entries[-1].after if self.scorer.entries else self.scorer.opening).board

    def _add(self, seat: int, action: Action) -> None:
        self.scorer.add(len(self.scorer.entries) + 1, str(seat), action)

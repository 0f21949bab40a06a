"""What `lettrine replay` shows of a game of duplicate, from a room's log or from a sheet."""

import json

from msgspec import Struct, to_builtins

from lettrine.audit.mismatch import Mismatch
from lettrine.audit.room_moves import check_rack, placed
from lettrine.audit.room_setup import checked_room_setup
from lettrine.cli.duplicate_sheet import DuplicateSheet
from lettrine.formats.log_file import RoomLogFile
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import EMPTY_BOARD, Board, Tile
from lettrine.rules.duplicate import events
from lettrine.rules.duplicate.evolve import begin, evolve
from lettrine.rules.duplicate.position import RoundPosition, after_top, opening, with_given_rack
from lettrine.rules.duplicate.room import Room
from lettrine.rules.duplicate.standings import Placing
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.duplicate.variants import VariantName
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made
from lettrine.rules.tiles import TILE_SETS, Language


class Top(Struct, frozen=True):
    tiles: tuple[Tile, ...]
    word: str
    square: str
    score: int


class ReplayedRound(Struct, frozen=True):
    """`board` has the top on it. `top_total` and `placings` count this round."""

    rack: str
    rejected: int
    top: Top
    board: Board
    top_total: int
    placings: tuple[Placing, ...] = ()


class Duplicate(Struct, frozen=True, kw_only=True):
    """`notation` is the language of the squares. A sheet has no id, lexicon, players or reason."""

    language: Language
    notation: Language
    variant: VariantName
    joker: bool
    rounds: tuple[ReplayedRound, ...]
    room: str | None = None
    lexicon: str | None = None
    names: dict[str, str] = {}
    reason: events.RoomEndReason | None = None

    @property
    def turns(self) -> int:
        return len(self.rounds)

    def after(self, turn: int) -> tuple[Board, int, tuple[Placing, ...]]:
        """Return the board, the sum of the tops and the standings after so many rounds."""
        if not turn:
            return EMPTY_BOARD, 0, ()
        last = self.rounds[turn - 1]
        return last.board, last.top_total, last.placings


def of_sheet(sheet: DuplicateSheet) -> Duplicate:
    position, total, rounds = opening(TILE_SETS[sheet.language], sheet.joker), 0, []
    for given in sheet.rounds:
        top, total = _top(position, given.top, "fr"), total + given.top.score
        position = after_top(with_given_rack(position, given.rack), top.tiles)
        rounds.append(ReplayedRound(given.rack, int(given.rejected), top, position.board, total))
    return Duplicate(
        language=sheet.language, notation="fr", variant=sheet.variant, joker=sheet.joker, rounds=tuple(rounds)
    )


def of_room_log(log: RoomLogFile) -> Duplicate:
    room = _followed(log)
    setup = room.setup
    rounds = [
        ReplayedRound(
            each.position.rack,
            each.position.rejected,
            _top(each.position, each.best[0], setup.language),
            after_top(each.position, each.best[0].tiles).board,
            each.top_total,
            tuple(each.placings.values()),
        )
        for each in room.rounds
    ]
    return Duplicate(
        language=setup.language,
        notation=setup.language,
        variant=setup.variant,
        joker=setup.joker,
        rounds=tuple(rounds),
        room=setup.room,
        lexicon=setup.lexicon,
        names=log.names,
        reason=room.ending.reason if room.ending else None,
    )


def duplicate_json(game: Duplicate, turn: int) -> str:
    """Return ASCII only, so that no name can drive a terminal."""
    board, top_total, placings = game.after(turn)
    shown = {
        "board": board,
        "top_total": top_total,
        "turn": turn,
        "turns": game.turns,
        "room": game.room,
        "reason": game.reason if turn == game.turns else None,
        "language": game.language,
        "lexicon": game.lexicon,
        "variant": game.variant,
        "joker": game.joker,
        "rounds": [
            {"round": number, "rack": each.rack, "rejected": each.rejected, "top": to_builtins(each.top)}
            for number, each in enumerate(game.rounds[:turn], 1)
        ],
        "players": [
            {
                "rank": each.rank,
                "id": each.player,
                "name": game.names.get(each.player, each.player),
                "total": each.total,
                "negative": each.negative,
                "percent": round(each.percent, 2),
            }
            for each in placings
        ],
    }
    return json.dumps(shown) + "\n"


def _followed(log: RoomLogFile) -> Room:
    """Apply the events as recorded, having checked only what `evolve` takes for granted."""
    version, (first, *others) = 1, log.lines
    try:
        room = begin(checked_room_setup(first.event, first.link.at), first.link.at)
        for line in others:
            version += 1
            _check_can_follow(room, line.event)
            room = evolve(room, line.event, line.link.at)
    except Mismatch as error:
        raise Unreadable(f"event {version}: expected {error.expected}, found {error.found}") from None
    except OverflowError:
        raise Unreadable(f"event {version}: a score is too large") from None
    return room


def _check_can_follow(room: Room, event: events.RoomEvent) -> None:
    match event:
        case events.RoomCreated():
            raise Mismatch("turn_order", "one room_created", "a second")
        case events.RoundOpened():
            if not event.best:
                raise Mismatch("tops", "a top", "none")
            check_rack(room.variant, room.position, event.rack)
            placed(room.variant, with_given_rack(room.position, event.rack), event.best[0].tiles)
        case events.RoundClosed() if not room.best:
            raise Mismatch("turn_order", "round_opened", "round_closed")


def _top(position: RoundPosition, move: ScoredMove, notation: Language) -> Top:
    word = words_made(position.board, move.tiles)[0]
    return Top(move.tiles, word.text, start_name(word.row, word.col, word.across, notation), move.score)

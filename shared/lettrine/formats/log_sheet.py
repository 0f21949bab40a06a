"""From a log to its score sheet. It is folded as recorded: telling whether it is true is audit's work."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.formats.log_file import LogFile
from lettrine.formats.sheet import Entry, Play, Player, Position, Sheet
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import SIZE, Board
from lettrine.rules.events import (
    ClockCredited,
    Event,
    Forfeited,
    GameAborted,
    GameCreated,
    GameEnded,
    GameStarted,
    Moved,
    PlayerJoined,
    Resigned,
    Skipped,
    Swapped,
)
from lettrine.rules.evolve import begin, evolve
from lettrine.rules.game import Game
from lettrine.rules.letters import is_spelled
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made
from lettrine.rules.tiles import BLANK, RACK_SIZE, Language

_MOST_TILES = 1000


class _Impossible(Exception):
    """An event cannot follow those before it."""


def sheet_of_log(log: LogFile) -> Sheet:
    """Return the sheet of a game in any state. Raise Unreadable if its events make no game."""
    setup = log.lines[0].event if log.lines else None
    if not isinstance(setup, GameCreated):
        raise Unreadable("a log starts with the creation of its game", 1)
    _check_setup(setup)
    game = opening = begin(setup)
    entries: list[Entry] = []
    for number, line in enumerate(log.lines[1:], 2):
        try:
            _check_event(game, line.event)
            play = _play(game.board, line.event, setup.language) if isinstance(line.event, Moved) else None
            before, game = game, evolve(game, line.event)
            _check_tiles(*[seat.rack for seat in game.seats])
        except (_Impossible, Refused) as error:
            raise Unreadable(f"this event cannot be replayed. {error}", number) from None
        entries += _entries(before, line.event, game, number, play)
        if isinstance(line.event, PlayerJoined | GameStarted):
            opening = game
    return Sheet(
        source="log",
        id=setup.game,
        language=setup.language,
        tiles=setup.tiles,
        premiums=setup.board,
        seven_tile_bonus=setup.rules.seven_tile_bonus,
        lexicon=setup.lexicon,
        lexicon_sha256=setup.lexicon_sha256,
        players=tuple(Player(log.names.get(seat.player, seat.player), seat.player) for seat in game.seats),
        opening=_position(opening),
        entries=tuple(entries),
        status=game.status,
        result=game.result,
    )


def _entries(before: Game, event: Event, after: Game, line: int, play: Play | None) -> Iterator[Entry]:
    if isinstance(event, GameEnded):
        yield from _last_racks(before, event, line)
        yield from _overtime(after, event, line)
    elif isinstance(event, Moved | Swapped | Skipped | Resigned | Forfeited):
        entry = partial(
            Entry,
            seat=event.seat,
            line=line,
            turn=after.turn,
            rack=before.seats[event.seat].rack,
            total=after.seats[event.seat].score,
            after=_position(after),
        )
        match event:
            case Moved():
                yield entry(kind="move", score=event.score, play=play)
            case Swapped():
                yield entry(kind="swap", score=0, letters=event.tiles, swapped=len(event.tiles))
            case Skipped():
                yield entry(kind="skip", score=0)
            case Resigned():
                yield entry(kind="resignation", score=0)
            case Forfeited():
                yield entry(kind="timeout" if event.reason == "time" else "abandonment", score=0)


def _last_racks(game: Game, event: GameEnded, line: int) -> Iterator[Entry]:
    """Yield the finisher's gain, then each loss. A blank alone is a loss of nothing."""
    position = replace(_position(game), to_move=None)
    racks, scores = [seat.rack for seat in game.seats], list(position.scores)
    totals = _before_overtime(event)
    counted = game.remaining if event.result.reason in ("out", "stalemate") else []
    for seat in sorted(range(len(racks)), key=lambda seat: bool(racks[seat])):
        if seat in counted or totals[seat] != scores[seat]:
            scores[seat] = totals[seat]
            yield Entry(
                kind="rack_loss" if racks[seat] else "rack_gain",
                seat=seat,
                line=line,
                turn=game.turn,
                rack=racks[seat],
                score=event.adjustments[seat],
                total=scores[seat],
                letters=racks[seat] or "".join(racks),
                after=replace(position, scores=tuple(scores)),
            )


def _overtime(game: Game, event: GameEnded, line: int) -> Iterator[Entry]:
    scores = _before_overtime(event)
    for seat, lost in enumerate(event.penalties):
        if lost:
            scores[seat] -= lost
            yield Entry(
                kind="time_penalty",
                seat=seat,
                line=line,
                turn=game.turn,
                rack=game.seats[seat].rack,
                score=-lost,
                total=scores[seat],
                after=replace(_position(game), scores=tuple(scores), to_move=None),
            )


def _before_overtime(event: GameEnded) -> list[int]:
    return [score + lost for score, lost in zip_longest(event.scores, event.penalties, fillvalue=0)]


def _position(game: Game) -> Position:
    racks, scores = tuple([seat.rack for seat in game.seats]), tuple([seat.score for seat in game.seats])
    return Position(game.board, racks, scores, game.to_move, len(game.bag))


def _play(board: Board, event: Moved, language: Language) -> Play:
    main = words_made(board, event.tiles)[0]
    start = start_name(main.row, main.col, main.across, language)
    return Play(main.row, main.col, main.across, start, main.text, event.tiles, event.words)


def _check_setup(setup: GameCreated) -> None:
    if [len(row) for row in setup.board] != [SIZE] * SIZE:
        raise Unreadable(f"the board is not {SIZE} squares by {SIZE}", 1)
    if len(setup.reserved) not in (0, setup.seats):
        raise Unreadable("the reserved seats are not the game's", 1)
    counts = setup.tiles.counts
    if (
        any(len(tile) != 1 or count < 0 for tile, count in counts.items())
        or sum(counts.values()) > _MOST_TILES
    ):
        raise Unreadable(f"the tiles are not a set of at most {_MOST_TILES:,} single letters", 1)


def _check_event(game: Game, event: Event) -> None:
    """Check what `evolve` and the readers of a sheet take for granted, and no more."""
    seats = range(len(game.seats))
    match event, game.status:
        case GameAborted(), "waiting" | "playing":
            pass
        case ClockCredited(), "playing":
            pass
        case PlayerJoined() as joined, "waiting":
            _require(not game.full and joined.seat in range(game.setup.seats), "There is no such free seat.")
        case GameStarted() as started, "waiting":
            _require(
                len(started.racks) == len(seats) == game.setup.seats, "Each seat needs a player and a rack."
            )
            _require(started.first in seats, "No such seat can start.")
            _check_tiles(*started.racks)
        case Moved() | Swapped() | Skipped() | Resigned() | Forfeited() as turn, "playing":
            _require(turn.seat in game.remaining and len(game.remaining) > 1, "That seat is not in play.")
            if isinstance(turn, Moved):
                _check_tiles(turn.drawn)
            elif isinstance(turn, Swapped):
                _require(bool(turn.tiles), "It swaps no tile.")
                _check_tiles(turn.tiles, turn.drawn)
        case GameEnded() as ended, "playing":
            by_seat = (ended.scores, ended.adjustments, ended.result.ranks, ended.penalties or ended.scores)
            _require(all(len(each) == len(seats) for each in by_seat), "Each seat needs a score and a rank.")
            _require(all(seat in seats for seat in ended.result.winners), "No such seat can win.")
        case _:
            raise _Impossible(f"It has no place in a game that is {game.status}.")


def _check_tiles(*racks: str) -> None:
    for rack in racks:
        # Twice a rack leaves room to show a log whose draws were falsified.
        fits = len(rack) <= 2 * RACK_SIZE and is_spelled(rack.replace(BLANK, "") + "A")
        _require(fits, "It holds tiles that no rack can.")


def _require(holds: bool, cause: str) -> None:
    if not holds:
        raise _Impossible(cause)

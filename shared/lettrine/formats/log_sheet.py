"""From a log to its score sheet. It is folded as recorded: telling whether it is true is audit's work."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.formats.log_file import LogFile
from lettrine.formats.replayable import Impossible, check_event, check_setup, check_tiles
from lettrine.formats.sheet import Entry, Kind, Play, Player, Position, Sheet
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import Board
from lettrine.rules.events import (
    Challenged,
    Event,
    Forfeited,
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
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made
from lettrine.rules.tiles import Language


def sheet_of_log(log: LogFile) -> Sheet:
    """Return the sheet of a game in any state. Raise Unreadable if its events make no game."""
    setup = log.lines[0].event if log.lines else None
    if not isinstance(setup, GameCreated):
        raise Unreadable("a log starts with the creation of its game", 1)
    check_setup(setup)
    game = opening = begin(setup)
    entries: list[Entry] = []
    for number, line in enumerate(log.lines[1:], 2):
        try:
            check_event(game, line.event)
            play = _play_in(game, line.event)
            before, game = game, evolve(game, line.event)
            check_tiles(*[seat.rack for seat in game.seats])
        except (Impossible, Refused) as error:
            raise Unreadable(f"this event cannot be replayed. {error}", number) from None
        turn = entries[-1].turn if entries else 0
        entries += _entries(before, line.event, game, number, turn, play)
        if isinstance(line.event, PlayerJoined | GameStarted):
            opening = game
    return Sheet(
        source="log",
        id=setup.game,
        language=setup.language,
        tiles=setup.tiles,
        premiums=setup.board,
        seven_tile_bonus=setup.rules.seven_tile_bonus,
        challenge=setup.rules.challenge_rule,
        lexicon=setup.lexicon,
        lexicon_sha256=setup.lexicon_sha256,
        house_words=game.house_words,
        players=tuple(Player(log.names.get(seat.player, seat.player), seat.player) for seat in game.seats),
        opening=_position(opening),
        entries=tuple(entries),
        status=game.status,
        result=game.result,
    )


def _entries(
    before: Game, event: Event, after: Game, line: int, turns: int, play: Play | None
) -> Iterator[Entry]:
    """`turns` is how many the sheet has so far."""
    if isinstance(event, GameEnded):
        yield from _last_racks(before, event, line, turns)
        yield from _overtime(after, event, line, turns)
    elif isinstance(event, Challenged):
        yield _challenge(before, event, after, line, play)
    elif isinstance(event, Skipped) and before.awaits_acceptance:
        # To accept a move that went out is no turn on a score sheet.
        return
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


def _challenge(before: Game, event: Challenged, after: Game, line: int, play: Play | None) -> Entry:
    kind: Kind = "withdrawal" if event.withdrawal else "challenge_bonus"
    seat = event.seat if event.penalty else 1 - event.seat
    if event.turn_lost and not before.awaits_acceptance:
        kind, seat = "skip", event.seat
    return Entry(
        kind=kind,
        seat=seat,
        line=line,
        turn=before.turn + (kind == "skip"),
        rack=after.seats[seat].rack,
        score=after.seats[seat].score - before.seats[seat].score,
        total=after.seats[seat].score,
        play=play,
        challenged=event.words,
        after=_position(after),
    )


def _last_racks(game: Game, event: GameEnded, line: int, turn: int) -> Iterator[Entry]:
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
                turn=turn,
                rack=racks[seat],
                score=event.adjustments[seat],
                total=scores[seat],
                letters=racks[seat] or "".join(racks),
                after=replace(position, scores=tuple(scores)),
            )


def _overtime(game: Game, event: GameEnded, line: int, turn: int) -> Iterator[Entry]:
    scores = _before_overtime(event)
    for seat, lost in enumerate(event.penalties):
        if lost:
            scores[seat] -= lost
            yield Entry(
                kind="time_penalty",
                seat=seat,
                line=line,
                turn=turn,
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


def _play_in(game: Game, event: Event) -> Play | None:
    """Return the move that `event` lays or withdraws."""
    if isinstance(event, Challenged) and event.withdrawal and game.open_move:
        return _play(game.open_move.board, game.open_move.move, game.setup.language)
    return _play(game.board, event, game.setup.language) if isinstance(event, Moved) else None


def _play(board: Board, event: Moved, language: Language) -> Play:
    main = words_made(board, event.tiles)[0]
    start = start_name(main.row, main.col, main.across, language)
    return Play(main.row, main.col, main.across, start, main.text, event.tiles, event.words)

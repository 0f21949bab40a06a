"""Applying a room's events. Nothing here refuses: `decide.py` and the audit do that."""

from collections.abc import Sequence

from msgspec.structs import replace

from lettrine.rules.duplicate import events
from lettrine.rules.duplicate.position import after_top, opening, with_given_rack
from lettrine.rules.duplicate.room import ClosedRound, Room, Stage
from lettrine.rules.duplicate.standings import after_round, standings
from lettrine.rules.tiles import BLANK, holds


def begin(created: events.RoomCreated, at: int) -> Room:
    return Room(created, "waiting", opening(created.tiles, created.joker), at)


def evolve(room: Room, event: events.RoomEvent, at: int) -> Room:
    match event:
        case events.StartCalled():
            return _entering(room, "starting", at)
        case events.RoomStarted():
            return replace(
                _entering(room, "between", at),
                nonces=_nonces_of(room.setup, event.players),
                totals={each.player: 0 for each in event.players},
            )
        case events.RoundOpened():
            return _opened(_entering(room, "open", at), event)
        case events.PaperAwaited():
            return _entering(_timed(room, at), "collecting", at)
        case events.AnswersStopped():
            return _entering(_timed(room, at), "closing", at)
        case events.RoundClosed():
            return _closed(_entering(room, "between", at), event)
        case events.RoomPaused():
            return replace(room, paused_at=at, pauses=room.pauses + 1)
        case events.RoomResumed():
            return replace(room, paused_at=None, since=at - room.elapsed_ms(at))
        case events.TimeCredited():
            return replace(room, since=room.since + event.credited_ms)
        case events.RoomEnded():
            return replace(room, stage="over", since=at, paused_at=None, best=(), ending=event)
        case events.RoomCreated():
            raise ValueError("a room is created only once")


def _entering(room: Room, stage: Stage, at: int) -> Room:
    return replace(room, stage=stage, since=at, paused_at=None if room.paused_at is None else at)


def _nonces_of(setup: events.RoomCreated, players: Sequence[events.Entrant]) -> tuple[str, ...]:
    """A chosen seed, or the day's, must give the same game whoever plays it."""
    return () if setup.seeded or setup.day is not None else tuple([each.nonce for each in players])


def _opened(room: Room, event: events.RoundOpened) -> Room:
    leave = room.position.rack
    if event.rejected or not holds(event.rack, leave):
        leave = BLANK if room.position.jokers else ""
    position = replace(with_given_rack(room.position, event.rack), drawn=event.drawn, rejected=event.rejected)
    return replace(room, position=position, leave=leave, best=event.best)


def _timed(room: Room, at: int) -> Room:
    if room.stage != "open":
        return room
    taken, seconds = room.elapsed_ms(at), room.setup.seconds
    return replace(room, taken_ms=min(taken, 1000 * seconds) if seconds else taken)


def _closed(room: Room, event: events.RoundClosed) -> Room:
    top, answer_of = room.best[0], {player: each for each in event.answers for player in each.players}
    totals = after_round(
        room.totals | {each.player: 0 for each in event.late},
        {player: answer.score for player, answer in answer_of.items()},
    )
    top_total = room.top_total + top.score
    closed = ClosedRound(
        position=room.position,
        leave=room.leave,
        best=room.best,
        answers=event.answers,
        answer_of=answer_of,
        solo=event.solo,
        placings={each.player: each for each in standings(totals, top_total)},
        top_total=top_total,
        taken_ms=room.taken_ms,
    )
    position = after_top(room.position, top.tiles)
    return replace(room, position=position, totals=totals, leave="", best=(), rounds=(*room.rounds, closed))

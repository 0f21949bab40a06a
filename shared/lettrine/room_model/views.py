"""Who may see what of a room. Until a round closes, its best moves and its answers go to nobody."""

from msgspec import Raw
from msgspec.structs import replace

from lettrine.eventstore.backlog import Backlog, ServedEvent
from lettrine.eventstore.feed import Notice
from lettrine.eventstore.pacing import PAGE_LINES
from lettrine.messages import room_views as views
from lettrine.room_model.daily import date_of
from lettrine.room_model.entries import Counts, PlayerEntry
from lettrine.room_model.history import RoomHistory
from lettrine.room_model.results import own_result, round_result, sorted_tiles
from lettrine.rules.board import EMPTY_BOARD
from lettrine.rules.duplicate import events
from lettrine.rules.duplicate.room import Room
from lettrine.rules.duplicate.topping import topping_ms
from lettrine.streams.envelopes import encode


def view_of(
    history: RoomHistory,
    viewer: str | None,
    entry: PlayerEntry | None,
    counts: Counts,
    *,
    now: int,
    uncredited: int = 0,
    secret: bool = False,
) -> views.RoomView:
    """`entry` is the viewer's. A `secret` view has nothing from which the game could be learnt."""
    room, setup = replace(history.room, since=history.room.since + uncredited), history.room.setup
    is_over, has_round = room.stage == "over", room.stage in ("open", "collecting", "closing")
    shows_rack = has_round and not secret
    return views.RoomView(
        id=setup.room,
        organiser=setup.organiser,
        lexicon=setup.lexicon,
        language=setup.language,
        variant=setup.variant,
        joker=setup.joker,
        topping=setup.topping,
        checked=setup.checked,
        seconds=setup.seconds,
        pause_seconds=setup.pause_seconds,
        private=setup.private,
        club=setup.club,
        starts_at=setup.starts_at,
        seeded=setup.seeded,
        from_sheet=bool(setup.sheet),
        day=None if setup.day is None else date_of(setup.day),
        secret=secret,
        status=_status(room),
        stage=room.stage,
        reason=room.ending.reason if room.ending else None,
        version=history.version,
        hash=history.hash,
        at=history.at,
        now=now,
        round=_round(room),
        rounds_closed=len(room.rounds),
        board=EMPTY_BOARD if secret else room.position.board,
        rack=sorted_tiles(room.position.rack) if shows_rack else None,
        leave=sorted_tiles(room.leave) if shows_rack else None,
        rejected=room.position.rejected if shows_rack else 0,
        top_score=_score_to_find(room) if shows_rack else None,
        bag=0 if secret else len(room.position.bag),
        deadline=room.closes_at,
        opens_at=room.opens_at,
        paused=room.paused_at is not None,
        elapsed_ms=0 if is_over else room.elapsed_ms(now),
        commitment=setup.commitment,
        seed=room.ending.seed if room.ending and not secret else None,
        players=len(room.totals) if is_over else counts.players,
        answered=counts.answered if has_round else 0,
        top_total=0 if secret else room.top_total,
        topping_ms=_topping_ms(room),
        joined=viewer in room.totals or (entry is not None and not is_over),
        answer=entry.answer_to(room.position.round) if entry and has_round else None,
    )


def seen(history: RoomHistory, viewer: str | None) -> views.SeenRoomEvent:
    """Return the history's last event as `viewer` may see it."""
    room, event, language = history.room, history.event, history.room.setup.language
    number = event.round if isinstance(event, events.RoundClosed) else _round(room)
    clock = room.closes_at, room.opens_at, room.paused_at is not None, room.elapsed_ms(history.at)
    state = (history.version, history.at, history.hash, room.stage, number, *clock)
    match event:
        case events.RoomCreated():
            return views.SeenRoomCreated(*state, event.commitment)
        case events.StartCalled():
            return views.SeenStartCalled(*state)
        case events.RoomStarted():
            return views.SeenRoomStarted(*state, len(event.players))
        case events.RoundOpened():
            rack, leave, bag = sorted_tiles(event.rack), sorted_tiles(room.leave), len(room.position.bag)
            return views.SeenRoundOpened(*state, rack, leave, event.rejected, bag, _score_to_find(room))
        case events.PaperAwaited():
            return views.SeenPaperAwaited(*state)
        case events.AnswersStopped():
            return views.SeenAnswersStopped(*state, event.reason)
        case events.RoundClosed():
            closed = room.rounds[-1]
            result, mine = round_result(closed, language), own_result(closed, viewer, language)
            return views.SeenRoundClosed(*state, result, room.position.board, _topping_ms(room), mine)
        case events.RoomPaused():
            return views.SeenRoomPaused(*state)
        case events.RoomResumed():
            return views.SeenRoomResumed(*state)
        case events.TimeCredited():
            return views.SeenTimeCredited(*state, event.credited_ms)
        case events.RoomEnded():
            return views.SeenRoomEnded(*state, event.reason, event.seed)


def notice_of(history: RoomHistory) -> Notice:
    """Return the history's last event, ready to send to anybody."""
    room, additions = history.room, {}
    if isinstance(history.event, events.RoundClosed):
        for player in room.totals:
            additions[player] = Raw(
                encode({"mine": own_result(room.rounds[-1], player, room.setup.language)})
            )
    prev, public = history.earlier.hash if history.earlier else None, Raw(encode(seen(history, None)))
    return Notice(history.stream, history.version, history.hash, prev, False, public, {}, additions=additions)


def backlog_of(history: RoomHistory, viewer: str | None, after: int) -> Backlog:
    """Return a page of the events after version `after`."""
    since = list(history.back_to(after))[::-1]
    base = since.pop(0).hash if after and since else None
    served = [
        ServedEvent(each.version, each.hash, False, Raw(encode(seen(each, viewer))))
        for each in since[:PAGE_LINES]
    ]
    return Backlog(base, served, more=len(since) > PAGE_LINES)


def _status(room: Room) -> views.RoomStatus:
    return "waiting" if room.stage == "waiting" else "finished" if room.stage == "over" else "playing"


def _round(room: Room) -> int:
    return max(1, len(room.rounds)) if room.stage == "over" else room.position.round


def _score_to_find(room: Room) -> int | None:
    return room.best[0].score if room.setup.topping else None


def _topping_ms(room: Room) -> int | None:
    return topping_ms(room.rounds) if room.setup.topping else None

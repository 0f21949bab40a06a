"""Who may see what. Until the end, a rack, a draw and swapped tiles are their owner's alone."""

from collections.abc import Sequence

from msgspec import Raw

from lettrine.eventstore.backlog import ServedEvent
from lettrine.eventstore.feed import Notice
from lettrine.formats.log import Line
from lettrine.game_model.history import GameHistory
from lettrine.messages import views
from lettrine.messages.bots import level_of
from lettrine.rules import events
from lettrine.rules.commands import ENDED_BY_OPERATOR
from lettrine.rules.game import Game
from lettrine.streams.envelopes import encode


def view_of(
    history: GameHistory, viewer: str | None, *, open_racks: bool = False, now: int = 0, uncredited: int = 0
) -> views.View:
    """Return the game as `viewer` may see it, with its clock as of `now` or else of its last event.

    `open_racks` is for the past of a game that is over.
    """
    game, setup = history.game, history.game.setup
    seat = game.seat_of(viewer) if game.has_joined(viewer) else None
    return views.View(
        id=setup.game,
        lexicon=setup.lexicon,
        language=setup.language,
        rules=setup.rules,
        seats=setup.seats,
        seeded=setup.seeded,
        time_control=setup.clock,
        rated=setup.rated,
        private=setup.private,
        origin=setup.origin,
        creator=setup.creator,
        status=game.status,
        version=history.version,
        hash=history.hash,
        at=history.at,
        turn=game.turn,
        to_move=game.to_move,
        board=game.board,
        players=tuple(
            views.PlayerView(
                each.player,
                "",
                each.score,
                len(each.rack),
                number in game.leavers,
                each.nonce is not None,
                level_of(each.player),
            )
            for number, each in enumerate(game.seats)
        ),
        bag=len(game.bag),
        seat=seat,
        rack=None if seat is None else game.seats[seat].rack,
        racks=tuple(each.rack for each in game.seats) if open_racks or game.over else None,
        commitment=setup.commitment,
        seed=game.seed,
        clock=_clock(game, now or history.at, uncredited),
        result=game.result,
        challengeable=game.challengeable,
        tournament=setup.tournament,
        join_by=game.since + setup.no_show_ms if setup.no_show_ms and game.status == "waiting" else None,
        house_words=game.house_words,
    )


def seen(line: Line, game: Game, seat: int | None) -> views.SeenEvent:
    """Return the event of `line` as `seat` may see it, given the game just after it."""
    event, stamp = line.event, (line.link.version, line.link.at, line.hash)
    scores, sizes = tuple([s.score for s in game.seats]), tuple([len(s.rack) for s in game.seats])
    state = (*stamp, game.turn, game.to_move, len(game.bag), scores, sizes, _clock(game, line.link.at))
    rack = game.seats[seat].rack if seat is not None and seat in _owners(event) else None
    match event:
        case events.Moved():
            drawn = None if rack is None else event.drawn
            return views.SeenMoved(
                *state, event.seat, event.tiles, event.words, event.bonus, event.score, drawn, rack
            )
        case events.Swapped():
            own = (None, None, None) if rack is None else (event.tiles, event.drawn, rack)
            return views.SeenSwapped(*state, event.seat, len(event.tiles), *own)
        case events.Skipped():
            return views.SeenSkipped(*state, event.seat)
        case events.Challenged():
            outcome = (event.withdrawal, event.bonus, event.penalty, event.turn_lost)
            return views.SeenChallenged(*state, event.seat, event.words, *outcome, rack)
        case events.ChallengeLapsed():
            return views.SeenChallengeLapsed(*state, event.seat, event.reason)
        case events.Resigned():
            return views.SeenResigned(*state, event.seat, rack, event.id == ENDED_BY_OPERATOR)
        case events.Forfeited():
            return views.SeenForfeited(*state, event.seat, event.reason, rack)
        case events.ClockCredited():
            return views.SeenCredited(*state, event.seat, event.credited_ms)
        case events.WordAccepted():
            return views.SeenWordAccepted(*state, event.word, event.seats)
        case events.GameCreated():
            return views.SeenCreated(
                *stamp,
                game=event.game,
                creator=event.creator,
                seats=event.seats,
                rules=event.rules,
                lexicon=event.lexicon,
                lexicon_sha256=event.lexicon_sha256,
                language=event.language,
                tiles=event.tiles,
                board=event.board,
                commitment=event.commitment,
                seeded=event.seeded,
                time_control=event.clock,
                rated=event.rated,
                private=event.private,
                origin=event.origin,
                reserved=event.reserved,
                first=event.first,
                no_show_ms=event.no_show_ms,
            )
        case events.PlayerJoined():
            return views.SeenJoined(*stamp, event.seat, event.player, "", event.nonce, level_of(event.player))
        case events.GameStarted():
            return views.SeenStarted(*state, rack)
        case events.GameEnded():
            racks = tuple(each.rack for each in game.seats)
            penalties = event.penalties or (0,) * len(racks)
            return views.SeenEnded(*state, racks, event.adjustments, penalties, event.result, event.seed)
        case events.GameAborted():
            return views.SeenAborted(*stamp, event.reason, event.seed, event.by)
        case _:
            return views.Hidden(*stamp)


def served(line: Line, game: Game, viewer: str | None) -> ServedEvent:
    """Return the event of `line`, ready to send to `viewer`."""
    text = Raw(encode(seen(line, game, game.seat_of(viewer))))
    return ServedEvent(line.link.version, line.hash, isinstance(line.event, events.PlayerJoined), text)


def notice_of(
    line: Line, game: Game, channels: Sequence[tuple[str, Raw]] = (), followers: Sequence[str] = ()
) -> Notice:
    """Return the event of `line`, ready to send to anybody."""
    own = {game.seats[seat].player: Raw(encode(seen(line, game, seat))) for seat in _owners(line.event)}
    public = Raw(encode(seen(line, game, None)))
    unnamed, link = isinstance(line.event, events.PlayerJoined), line.link
    return Notice(
        game.setup.game, link.version, line.hash, link.prev, unnamed, public, own, channels, followers
    )


def seat_view_of(history: GameHistory, view: views.View) -> views.SeatView:
    """Add to a player's view what the engine needs, all of which that player could work out."""
    setup, seats = history.game.setup, history.game.seats
    idle = 0 if view.seat is None else seats[view.seat].idle
    return views.SeatView(view, setup.lexicon_sha256, setup.tiles, setup.board, idle)


def _clock(game: Game, at: int, uncredited: int = 0) -> views.ClockView | None:
    clock = game.setup.clock
    if clock is None:
        return None
    if game.first is None:
        return views.ClockView((clock.initial_ms,) * game.setup.seats, at)
    remaining = [seat.remaining_ms for seat in game.seats]
    if game.to_move is not None:
        remaining[game.to_move] -= min(at - uncredited, game.flag_at or at) - game.since
    return views.ClockView(tuple(remaining), at)


def _owners(event: events.Event) -> range:
    """Return the seats whose rack `event` changes."""
    match event:
        case events.Moved() | events.Swapped() | events.Resigned() | events.Forfeited():
            return range(event.seat, event.seat + 1)
        case events.Challenged(withdrawal=events.Withdrawal()):
            return range(1 - event.seat, 2 - event.seat)
        case events.GameStarted():
            return range(len(event.racks))
        case _:
            return range(0)

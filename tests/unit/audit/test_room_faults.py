"""Each way for a server to cheat in a room, with a chain that holds, and the fault that names it."""

import pytest
from msgspec.structs import replace

from lettrine.audit.room import audit_room_log, audit_room_log_file
from lettrine.formats.log_file import read_log, read_room_log
from lettrine.formats.record import read_record
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import Tile
from lettrine.rules.duplicate import dealing, events
from lettrine.rules.duplicate.questions import drawn_rack
from lettrine.rules.duplicate.room import IDLE_MS
from tests.support.logs import as_file, as_objects, finished
from tests.support.rooms import PlayedRoom, club_evening, sheet_of, whole_game


def fault_of(played, finder=True):
    """Return the check that the last event fails. The room is then ended, to reveal its seed."""
    version = len(played.lines)
    report = audit_room_log(
        played.end().lines, played.words.lexicons, played.words.finder if finder else None
    )
    assert (report.verdict, report.checked, report.fault.version) == ("failed", (), version), report.fault
    return report.fault.check


def opened(**terms):
    return PlayedRoom(**terms).start().open()


def with_last(played, **changes):
    """Return the same room, but for some fields of its last event."""
    *earlier, last = played.lines
    played.lines, played.at = earlier, last.link.at
    return played.write(replace(last.event, **changes))


def test_a_rack_that_had_a_move_cannot_be_rejected():
    played = PlayedRoom().start()
    first = drawn_rack(dealing.rack_question(played.room), played.seed)
    second = drawn_rack(dealing.rack_question(played.room, first), played.seed)
    played.add(
        dealing.round_opened(
            played.room, second, played.words.finder(dealing.moves_question(played.room, second))
        )
    )
    assert fault_of(played) == "rejections"
    assert audit_room_log(played.lines, played.words.lexicons, None).verdict == "incomplete"


@pytest.mark.parametrize("kept", [slice(1, None), slice(-1), slice(0, None, 2), slice(0)])
def test_the_top_and_each_next_best_move_must_be_there(kept):
    played = opened()
    assert fault_of(with_last(played, best=played.room.best[kept])) == "tops"


@pytest.mark.parametrize("order", [(1, 0), (0, 0)])
def test_best_moves_out_of_order_need_no_finder_to_be_seen(order):
    played = opened()
    assert fault_of(with_last(played, best=tuple(played.room.best[n] for n in order)), finder=False) == "tops"


def test_an_answer_that_beats_the_top_needs_no_finder_to_be_seen():
    played = PlayedRoom().start()
    honest = opened().lines[-1].event
    assert honest.best[-1].score < honest.best[0].score
    played.add(replace(honest, best=honest.best[-1:])).stop("organiser").close({"p0": honest.best[0].tiles})
    assert fault_of(played, finder=False) == "tops"


@pytest.mark.parametrize(
    ("check", "cheat"),
    [
        ("times", lambda room: room.write(events.AnswersStopped(1, "time"), 59_999)),
        ("times", lambda room: room.write(events.PaperAwaited(1), 59_999)),
        ("times", lambda room: room.add(events.RoomPaused()).write(events.AnswersStopped(1, "time"), 10**6)),
        (
            "times",
            lambda room: room.add(events.TimeCredited(5), 5).write(events.AnswersStopped(1, "time"), 59_999),
        ),
        ("times", lambda room: room.write(events.TimeCredited(6), 5)),
        ("times", lambda room: room.write(events.TimeCredited(0), 5)),
        ("times", lambda room: room.stop().write(events.TimeCredited(5), 5)),
        ("times", lambda room: room.end("idle", IDLE_MS - 1)),
        ("times", lambda room: room.end("day_over", IDLE_MS)),
        ("ending", lambda room: room.end("no_move")),
        ("ending", lambda room: room.stop().close().end("out")),
        ("ending", lambda room: room.end().write(events.RoomPaused())),
        ("rejections", lambda room: room.stop().close().end("no_move")),
        ("turn_order", lambda room: room.write(events.RoomResumed())),
        ("turn_order", lambda room: room.add(events.RoomPaused()).write(events.RoomPaused())),
        ("turn_order", lambda room: room.write(room.room.setup)),
        ("turn_order", lambda room: room.close()),
        ("turn_order", lambda room: room.stop().close().write(room.lines[-1].event)),
        ("turn_order", lambda room: room.stop().close({"stranger": ()})),
        ("turn_order", lambda room: room.stop().close(late=[events.Entrant("p0")])),
        ("turn_order", lambda room: room.stop("answered").close({"p0": ()})),
        ("turn_order", lambda room: room.await_paper().stop("organiser").close()),
        ("scores", lambda room: with_last(room.stop().close(), solo="p0")),
    ],
)
def test_an_event_that_the_rules_do_not_allow_is_the_fault(check, cheat):
    assert fault_of(cheat(opened(seconds=60))) == check


def test_a_round_cannot_open_before_its_pause_is_over():
    honest = opened(pause_seconds=5).stop().close().open().lines[-1].event
    assert fault_of(opened(pause_seconds=5).stop().close().write(honest, 4999)) == "times"


def test_time_alone_does_not_stop_a_round_with_a_player_on_paper():
    assert fault_of(PlayedRoom(seconds=60).start(paper=1).open().stop("time")) == "turn_order"


@pytest.mark.parametrize(("terms", "players"), [({}, 0), ({}, 1001), ({"topping": True}, 2)])
def test_a_room_has_only_so_many_players(terms, players):
    assert fault_of(PlayedRoom(**terms).start(players)) == "turn_order"


@pytest.mark.parametrize(
    ("check", "tiles"),
    [
        ("racks", lambda top: (Tile(7, 7, "Z"), Tile(7, 8, "Z"))),
        ("placements", lambda top: tuple(replace(tile, row=0) for tile in top)),
        ("placements", lambda top: top[::-1]),
    ],
)
def test_an_answer_must_be_one_that_the_server_would_take(check, tiles):
    played = opened().stop("organiser")
    answer = events.JudgedAnswer(tiles(played.room.best[0].tiles), 0, {"p0": "a1"})
    assert fault_of(played.write(events.RoundClosed(1, (answer,)))) == check


def test_a_checked_room_holds_no_invalid_word():
    played = opened(checked=True).stop()
    played.close({player: played.scrambled(played.room.best[0].tiles) for player in played.room.totals})
    assert fault_of(played) == "words"


def test_a_sheet_must_be_possible():
    first, second = sheet_of(whole_game(), 2)
    for check, sheet in [
        ("scores", (first, replace(second, top=replace(second.top, score=500)))),
        ("racks", (replace(first, rack="ZZZZZZZ"),)),
        ("placements", (replace(first, top=replace(first.top, tiles=first.top.tiles[::-1])),)),
    ]:
        assert fault_of(PlayedRoom(sheet=sheet)) == check


def test_a_log_that_is_cut_short_or_damaged_fails_at_that_place():
    played = club_evening()
    report = audit_room_log(played.lines[:5], played.words.lexicons, played.words.finder)
    assert (report.fault.version, report.fault.check, report.fault.expected) == (6, "ending", "round_closed")
    for version in (1, 4):
        rows = played.download().split(b"\n")
        rows[version - 1] = rows[version - 1][:-9]
        fault = audit_room_log_file(b"\n".join(rows), played.words.lexicons, None).fault
        assert (fault.version, fault.check) == (version, "format")
    assert audit_room_log([], played.words.lexicons, None).verdict == "failed"


@pytest.mark.parametrize("extra", [b'"score":1,', b'"bonus":1,'])
def test_a_line_that_could_be_read_in_two_ways_fails(extra):
    played = club_evening()
    data = played.download().replace(b'"best":[{', b'"best":[{' + extra, 1)
    fault = audit_room_log_file(data, played.words.lexicons, None).fault
    assert (fault.version, fault.check) == (4, "format")


def test_a_download_gives_its_lines_and_names_and_is_never_taken_for_a_game():
    played = club_evening()
    log = read_room_log(played.download().decode().replace("\n", "\r\n").encode("utf-16"))
    assert (log.lines, log.names["pen"]) == (played.lines, "Pen")
    for read in (read_log, read_record):
        with pytest.raises(Unreadable, match="the log of a duplicate room"):
            read(played.download())
    with pytest.raises(Unreadable, match="not a room's log"):
        read_room_log(as_file(as_objects(finished())))

"""A room's entries, deadlines and secrets, as pure functions."""

import pytest
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.formats.spreadsheet import write_csv
from lettrine.messages.room_views import OwnAnswer
from lettrine.messages.rooms import SendAnswer
from lettrine.room_model import deadlines, entries
from lettrine.room_model.entries import MAX_ANSWERS, Counts, PlayerEntry
from lettrine.room_model.history import next_step
from lettrine.room_model.views import backlog_of, notice_of, view_of
from lettrine.rules import bag
from lettrine.rules.board import PREMIUMS, Tile
from lettrine.rules.duplicate import events
from lettrine.rules.duplicate.decide import MAX_PAUSES, decide
from lettrine.rules.duplicate.orders import Pause
from lettrine.rules.duplicate.room import IDLE_MS, MAX_PLAYERS
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.tiles import TILE_SETS
from lettrine.streams.envelopes import encode

ANN, BOB = events.Entrant("ann"), events.Entrant("bob")
TOP, OTHER = (
    ScoredMove((Tile(7, 7, a), Tile(7, 8, b)), score) for a, b, score in (("Q", "I", 22), ("A", "T", 4))
)


def after(history, *happened, at=0):
    for event in happened:
        history = next_step(history, event, at)[1]
    return history


def waiting(**terms):
    fixed = ("room", "ann", "en", "0" * 64, "en", TILE_SETS["en"], PREMIUMS, bag.ALGORITHM, "1" * 64, False)
    return after(None, events.RoomCreated(*fixed, "standard", **terms))


def opened(best=(TOP,), **terms):
    start = events.StartCalled(), events.RoomStarted((ANN, BOB))
    return after(waiting(**terms), *start, events.RoundOpened(1, "QOATEIS", 0, 7, best), at=1000)


def sent(id, move=OTHER):
    return SendAnswer("room", "ann", "ann", id, 1, move.tiles, False)


def refusal_of(call, *arguments):
    with pytest.raises(Refused) as refused:
        call(*arguments)
    return refused.value.code


def test_an_answer_that_was_held_up_does_not_replace_a_later_one():
    entry = entries.with_answer(PlayerEntry(ANN, 0, False), OwnAnswer("second", 1, TOP.tiles, False), at=20)

    entry = entries.with_answer(entry, OwnAnswer("first", 1, OTHER.tiles, False), at=10)

    assert (entry.answer.id, entry.holds(sent("first")), entry.holds(sent("third"))) == (
        "second",
        True,
        False,
    )


def test_answers_are_limited_in_each_round_but_a_final_one_still_fits():
    entry, more = PlayerEntry(ANN, 0, False), OwnAnswer("more", 1, OTHER.tiles, False)
    for number in range(MAX_ANSWERS):
        entry = entries.with_answer(entry, replace(more, id=str(number)), number)

    assert refusal_of(entries.with_answer, entry, more, 999) == "forbidden"
    entry = entries.with_answer(entry, replace(more, final=True), 999)
    assert refusal_of(entries.with_answer, entry, replace(more, id="again", final=True), 999) == "forbidden"
    assert entries.with_answer(entry, replace(more, round=2), 999).counts(2).answered == 1


def test_players_and_pauses_are_limited():
    room, paper = opened().room, events.Entrant("odile", paper=True)

    assert entries.joined_entry(room, "ann", ANN, None, Counts(MAX_PLAYERS - 1), 0).is_late
    assert refusal_of(entries.joined_entry, room, "ann", ANN, None, Counts(MAX_PLAYERS), 0) == "game_full"
    assert refusal_of(entries.joined_entry, room, "ann", paper, None, Counts(200, 200), 0) == "game_full"
    assert refusal_of(decide, replace(room, pauses=MAX_PAUSES), Pause("ann"), 2) == "forbidden"


def test_the_start_names_those_who_came_before_it_in_their_order():
    room = after(waiting(), events.StartCalled()).room
    stored = {"ann": PlayerEntry(ANN, 9, False), "bob": PlayerEntry(BOB, 5, False)}
    stored["cy"] = PlayerEntry(events.Entrant("cy"), 1, is_late=True)

    assert entries.unnamed_entrants(room, stored) == [BOB, ANN]
    assert entries.unnamed_entrants(opened().room, stored) == [events.Entrant("cy")]


@pytest.mark.parametrize(
    ("at", "outages", "has_paper", "imposed"),
    [
        (60_999, [], False, []),
        (61_000, [], False, [events.AnswersStopped(1, "time")]),
        (61_000, [], True, [events.PaperAwaited(1)]),
        (65_999, [(0, 3000), (9000, 12_000)], False, [events.TimeCredited(5000)]),
        (66_000, [(7000, 12_000)], False, [events.TimeCredited(5000), events.AnswersStopped(1, "time")]),
    ],
)
def test_a_round_lasts_its_seconds_and_its_outages(at, outages, has_paper, imposed):
    assert deadlines.imposed_by_time(opened(seconds=60), at, outages, has_paper) == imposed


def test_every_stage_but_the_end_has_a_deadline():
    timed = opened(seconds=60, pause_seconds=20)
    paused = after(timed, events.RoomPaused(), at=11_000)
    closing = after(timed, events.AnswersStopped(1, "organiser"), at=5000)
    between = after(closing, events.RoundClosed(1, ()), at=6000)
    histories = (
        *(waiting(), opened(day=0), timed, paused, after(paused, events.RoomResumed(), at=21_000)),
        *(closing, between, after(between, events.RoomEnded("organiser", ""))),
    )

    assert list(map(deadlines.deadline_of, histories)) == [
        *(IDLE_MS, 86_400_000, 61_000, 11_000 + IDLE_MS, 71_000),
        *(6000, 26_000, None),
    ]


@pytest.mark.parametrize("viewer", ["ann", "bob", None])
def test_nothing_that_is_sent_in_an_open_round_depends_on_its_top_or_on_a_sheet(viewer):
    def all_that_is_sent(best, later_rack):
        history = opened(
            best, sheet=(events.SheetRound("QOATEIS", best[0]), events.SheetRound(later_rack, OTHER))
        )
        view = view_of(history, viewer, None, Counts(2), now=2000)
        text = encode([view, backlog_of(history, viewer, 0), notice_of(history)]).decode()
        for each in history.back_to(1):
            text = text.replace(each.hash, "")
        return text

    assert all_that_is_sent((TOP, OTHER), "AEINRST") == all_that_is_sent((OTHER,), "BDEILOU")


def test_a_socket_gets_only_its_own_result_and_the_same_live_as_when_it_catches_up():
    answers = (events.JudgedAnswer(TOP.tiles, 22, {"ann": "a"}), events.JudgedAnswer((), 0, {"bob": "b"}))
    closed = after(opened(), events.AnswersStopped(1, "answered"), events.RoundClosed(1, answers))

    for viewer, results in (("ann", 1), ("bob", 1), ("stranger", 0), (None, 0)):
        text = notice_of(closed).text_for(viewer)
        assert [text] == [bytes(each.text) for each in backlog_of(closed, viewer, 5).events]
        assert text.count(b'"rank"') == results
    assert backlog_of(closed, None, 7).base is None


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", "\uff1d1"])
def test_a_name_never_becomes_a_formula_and_a_negative_stays_a_number(name):
    assert write_csv([[name, -3, "Jean-Luc"]], "en").decode("utf-8-sig") == f"'{name},-3,Jean-Luc\r\n"

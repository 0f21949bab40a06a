"""Who may see what."""

import json
from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import replace

from lettrine.game_model.effects import effects
from lettrine.game_model.history import next_step
from lettrine.game_model.views import notice_of, seat_view_of, seen, served, view_of
from lettrine.messages.channel import turn_frame
from lettrine.messages.views import Hidden
from lettrine.rules.clock import Clock
from lettrine.rules.commands import Abort, AcceptWord, Credit, Forfeit, Join
from lettrine.rules.events import ChallengeLapsed, Event, Moved, Swapped
from lettrine.rules.presets import Rules
from lettrine.streams.envelopes import encode
from tests.support.histories import history_of, steps_of
from tests.support.table import PLAYERS, Table
from tests.support.words import generator


def eventful_table(seed=0):
    """Return a game of four, not over, that has had every kind of event that a game in play can have."""
    table = Table(seats=4, seed=Random(seed).randbytes(32), clock=Clock(base_seconds=60)).start()
    for _ in range(3):
        table.play_best(generator("en", 4))
    table.swap(table.racks[table.game.to_move][:3])
    table.skip()
    table.now = 5000
    table.take(Credit(1000))
    table.resign()
    table.now = 100_000
    table.take(Forfeit(None, "time"))
    return table


def with_other_secrets(step, player):
    """Return `step` with all that `player` must not know made different."""
    line, history = step
    game, event, seat = history.game, line.event, history.game.seat_of(player)

    def disguised(tiles):
        return "#" * len(tiles)

    seats = tuple(
        s if number == seat else replace(s, rack=disguised(s.rack)) for number, s in enumerate(game.seats)
    )
    if isinstance(event, Moved | Swapped) and event.seat != seat:
        event = replace(event, drawn=disguised(event.drawn))
        event = replace(event, tiles=disguised(event.tiles)) if isinstance(event, Swapped) else event
    if hasattr(event, "racks"):
        event = replace(event, racks=tuple(each.rack for each in seats))
    line = replace(line, text=b"", link=replace(line.link, salt="#"), event=event)
    return line, replace(history, game=replace(game, seats=seats, bag=disguised(game.bag)), turns=None)


def all_that_is_sent(before, step, player):
    line, history = step
    (notice,) = effects(before, [step], history).notices
    view = view_of(history, player)
    return (
        encode(view),
        encode(seat_view_of(history, view)),
        bytes(served(line, history.game, player).text),
        bytes(notice.own.get(player, notice.public)),
        [bytes(frame) for reader, frame in notice.channels if reader == player],
        [encode(turn_frame(notice, player)) for reader in notice.followers if reader == player],
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("player", [*PLAYERS, "stranger", None])
def test_nothing_that_a_reader_is_sent_depends_on_a_secret_of_another(player, seed):
    before = None
    for step in steps_of(eventful_table(seed)):
        disguised = with_other_secrets(step, player)
        assert all_that_is_sent(before, disguised, player) == all_that_is_sent(before, step, player)
        before = step[1]


def test_the_disguise_would_show_in_what_its_owner_is_sent():
    step = steps_of(eventful_table())[5]

    assert all_that_is_sent(None, with_other_secrets(step, "ann"), "bob") != all_that_is_sent(
        None, step, "bob"
    )


def test_every_kind_of_event_has_a_form_of_its_own():
    ended, aborted = eventful_table(), Table()
    ended.take(AcceptWord("ZORG", tuple(ended.game.remaining)))
    ended.resign()
    aborted.take(Abort("ann", "cancelled"))
    challenged = Table(rules=Rules(challenge="five"), words=()).start()
    challenged.play_best(generator("en", 4))
    challenged.challenge()
    lapsed = next_step(history_of(challenged), ChallengeLapsed(0, "time"), 0)
    steps = [*steps_of(ended), *steps_of(aborted), *steps_of(challenged), lapsed]

    assert {type(line.event) for line, _ in steps} == set(Event.__args__)
    for line, history in steps:
        assert json.loads(encode(seen(line, history.game, None)))["type"] == json.loads(line.text)["type"]


def test_an_event_that_nobody_has_mapped_is_hidden_even_from_its_player():
    class Peeked(Struct):
        seat: int
        tiles: str

    line, history = steps_of(Table().start())[-1]

    shown = seen(replace(line, event=Peeked(0, "SECRET")), history.game, 0)

    assert shown == Hidden(line.link.version, line.link.at, line.hash)


def test_a_player_sees_their_own_rack_draw_and_swap():
    table = Table().start()
    seat = table.game.to_move
    player, swapped = PLAYERS[seat], table.swap(table.racks[seat][:2])
    line, history = steps_of(table)[-1]
    notice = notice_of(line, history.game)

    own, public = json.loads(bytes(notice.own[player])), json.loads(bytes(notice.public))

    assert (own["tiles"], own["drawn"], own["rack"]) == (swapped.tiles, swapped.drawn, table.racks[seat])
    assert (set(notice.own), set(own) - set(public), public["count"]) == (
        {player},
        {"tiles", "drawn", "rack"},
        2,
    )
    assert (view_of(history, player).seat, view_of(history, player).rack) == (seat, table.racks[seat])


def test_a_seat_that_is_only_reserved_is_not_yet_its_player_s():
    table = Table(reserved=("ann", "bob"), origin="challenge")
    table.take(Join("ann", ""))

    view = view_of(history_of(table), "bob")

    assert (view.seat, view.rack, [player.joined for player in view.players]) == (None, None, [True, False])


def test_the_racks_and_the_seed_open_with_the_end():
    table = Table().start()
    during = view_of(history_of(table), None)
    table.resign()
    after = view_of(history_of(table), None)

    assert (during.racks, during.seed) == (None, None)
    assert (after.racks, after.seed) == (tuple(table.racks), table.seed.hex())


def test_a_clock_is_shown_as_of_now_without_the_outage_and_stops_at_the_flag():
    table = Table(clock=Clock(base_seconds=60, overtime_seconds=10)).start()
    history, seat = history_of(table), table.game.to_move

    def remaining(**times):
        return view_of(history, None, **times).clock.remaining_ms[seat]

    assert [remaining(now=20_000), remaining(now=20_000, uncredited=5000)] == [40_000, 45_000]
    assert remaining(now=500_000) == -10_000


def test_a_bot_is_told_how_long_it_has_been_idle():
    table = Table().start()
    player = PLAYERS[table.game.to_move]

    def idle():
        return seat_view_of(history_of(table), view_of(history_of(table), player)).idle

    for _ in range(3):
        table.skip()
    assert idle() == 2
    table.play_best(generator("en", 4))
    assert idle() == 0

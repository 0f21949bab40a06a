"""Given these events, these listings, frames and work."""

import json

import pytest

from lettrine.errors import Refused
from lettrine.game_model.effects import effects
from lettrine.game_model.player_lists import Role, by_urgency
from lettrine.game_model.views import view_of
from lettrine.messages.channel import turn_frame
from lettrine.rules.clock import Clock
from lettrine.rules.commands import Abort, Credit, Join, Skip, Swap
from lettrine.streams import keys
from tests.support.histories import history_of, steps_of
from tests.support.table import PLAYERS, Table

PARTITION = keys.partition_of("game-1")
WATCHABLE, ANN, BOB = keys.watchable(PARTITION), *(keys.games_of(each, PARTITION) for each in ("ann", "bob"))


def of_last(table, count):
    """Return the effects of appending the table's last `count` events."""
    steps = steps_of(table)
    before = steps[-count - 1][1] if count < len(steps) else None
    return effects(before, steps[len(steps) - count :], steps[-1][1])


def told(found):
    frames = [
        (player, json.loads(bytes(frame))) for notice in found.notices for player, frame in notice.channels
    ]
    turns = [(player, turn_frame(notice, player)) for notice in found.notices for player in notice.followers]
    return sorted(
        [(player, frame["type"]) for player, frame in frames]
        + [(player, "turn" + "!" * frame.yours) for player, frame in turns]
    )


def invitation(**setup):
    return Table(**{"origin": "challenge", "reserved": ("ann", "bob")} | setup)


def test_a_game_by_link_is_listed_for_its_creator_before_they_join():
    found = of_last(Table(), 1)

    assert found.listings == {WATCHABLE: None, ANN: Role.OWN}
    assert (told(found), found.work) == ([("ann", "game")], [])


def test_an_invitation_is_listed_for_the_invited_player_who_is_told_of_it_once():
    table = invitation()
    created = of_last(table, 1)
    table.take(Join("ann", ""))

    assert (created.listings[ANN], created.listings[BOB]) == (Role.OWN, Role.INVITED)
    assert told(created) == [("ann", "game"), ("bob", "invitation")]
    assert told(of_last(table, 1)) == [("ann", "game"), ("bob", "game")]


def test_an_invitation_that_is_called_off_leaves_both_lists_and_both_are_told():
    table = invitation()
    table.take(Abort("ann", "cancelled"))

    found = of_last(table, 1)

    assert (found.listings, found.deadline) == (dict.fromkeys([WATCHABLE, ANN, BOB]), None)
    assert (told(found), found.work) == ([("ann", "game"), ("bob", "game")], ["archive"])


@pytest.mark.parametrize(("private", "clock"), [(False, Clock(base_seconds=60)), (True, None)])
def test_a_start_lists_a_public_game_runs_its_clock_and_says_whose_turn_it_is(private, clock):
    table = Table(private=private, clock=clock)
    table.now = 7
    table.start()

    found = of_last(table, 2)

    assert found.listings == {WATCHABLE: None if private else 7, ANN: Role.OWN, BOB: Role.OWN}
    assert found.clock_running is bool(clock)
    assert [notice.version for notice in found.notices] == [3, 4]
    first, second = PLAYERS[table.game.to_move], PLAYERS[1 - table.game.to_move]
    assert set(told(found)) == {(first, "game"), (first, "turn!"), (second, "game"), (second, "turn")}


def test_a_turn_moves_the_deadline_tells_the_next_player_and_changes_no_listing():
    table = Table(clock=Clock(base_seconds=60)).start()
    mover, table.now = PLAYERS[table.game.to_move], 9000
    table.skip()

    found = of_last(table, 1)

    assert (found.deadline, found.listings, found.clock_running, found.work) == (69_000, {}, None, [])
    assert set(told(found)) == {(mover, "turn"), (PLAYERS[table.game.to_move], "turn!")}


def test_a_credit_tells_nobody_that_it_is_their_turn_again():
    table = Table(clock=Clock(base_seconds=60)).start()
    table.now = 9000
    table.take(Credit(5000))

    assert (told(of_last(table, 1)), of_last(table, 1).deadline) == ([], 65_000)


def test_an_ending_clears_every_listing_and_goes_to_the_archive():
    table = Table(clock=Clock(base_seconds=60)).start()
    table.resign()

    found = of_last(table, 2)

    assert (found.listings, found.deadline) == (dict.fromkeys([WATCHABLE, ANN, BOB]), None)
    assert (found.clock_running, found.work) == (False, ["archive"])


def test_matchmaking_hears_when_its_game_starts_or_is_aborted_and_at_no_other_time():
    aborted, played = invitation(origin="match"), invitation(origin="match")
    created = of_last(played, 1)
    aborted.take(Abort(None, "expired"))
    for player in ("ann", "bob"):
        played.take(Join(player, ""))
    started = of_last(played, 2)
    played.resign()

    assert (created.work, created.listings, told(created)) == ([], {WATCHABLE: None}, [])
    assert (started.work, of_last(aborted, 1).work) == (["match"], ["archive", "match"])
    assert of_last(played, 2).work == ["archive"]


def test_a_bot_is_called_to_get_ready_and_on_its_turns_and_has_no_list():
    table = Table()
    table.take(Join("bot-club", ""))
    assert of_last(table, 2).work == ["bot"]
    table.take(Join("ann", ""))
    assert set(of_last(table, 2).listings) == {WATCHABLE, ANN}

    for _ in range(2):
        table.skip()
        assert of_last(table, 1).work == (["bot"] if table.game.to_move == 0 else [])


def test_with_no_step_a_game_is_only_listed_or_only_given_its_deadline():
    table = Table().start(players=("bot-club", "ann"))
    history = history_of(table)

    listed, unchanged = effects(None, [], history), effects(history, [], history)

    assert (listed.listings[ANN], listed.notices, listed.work) == (Role.OWN, (), ())
    assert (unchanged.deadline, unchanged.listings, unchanged.work) == (listed.deadline, {}, ())


def test_the_games_that_wait_for_a_player_come_first():
    mine, theirs, invited = (
        Table(game="mine").start(),
        Table(game="theirs").start(),
        invitation(game="invited"),
    )
    for table, seat in ((mine, 1), (theirs, 0)):
        if table.game.to_move != seat:
            table.skip()
    views = [view_of(history_of(table), "bob") for table in (Table(game="empty"), theirs, invited, mine)]

    assert [view.id for view in by_urgency(views, "bob")] == ["mine", "invited", "theirs", "empty"]


def test_a_history_knows_a_repeated_turn_and_refuses_another_under_its_id():
    table = Table().start()
    player, first = PLAYERS[table.game.to_move], table.skip()
    table.skip()
    history = history_of(table)

    assert history.holds(Skip(player, first.id, 0))
    assert not history.holds(Skip(player, "new", 2))
    with pytest.raises(Refused, match="another turn with this id"):
        history.holds(Swap(player, first.id, 0, "A"))

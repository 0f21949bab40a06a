"""Only ten games a day that two players arrange count between them, on each database."""

import pytest
from msgspec.structs import replace

from lettrine.messages.accounts import SignUp
from lettrine.records import accounts, rebuilding, results
from lettrine.records.engine import engine_for, migrate, writing
from lettrine.rules.clock import DAY_MS
from lettrine.rules.events import Moved
from lettrine.rules.score import WordScore
from lettrine.runtime.settings import Settings
from tests.support.accounts import archive_log, rated_log
from tests.support.logs import START, chained

MIDNIGHT = -START % DAY_MS


@pytest.fixture
def connection(database_url):
    engine = engine_for(Settings(database_url=database_url))
    migrate(engine)
    with writing(engine).begin() as opened:
        for player in "abc":
            accounts.sign_up(opened, SignUp(player, player, "hash"), START)
        yield opened
    engine.dispose()


def played(game, players, at, origin="challenge"):
    created, *joins, ended = [line.event for line in rated_log(game, players, (0,), at)]
    events = [
        replace(created, origin=origin),
        *joins,
        *[Moved(seat, "m", (), (WordScore("AT", 7, 7, True, 0),), 0, 0, "") for seat in (0, 1)],
        ended,
    ]
    return chained(events, [at] * len(events))


def counted(connection, game, *terms):
    archive_log(connection, played(game, *terms))
    return results.fetch_game_ratings(connection, game).ratings is not None


def test_the_eleventh_of_a_day_does_not_count_but_the_queue_s_another_pair_s_and_tomorrow_s_do(connection):
    evening = MIDNIGHT - 1
    assert counted(connection, "queue first", "ab", evening, "match")

    arranged = [
        counted(connection, f"g{n}", ("ab", "ba")[n % 2], evening, ("challenge", "rematch")[n % 3 == 0])
        for n in range(12)
    ]

    assert arranged == [True] * 10 + [False] * 2
    assert counted(connection, "queue", "ab", evening, "match")
    assert counted(connection, "another pair", "ac", evening)
    assert counted(connection, "tomorrow", "ab", MIDNIGHT)
    assert rebuilding.rebuild(connection) == rebuilding.Rebuilt(games=14, ratings=3, changed=0)


def test_the_limit_holds_within_one_batch(connection):
    assert counted(connection, "earlier", "ab", 0)
    games = [f"g{number}" for number in range(11)]

    archive_log(connection, *[played(game, "ab", at) for at, game in enumerate(games)])

    assert sorted(results.changes_in(connection, games)) == games[:9]

"""The queries that take months, or hundreds of players, to reach through a server."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages.accounts import MAX_BLOCKS, Identity, SignUp
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.results import Counts, ListLeaders
from lettrine.ratings.career import IDLE_PERIOD_MS, Career
from lettrine.ratings.glicko import Rating
from lettrine.records import accounts, archive, blocking, rating, rebuilding, results, schema
from lettrine.records.engine import engine_for, migrate, writing
from lettrine.records.history import EndedGame
from lettrine.runtime.settings import Settings
from tests.support.accounts import archive_log, rated_log
from tests.support.logs import START


def test_settled_ratings_rank_above_provisional_ones_until_they_go_idle(connection):
    ratings = {"a": Rating(1600, 105), "b": Rating(1400, 60), "c": Rating(1900, 200), "d": Rating(1500, 300)}
    careers = {(player, "en"): Career(each, 1, START) for player, each in ratings.items()}
    rating.save_careers(connection, careers, dict.fromkeys(ratings, True))

    def board(now, limit):
        pages = [
            results.list_leaders(connection, ListLeaders("en", n, limit), now) for n in range(0, 6, limit)
        ]
        return " ".join(f"{each.rank}{each.id}{'?' * each.provisional}" for page in pages for each in page)

    for limit in (1, 2, 3):
        assert board(START, limit) == "1a 2b 3c? 4d?"
        assert board(START + 20 * IDLE_PERIOD_MS, limit) == "1b 2c? 3a? 4d?"


def test_a_rebuild_mends_ratings_in_the_order_that_games_were_rated(connection):
    for player in "ab":
        accounts.sign_up(connection, SignUp(player, player, "hash"), START)
    for game, at, winners in [("g2", 2000, (0,)), ("g1", 1000, (1,)), ("g3", 3000, (0, 1))]:
        archive_log(connection, rated_log(game, "ab", winners, at))
    live = (
        results.fetch_results(connection, "a", START),
        results.changes_in(connection, ["g1", "g2", "g3"]),
    )
    connection.execute(sa.update(schema.ratings).where(schema.ratings.c.player == "a").values(rating=3000))
    connection.execute(sa.delete(schema.rating_changes))

    assert rebuilding.rebuild(connection) == rebuilding.Rebuilt(games=3, ratings=2, changed=1)

    standing, changes = live
    assert results.fetch_results(connection, "a", START) == standing
    assert results.changes_in(connection, list(changes)) == changes
    assert (standing.counts.wins, standing.counts.draws, standing.counts.losses) == (1, 1, 1)
    assert changes["g1"][0].before.rating == changes["g2"][0].after.rating
    assert changes["g3"][0].before.rating < changes["g3"][0].after.rating < 1500


def everything_counted(connection):
    tables = (schema.players, schema.seats, schema.head_to_head, schema.player_statistics, schema.ratings)
    return [sorted(connection.execute(sa.select(table))) for table in (*tables, schema.rating_changes)]


def test_a_batch_counts_as_its_games_would_one_by_one_in_the_order_of_their_ends(connection):
    for player in "abc":
        accounts.sign_up(connection, SignUp(player, player, "hash"), START)
    games = [("ab", (0,)), ("ba", (0, 1)), ("ca", (0,)), ("bc", (1,)), ("ab", (0,))]
    logs = [rated_log(f"g{at}", players, winners, at) for at, (players, winners) in enumerate(games)]
    with connection.begin_nested() as trial:
        for log in logs:
            archive_log(connection, log)
        one_by_one = everything_counted(connection)
        trial.rollback()

    archive_log(connection, logs[0])
    archive_log(connection, *reversed(logs), logs[2])

    assert everything_counted(connection) == one_by_one
    assert results.fetch_results(connection, "a", START).counts == Counts(4, 2, 1, 1)


def test_another_log_for_an_archived_game_is_refused(connection):
    archive_log(connection, rated_log("g", "ab", (0,), 0))
    with pytest.raises(ValueError, match="another log for game g"):
        archive_log(connection, rated_log("g", "ab", (1,), 0))


def test_replicas_that_archive_the_same_players_and_games_at_once_never_deadlock_or_count_twice(postgres):
    engine = engine_for(Settings(database_url=postgres.new_database()))
    migrate(engine)
    chance, identities = random.Random(0), {player: Identity(player, "guest") for player in "abcdef"}
    games = [EndedGame(rated_log(f"g{at}", chance.sample("abcdef", 2), (0,), at)) for at in range(60)]

    def replica(seed):
        mine = random.Random(seed).sample(games, len(games))
        for batch in (mine[first : first + 3] for first in range(0, len(mine), 3)):
            known = {each.id: identities[each.id] for game in batch for each in game.summary.players}
            with writing(engine).begin() as connection:
                archive.save_games(connection, batch, known)

    with ThreadPoolExecutor(4) as replicas:
        list(replicas.map(replica, range(4)))

    with writing(engine).begin() as connection:
        assert connection.scalar(sa.select(sa.func.sum(schema.players.c.wins))) == len(games)
        assert rebuilding.rebuild(connection) == rebuilding.Rebuilt(len(games), len(identities), changed=0)
    engine.dispose()


def test_one_player_s_many_blockers_hide_no_block_of_another_who_is_asked_about_with_them(connection):
    crowd = [{"player": f"a{number}", "other": "a"} for number in range(blocking.MAX_BLOCKERS + 1)]
    connection.execute(sa.insert(schema.blocks), [*crowd, {"player": "z", "other": "y"}])

    found = results.fetch_entrants(connection, [FetchEntrant(player, "en") for player in "ayz"])

    assert [len(each.avoided) for each in found] == [blocking.MAX_BLOCKERS, 1, 1]


def test_a_ban_takes_a_player_off_the_board_until_it_is_lifted(connection):
    ada, _ = (accounts.sign_up(connection, SignUp(player, player, "hash"), START) for player in "ab")
    archive_log(connection, rated_log("g", "ab", (0,), 0))

    for banned, board in [(True, ["b"]), (False, ["a", "b"])]:
        accounts.set_banned(connection, "a", ada.identity, banned)
        assert [each.id for each in results.list_leaders(connection, ListLeaders("en", 0, 9), START)] == board


def test_blocks_are_bounded(connection):
    for other in range(MAX_BLOCKS):
        blocking.set_block(connection, "a", str(other), True)
    blocking.set_block(connection, "a", "0", True)

    with pytest.raises(Refused, match="Unblock one"):
        blocking.set_block(connection, "a", "another", True)

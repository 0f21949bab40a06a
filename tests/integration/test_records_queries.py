"""The queries that take months, or hundreds of players, to reach through a server."""

import pytest
import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages.accounts import MAX_BLOCKS, SignUp
from lettrine.messages.results import ListLeaders
from lettrine.ratings.career import IDLE_PERIOD_MS, Career
from lettrine.ratings.glicko import Rating
from lettrine.records import accounts, blocking, rating, rebuilding, results, schema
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

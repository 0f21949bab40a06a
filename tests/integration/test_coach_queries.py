"""The queries of puzzles, reviews and entered games, on both databases."""

from itertools import combinations, islice

import pytest
import sqlalchemy as sa
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.lexicons.builtin import shipped
from lettrine.messages.advice import Puzzle, WeighedTurn
from lettrine.messages.archive import SaveReview
from lettrine.messages.entered_games import MAX_ENTERED_GAMES, DeleteEnteredGame, SavedGame
from lettrine.messages.puzzles import PickPuzzle, TryPuzzle
from lettrine.messages.reviews import Review
from lettrine.records import accounts, entered_games, puzzle_store, puzzle_tries, reviews, schema
from lettrine.rules.board import EMPTY_BOARD, Tile
from tests.support.accounts import archive_log, rated_log


def puzzles(count, **fields):
    """They differ by their racks. No query asks whether an answer is sound."""
    answer = WeighedTurn("move", (Tile(7, 7, "A"), Tile(7, 8, "T")), 4, 4, 0.5, "AT", "8H", "")
    base = {"language": "en", "board": EMPTY_BOARD, "answer": answer, "lead": 11, "themes": ()}
    base |= {"common": True, "difficulty": 1500}
    return [
        Puzzle(**base | fields, rack="AT" + "".join(more))
        for more in islice(combinations("BCDEFGHIJK", 2), count)
    ]


def pick(connection, player="a", theme=None, common=False, rating=1500):
    picked = puzzle_store.pick_near(connection, PickPuzzle(player, "en", theme, common), rating)
    return puzzle_store.fetch_puzzle(connection, picked)


def enter(connection, id, at=0, player="a"):
    game = SavedGame(id=id, saved_at=at, players=("Ann", "Bob"))
    entered_games.save_game(connection, player, game, shipped()["en"], None)


def test_the_next_puzzle_is_near_untried_as_asked_and_from_no_game_of_ones_own(connection):
    own, rare, *others = puzzles(42, themes=("bingo", "blank"), common=True)
    puzzle_store.add_puzzles(connection, [replace(p, difficulty=50 * n) for n, p in enumerate(others)], None)
    puzzle_store.add_puzzles(
        connection, [replace(rare, themes=("hook",), common=False, difficulty=9000)], None
    )
    archive_log(connection, rated_log("g", "ab", (0,), 0))
    review = Review("r", "done", "en", 0, 0)
    reviews.save_review(
        connection, SaveReview("g", review, [replace(own, themes=("leave",), difficulty=9000)])
    )
    reviews.save_review(connection, SaveReview("g", replace(review, done=1), []))

    assert reviews.fetch_review(connection, "r") == review
    assert all(500 <= pick(connection, rating=1000).rating.rating < 1500 for _ in range(20))
    assert pick(connection, "stranger", "leave").game == "g"
    hook = pick(connection, theme="hook")
    puzzle_tries.record_try(connection, TryPuzzle("a", hook.id, "1", ()), 0, 0)
    for player, theme, common in [("a", "leave", False), ("a", "hook", False), ("b", "hook", True)]:
        with pytest.raises(Refused, match="No puzzle"):
            pick(connection, player, theme, common)
    assert pick(connection, None, "hook").id == hook.id


def test_a_repeated_try_is_rated_once_and_the_first_set_stored_again_keeps_its_ratings(connection):
    puzzle_store.add_puzzles(connection, puzzles(1, difficulty=1500), None)
    puzzle = pick(connection)
    request = TryPuzzle("a", puzzle.id, "1", puzzle.puzzle.answer.tiles)

    first, repeat = (puzzle_tries.record_try(connection, request, 9, at) for at in (0, 1))
    puzzle_store.add_puzzles(connection, puzzles(1, difficulty=1500), None)

    view = puzzle_tries.view_of(connection, puzzle.id, "a")
    assert first == repeat == view.outcome
    assert (view.tried, view.solved, view.rating < 1500 < first.rating.after) == (1, 1, True)
    assert puzzle_tries.view_of(connection, puzzle.id, "b").outcome is None


def test_the_puzzle_of_the_day_goes_round_the_shipped_ones_in_common_words(connection):
    played, rare, *common = puzzles(5, common=True)
    puzzle_store.add_puzzles(connection, [played], "g")
    puzzle_store.add_puzzles(connection, [replace(rare, common=False), *common], None)

    days = [puzzle_store.choose_daily(connection, "en", day) for day in (0, 1, 2, 3, 4, 5, 0)]

    assert days == [*days[:3] * 2, days[0]]
    assert {puzzle_store.fetch_puzzle(connection, id).puzzle for id in days} == set(common)


def test_entered_games_are_bounded_and_a_late_request_undoes_no_newer_one(connection):
    for number in range(MAX_ENTERED_GAMES):
        enter(connection, str(number), at=5)

    enter(connection, "0", at=4)
    entered_games.delete_game(connection, DeleteEnteredGame("a", "0"), 4)

    assert entered_games.fetch_game(connection, "a", "0")[0].saved_at == 5
    with pytest.raises(Refused, match="Delete one"):
        enter(connection, "another")


def test_deletion_takes_a_players_own_rows_and_lets_no_more_in(connection):
    puzzle_store.add_puzzles(connection, puzzles(1), None)
    puzzle = pick(connection).id
    for player in "ab":
        enter(connection, "g", player=player)
        puzzle_tries.record_try(connection, TryPuzzle(player, puzzle, "1", ()), 0, 0)

    accounts.erase(connection, "a", None)

    for table in (schema.entered_games, schema.puzzle_tries, schema.solver_ratings):
        assert list(connection.scalars(sa.select(table.c.player))) == ["b"]
    with pytest.raises(Refused, match="deleted"):
        enter(connection, "late")

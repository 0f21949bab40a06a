import msgspec
import pytest

from lettrine.engine.bots import choose
from lettrine.engine.choice import MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.coach import judge_turn
from lettrine.engine.position import facing
from lettrine.engine.verdicts import PlayedTurn
from lettrine.formats.gcg.read import read_gcg
from lettrine.rules.notation import tiles_of
from lettrine.rules.presets import PRESETS
from lettrine.workers.played_turns import SEARCHES_A_COSTLY_TURN, looked_ahead, played_turns
from tests.support import shared_data
from tests.support.table import diagram
from tests.unit.engine.seats import ending, engine, reviewed, self_played, sheet_at, small_engine

CLUB, HOUSE = PRESETS["club"], diagram("HOUSE", "F8")


def move(square, word, board=HOUSE):
    return MoveChoice(tiles_of(board, square, word, "en"))


def verdict(rack, choice, searching=None, **more):
    return judge_turn(searching or engine("en"), PlayedTurn(facing(HOUSE, rack, "en", CLUB), choice, **more))


@pytest.mark.parametrize(
    ("words", "rack", "played", "reason"),
    [
        ("HOUSES RETAINS AH", "AEINRST", move("F7", "AH"), "bingo"),
        ("HOUSES AH", "?ABCDFG", move("8F", "HOUSEs"), "keeps_blank"),
        ("HOUSES HOUSED", "DEINRST", move("8F", "HOUSES"), "keeps_s"),
        ("HI", "IIUUVVW", move("F8", "HI"), "swap"),
        ("HA HAZE", "AEZBCDF", move("F8", "HA"), "points"),
        ("HE HU", "EUUNRST", move("F8", "HE"), "leave"),
    ],
)
def test_a_mistake_is_given_its_plainest_reason(tmp_path, words, rack, played, reason):
    position = facing(
        HOUSE, rack, "en", msgspec.structs.replace(CLUB, swap_min_bag=7 if reason == "swap" else 99)
    )
    found = judge_turn(small_engine(tmp_path, words), PlayedTurn(position, played))
    assert found.reason == reason
    assert found.equity_lost == pytest.approx(found.choices[0].equity - found.played.equity)


def test_the_best_turn_loses_nothing_and_needs_no_reason():
    best = choose(engine("en"), facing(HOUSE, "?BFGVWO", "en", CLUB), "expert", 0, 0)
    found = verdict("?BFGVWO", best)
    assert (found.equity_lost, found.reason, found.played) == (0, None, found.choices[0])
    assert found.top_scores[0].score > found.played.score


def test_a_withdrawn_move_is_judged_as_a_skip():
    found = verdict("AEINRST", move("K2", "TRAINES"), withdrawn=True)
    assert (found.played.type, found.reason) == ("skip", "withdrawn")


def test_a_swap_of_unnamed_tiles_is_taken_to_be_the_best_of_its_size():
    assert verdict("?EQRSVW", 3).played.tiles == "QVW"


@pytest.mark.parametrize("choice", [SwapChoice("Z"), move("8F", "HOUSED"), None])
def test_a_turn_that_was_no_choice_of_its_rack_gets_only_the_top_scores(choice):
    found = verdict("AEINRST", choice)
    assert (len(found.top_scores), found.played, found.equity_lost) == (5, None, None)


def test_an_ending_is_judged_by_the_solver(tmp_path):
    board = diagram("AX", "H8")
    position = ending(board, "ES", "Q")
    hasty = PlayedTurn(position, move("8H", "AXES", board), searches=100)
    found = judge_turn(small_engine(tmp_path, "AX AXE AXES"), hasty)
    assert (found.method, found.reason, found.equity_lost) == ("endgame", "endgame", 10)


def test_luck_is_in_the_tiles_drawn_and_not_in_those_kept():
    kind, cruel = (verdict(rack, SkipChoice(), kept_before="ER").luck for rack in ("?AEIRST", "ERUUVVW"))
    assert kind > 20
    assert cruel < -20
    assert verdict("?AEIRST", SkipChoice(), kept_before="?AEIRST").luck == 0


def test_swapping_four_vowels_to_keep_a_blank_is_no_mistake():
    swap = played_turns(read_gcg(shared_data.path("gcg/003.gcg").read_bytes()))[1]
    assert (swap.position.rack, swap.choice) == ("?AIOOOY", SwapChoice("OOOY"))
    for searches in (0, SEARCHES_A_COSTLY_TURN):
        found = judge_turn(engine("en"), msgspec.structs.replace(swap, searches=searches))
        assert found.reason is None
        assert found.equity_lost < 3


def test_a_review_follows_the_game_to_its_result_and_tells_a_weak_player_from_a_strong_one():
    accuracies = []
    for level in ("beginner", "expert"):
        *_, table = self_played("en", "club", 3, level)
        review = reviewed(sheet_at(table), ahead=False)
        assert len(review.chances) == len(review.turns) + 1 == table.game.turn + 1
        assert all(sum(chances) == pytest.approx(1, abs=0.002) for chances in review.chances)
        assert [review.chances[-1][seat] for seat in table.game.result.winners] == [1]
        assert [turn.win_chance for turn in review.turns] == [
            chances[turn.seat] for turn, chances in zip(review.turns, review.chances[1:], strict=True)
        ]
        accuracies.append(review.players[0].accuracy)
    assert 0 < accuracies[0] < 0.5 < 0.9 < accuracies[1]
    # This review goes by equity alone, as `expert` does until the endgame.
    assert {turn.equity_lost for turn in review.turns[:15]} == {0}


def test_points_that_throw_away_winning_chances_are_a_loss():
    sheet = read_gcg(shared_data.path("gcg/024.gcg").read_bytes())
    (turn,) = (turn for entry, turn in played_turns(sheet).items() if sheet.entries[entry].turn == 21)
    found = judge_turn(engine("en"), msgspec.structs.replace(turn, searches=SEARCHES_A_COSTLY_TURN))
    assert found.equity_lost > max(5, found.choices[0].equity - found.played.equity)
    assert found.reason


@pytest.mark.parametrize("position", [facing(HOUSE, "A", "en", CLUB), ending(HOUSE, "A", "B")])
def test_a_very_long_game_gets_no_more_searches_than_a_long_one(position):
    games = [dict.fromkeys(range(turns), PlayedTurn(position, SkipChoice())) for turns in (50, 300)]
    long, longest = (sum(turn.searches for turn in looked_ahead(game).values()) for game in games)
    assert 0 < longest <= long


def test_a_turn_is_not_blamed_for_the_resignation_that_follows_it():
    table = next(table for table in self_played("en", "club", 3) if table.game.turn == 3)
    table.resign()
    last = reviewed(sheet_at(table), ahead=False).turns[-1]
    assert 0 < last.win_chance == last.played.win_chance < 1

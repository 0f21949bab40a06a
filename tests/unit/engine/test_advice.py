import pytest
from msgspec.structs import replace

from lettrine.engine.advice import advice_of, advise
from lettrine.engine.budget import Budget
from lettrine.engine.chances import odds_of
from lettrine.engine.choice import MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.judge import Judge
from lettrine.engine.position import Opponent, facing
from lettrine.engine.tried import option_for
from lettrine.rules.board import EMPTY_BOARD, Tile
from lettrine.rules.notation import tiles_of
from lettrine.rules.presets import PRESETS
from lettrine.rules.tiles import TILE_SETS, TileSet
from tests.support.table import diagram
from tests.unit.engine.seats import ending, engine, position_at, self_played, small_engine

CLUB, HOUSE = PRESETS["club"], diagram("HOUSE", "F8")


def simulated(searching, position, tried=None, searches=1500):
    judge = Judge(searching, position)
    return advice_of(judge, Budget(60, searches), 5, tried and option_for(judge, tried, judge.own_worth()))


def test_with_no_time_turns_are_ranked_by_equity_and_a_swap_is_among_them():
    advice = advise(engine("en"), facing(HOUSE, "IIIUUVW", "en", CLUB), seconds=0, count=50)
    equities = [turn.equity for turn in advice.best]
    assert equities == sorted(equities, reverse=True)
    assert [turn.type for turn in advice.best].count("swap") == 1
    assert (advice.spread, advice.exact, advice.method) == (None, False, "equity")


def test_a_first_move_is_not_listed_again_going_down():
    best = advise(engine("en"), facing(EMPTY_BOARD, "AEGLRSZ", "en", CLUB), seconds=0).best
    assert {tile.row for turn in best for tile in turn.tiles} == {7}


def test_with_no_move_and_no_swap_the_advice_is_to_skip(tmp_path):
    position = replace(facing(HOUSE, "Q", "en", CLUB), rules=replace(CLUB, swap_min_bag=200))
    for seconds in (0, 5):
        (only,) = advise(small_engine(tmp_path, "HOUSE"), position, seconds=seconds).best
        assert (only.type, only.tiles, only.leave) == ("skip", (), "Q")


def test_a_non_word_is_weighed_but_never_suggested():
    bluff = MoveChoice(tiles_of(HOUSE, "K2", "ZQXVWAS", "en"))
    advice = simulated(engine("en"), facing(HOUSE, "AQSVWXZ", "en", CLUB), bluff)
    assert (advice.tried.word, advice.tried.leave) == ("ZQXVWAS", "")
    assert advice.tried.equity > advice.best[0].equity
    assert "ZQXVWAS" not in [turn.word for turn in advice.best]


@pytest.mark.parametrize(
    ("tried", "cause"),
    [
        (SwapChoice("ZZ"), "does not hold ZZ"),
        (SwapChoice(""), "at least one tile"),
        (MoveChoice((Tile(0, 0, "A"), Tile(0, 1, "S"))), "must touch"),
        (MoveChoice((Tile(7, 10, "S", blank=True),)), r"does not hold \?"),
    ],
)
def test_a_turn_that_does_not_fit_is_refused_with_its_cause(tried, cause):
    with pytest.raises(ValueError, match=cause):
        advise(engine("en"), facing(HOUSE, "AQSVWXZ", "en", CLUB), seconds=0, tried=tried)


@pytest.mark.parametrize(
    ("rack", "other", "cause"),
    [("Z", "Z", "the racks hold 2 of Z"), ("A", "a", "opponent's rack holds 'a'"), ("", "A", "empty")],
)
def test_an_impossible_position_has_its_cause(rack, other, cause):
    with pytest.raises(ValueError, match=cause):
        facing(HOUSE, rack, "en", CLUB, opponent_rack=other)


def test_a_simulation_deals_the_opponent_the_tiles_that_they_are_known_to_hold(tmp_path):
    small = small_engine(tmp_path, "AT AX AXQZJ")
    firsts = [
        simulated(small, facing(EMPTY_BOARD, "ATX", "en", CLUB, opponent_rack=known), SkipChoice()).best
        for known in ("QZJ", "EEEEEEE")
    ]
    against_it, harmless = (next(turn.word for turn in best if turn.type == "move") for best in firsts)
    assert (against_it, harmless) == ("AT", "AX")


def test_far_behind_it_gives_up_points_for_the_one_draw_that_wins_but_not_when_ahead(tmp_path):
    # Laying the T keeps the Q for a word that needs the only Z. Laying the Q is worth more on average.
    small = small_engine(tmp_path, "AT AQT EEEEEZQAT")
    values = TILE_SETS["en"].values | {"Q": 60, "E": 0, "Z": 400, "V": 0}
    position = replace(
        facing(diagram("AT", "H8"), "EEEEEQT", "en", replace(CLUB, swap_min_bag=99)),
        board=diagram("A", "H8"),
        tiles=TileSet({"A": 1, "T": 1, "Q": 1, "E": 5, "Z": 1, "V": 20}, values),
        bag=14,
    )
    ahead, behind = (simulated(small, replace(position, score=lead), searches=4000) for lead in (0, -300))
    assert (ahead.best[0].word, behind.best[0].word) == ("AQT", "AT")


def test_the_same_position_gets_the_same_advice():
    position = facing(HOUSE, "ADEGLRT", "en", CLUB, scores=(10, 60))
    assert simulated(engine("en"), position) == simulated(engine("en"), position)


def test_a_lead_is_safer_later_and_with_the_turn():
    odds = odds_of("en", 50)
    early, late, waiting = (
        odds.chances([60, 0], seat, unseen)[0] for seat, unseen in [(0, 80), (0, 20), (1, 80)]
    )
    assert 0.5 < waiting < early < late < 1
    assert sum(odds.chances([10, 900_000, -5], 2, 500)) == pytest.approx(1)


@pytest.mark.parametrize(("language", "rules"), [("en", "classic"), ("fr", "club")])
def test_chances_are_borne_out_by_games(language, rules):
    odds, predicted, won = odds_of(language, PRESETS[rules].seven_tile_bonus), [], []
    for seed in range(12):
        firsts = []
        for table in self_played(language, rules, seed):
            firsts.append(odds.chances(table.scores, table.game.to_move, len(position_at(table).unseen))[0])
        predicted += firsts
        won += [table.scores[0] > table.scores[1]] * len(firsts)
    # A coin's mean squared error is 0.25.
    assert sum((chance - result) ** 2 for chance, result in zip(predicted, won, strict=True)) < 0.21 * len(
        won
    )


def test_a_strong_non_word_does_not_cut_the_simulation_short():
    position, bluff = facing(EMPTY_BOARD, "AEGLOUV", "en", CLUB), tiles_of(EMPTY_BOARD, "8D", "VGLAEOU", "en")
    judge, budget = Judge(engine("en"), position), Budget(60, 1500)
    advice = advice_of(judge, budget, 5, option_for(judge, MoveChoice(bluff), judge.own_worth()))
    assert advice.best[0].equity < advice.tried.equity
    assert budget.searches <= 0


@pytest.mark.parametrize(
    "changes",
    [
        {"opponents": (Opponent(7, 0),) * 6, "bag": 10},
        {"bag": 5000},
        {"bag": -900},
        {"opponents": (Opponent(1, 0, "AB"),)},
        {"opponents": (Opponent(7, 0, "ZZ"),)},
    ],
)
def test_a_position_that_cannot_be_dealt_is_refused_before_a_kernel_reads_it(changes):
    with pytest.raises(ValueError, match=r"seats|bag|known"):
        advise(engine("en"), replace(facing(HOUSE, "AEGLOUV", "en", CLUB), **changes), seconds=1)


def test_a_swap_is_not_credited_with_emptying_the_bag():
    judge = Judge(engine("en"), replace(facing(HOUSE, "IIIUUVW", "en", CLUB), bag=8))
    worth = judge.own_worth()
    # To lay seven tiles would leave one in the bag, which is worth a few points.
    assert judge.swap(0, worth).equity < worth[0] - 1


def test_going_out_among_three_takes_each_rack_from_its_holder(tmp_path):
    position = ending(diagram("AT", "H8"), "S", "QZ")
    chances = [
        advise(
            small_engine(tmp_path, "ATS"), replace(position, opponents=(Opponent(1, lead),) * 2), seconds=0
        )
        for lead in (32, 34)
    ]
    assert [advice.best[0].win_chance for advice in chances] == [1, 0]

import pytest
from msgspec import json

from lettrine.game_model.deadlines import imposed_by_time
from lettrine.game_model.views import notice_of, view_of
from lettrine.rules.check import check
from lettrine.rules.clock import ABANDONED_MS, Clock
from lettrine.rules.commands import Challenge, Forfeit, Move
from lettrine.rules.events import Challenged, ChallengeLapsed, Withdrawal
from lettrine.rules.notation import tiles_of
from lettrine.rules.presets import Rules
from lettrine.rules.questions import CheckWords
from tests.support.histories import history_of, steps_of
from tests.support.table import Table, diagram
from tests.unit.rules.refusals import refused

every_rule = pytest.mark.parametrize("rule", ["single", "double", "five", "fisf"])

WORDS = {"CAT", "CATS", "SO", "SOT"}
CAT = diagram("CAT", "G8")
# SO, down from the end of CAT, also makes CATS, for 8 points. SX makes one word and one non-word.
VALID, MIXED, NON_WORD = "J8 SO", "J8 SX", "8G CATX"


def after(move, rule, rack="SOXEEEE", bag="BDFGHJKLM", **setup):
    table = Table(rules=Rules(challenge=rule), words=WORDS, **setup)
    table.position(CAT, [rack, "AEINRTU"], bag, scores=[100, 100]).move(move)
    return table


def opened(rule, words):
    """Return a real game, whose events fold, after its first move."""
    table = Table(rules=Rules(challenge=rule), words=words).start()
    table.move("8H " + table.racks[table.game.to_move].replace("?", "")[:3])
    return table


def test_void_is_never_written_and_is_the_same_as_no_rule():
    assert json.decode(b'{"challenge":"void"}', type=Rules) == Rules()
    assert b"challenge" not in json.encode(Rules(challenge="void"))
    assert json.encode(Rules(challenge="five")).endswith(b',"challenge":"five"}')


def test_under_void_there_is_never_anything_to_challenge():
    table = after(VALID, "void")
    with refused("nothing_to_challenge"):
        table.challenge()


@pytest.mark.parametrize(
    ("rule", "scores", "to_move", "turn"),
    [
        ("single", [108, 100], 1, 1),
        ("double", [108, 100], 0, 2),
        ("five", [118, 100], 1, 1),
        ("fisf", [108, 90], 1, 1),
    ],
)
def test_challenging_two_valid_words_costs_what_the_rule_says(rule, scores, to_move, turn):
    table = after(VALID, rule)
    assert table.game.challengeable == ("SO", "CATS")
    board = table.game.board
    assert table.challenge().words == ("CATS", "SO")
    assert (table.scores, table.game.to_move, table.game.turn) == (scores, to_move, turn)
    assert (table.game.board, table.game.challengeable) == (board, ())
    assert table.game.seats[1].idle == (rule == "double")


@every_rule
@pytest.mark.parametrize("move", [NON_WORD, MIXED])
def test_a_move_with_a_non_word_is_withdrawn(rule, move):
    table = after(move, rule)
    moved, drawn = table.events[-1], table.game.drawn
    event = table.challenge()
    assert event == Challenged(1, event.id, event.words, Withdrawal(moved.tiles, moved.score, moved.drawn))
    game = table.game
    assert (game.board, game.bag, game.drawn) == (CAT, "BDFGHJKLM", drawn)
    assert (table.racks[0], table.scores) == ("SOXEEEE", [100, 100])
    assert (game.to_move, game.turn, [seat.idle for seat in game.seats]) == (1, 1, [1, 0])


@pytest.mark.parametrize(
    ("rule", "gain"), [("single", (0, 0)), ("double", (0, 0)), ("five", (5, 0)), ("fisf", (0, -5))]
)
def test_naming_only_the_valid_word_of_a_mixed_move_fails_and_spends_the_challenge(rule, gain):
    table = after(MIXED, rule)
    before = table.scores
    assert table.challenge("CATS").withdrawal is None
    assert table.scores == [before[0] + gain[0], before[1] + gain[1]]
    with refused("nothing_to_challenge"):
        table.challenge("SX")


@every_rule
def test_only_the_player_on_turn_can_challenge_and_only_words_that_the_move_made(rule):
    table = after(MIXED, rule)
    with refused("not_your_turn"):
        table.challenge(seat=0)
    with refused("nothing_to_challenge"):
        table.challenge("SX", "CAT")
    with refused("stale_turn"):
        table.take(Challenge("bob", "late", 0))


@every_rule
def test_any_other_turn_accepts_the_move_and_its_non_word_stays(rule):
    table = after(NON_WORD, rule)
    table.skip()
    assert "CATX" in table.game.board[7]
    with refused("nothing_to_challenge"):
        table.challenge()
    table.move("8G CATXE")
    assert table.challenge().withdrawal
    assert "CATX." in table.game.board[7]


def test_a_withdrawn_move_counts_towards_the_end_by_idle_rounds():
    table = Table(rules=Rules(idle_rounds=1, challenge="five"), words=WORDS)
    table.position(CAT, ["X", "Q"], "BD", to_move=1).skip()
    table.move(NON_WORD)
    table.challenge()
    assert (table.game.result.reason, table.scores) == ("stalemate", [-8, -10])


@every_rule
def test_a_move_that_goes_out_waits_to_be_accepted_and_keeps_the_seed_secret(rule):
    table = after(MIXED, rule, "SX", bag="")
    assert (table.game.status, table.game.to_move, table.game.seed) == ("playing", 1, None)
    with refused("not_your_turn"):
        table.move("G8 CA")
    table.skip()
    assert (table.game.result.reason, table.scores) == ("out", [122, 93])


@pytest.mark.parametrize(
    ("rule", "scores"),
    [("single", [115, 93]), ("double", [115, 93]), ("five", [125, 93]), ("fisf", [115, 83])],
)
def test_a_failed_challenge_of_a_move_that_goes_out_ends_the_game(rule, scores):
    table = after(VALID, rule, "SO", bag="")
    table.challenge()
    assert (table.game.result.reason, table.scores) == ("out", scores)


@every_rule
def test_play_goes_on_when_a_move_that_went_out_is_withdrawn(rule):
    table = after(MIXED, rule, "SX", bag="")
    table.challenge()
    assert (table.game.status, table.game.to_move, table.racks[0]) == ("playing", 1, "SX")


@every_rule
@pytest.mark.parametrize("reason", ["time", "abandoned"])
def test_running_out_of_time_or_a_claim_ends_the_game_as_out(rule, reason):
    table = after(VALID, rule, "SO", bag="", clock=Clock(60) if reason == "time" else None)
    table.now = ABANDONED_MS
    assert isinstance(table.take(Forfeit(None, reason)), ChallengeLapsed)
    assert (table.game.result.reason, table.game.leavers, table.scores) == ("out", (), [115, 93])


@every_rule
def test_the_challenger_s_clock_runs_and_only_a_lost_turn_earns_the_increment(rule):
    table = after(VALID, rule, clock=Clock(60, increment_seconds=5))
    table.now = 20_000
    table.challenge()
    assert table.game.seats[1].remaining_ms == (45_000 if rule == "double" else 40_000)
    assert table.game.flag_at == (85_000 if rule == "double" else 60_000)


@every_rule
def test_a_challenge_that_comes_after_the_flag_is_too_late(rule):
    table = Table(rules=Rules(challenge=rule), words=(), clock=Clock(60)).start()
    table.move("8H " + table.racks[table.game.to_move].replace("?", "")[:3])
    challenger = table.game.to_move
    late = Challenge(table.game.seats[challenger].player, "late", 1)
    assert imposed_by_time(history_of(table), late, 59_999, ()).overdue is None
    table.now = 60_000
    with refused("not_your_turn"):
        table.take(late)
    table.take(imposed_by_time(history_of(table), late, table.now, ()).overdue)
    assert (table.game.result.reason, table.game.leavers) == ("time", (challenger,))


@every_rule
@pytest.mark.parametrize("words", [None, ()], ids=["valid", "invalid"])
def test_a_challenge_sent_twice_is_known_with_or_without_its_words(rule, words):
    table = opened(rule, words)
    player, named = table.game.seats[table.game.to_move].player, table.game.challengeable
    table.take(Challenge(player, "once", 1))
    history = history_of(table)
    assert history.holds(Challenge(player, "once", 1))
    assert history.holds(Challenge(player, "once", 1, named))
    assert not history.holds(Challenge(player, "again", 1))
    with refused("id_reused"):
        history.holds(Challenge(player, "once", 1, ("OTHER",)))


@every_rule
def test_nothing_tells_whether_an_unchallenged_word_is_valid(rule):
    def shown(table):
        line, history = steps_of(table)[-1]
        notice = notice_of(line, history.game)
        texts = [
            notice.public,
            *notice.own.values(),
            *(json.encode(view_of(history, p)) for p in ("ann", "bob")),
        ]
        return table.events[1:], [bytes(text).replace(line.hash.encode(), b"") for text in texts]

    assert shown(opened(rule, None)) == shown(opened(rule, ()))
    table = Table(rules=Rules(challenge=rule)).position(CAT, ["SX"])
    asked = check(table.game, Move("ann", "m", 0, tuple(tiles_of(CAT, "J8", "SX"))))
    assert not any(isinstance(question, CheckWords) for question in asked)


def test_everybody_is_shown_the_tiles_that_go_back_and_only_the_mover_the_rack():
    table = opened("double", ())
    moved, rack = table.events[-1], table.states[-2].seats[table.events[-1].seat].rack
    table.challenge()
    line, history = steps_of(table)[-1]
    notice = notice_of(line, history.game)
    public = json.decode(bytes(notice.public))
    assert (public["withdrawal"]["returned"], "rack" in public) == (moved.drawn, False)
    assert {who: json.decode(bytes(text))["rack"] for who, text in notice.own.items()} == {
        table.game.seats[moved.seat].player: rack
    }


@every_rule
def test_a_late_challenge_does_not_shorten_a_clock_by_days(rule):
    table = after(VALID, rule, clock=Clock(days_per_turn=3))
    table.now = ABANDONED_MS - 1
    table.challenge()
    assert table.game.seats[1].remaining_ms == ABANDONED_MS

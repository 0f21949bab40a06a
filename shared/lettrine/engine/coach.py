"""Judging a turn that was played: what it lost and why, and how kind the bag had been."""

from lettrine.engine.advice import advice_of
from lettrine.engine.analysis import best_moves
from lettrine.engine.budget import Budget
from lettrine.engine.choice import SkipChoice, SwapChoice
from lettrine.engine.generator import part_of
from lettrine.engine.judge import Judge, Option
from lettrine.engine.kernels.worth import Worth
from lettrine.engine.library import Engine
from lettrine.engine.luck import luck_of
from lettrine.engine.tried import option_for, slots_of
from lettrine.engine.verdicts import PlayedTurn, Verdict
from lettrine.messages.advice import Method, Reason, WeighedTurn
from lettrine.messages.reviews import Suggestion
from lettrine.rules.tiles import BLANK, RACK_SIZE

TURNS_SHOWN = 5
MISTAKE = 5
"""The least loss of equity that is given a reason. A smaller one is within what the engine may get wrong."""
LONGEST_SECONDS = 9


def judge_turn(engine: Engine, turn: PlayedTurn) -> Verdict:
    """Unless a turn takes over `LONGEST_SECONDS`, the same question gets the same verdict."""
    highest = best_moves(engine, turn.position, TURNS_SHOWN)
    top_scores = tuple(Suggestion(m.tiles, m.word, m.square, m.score, m.leave) for m in highest)
    judge = Judge(engine, turn.position)
    worth = judge.own_worth()
    if not turn.position.opponents or (option := _played(judge, turn, worth)) is None:
        return Verdict(top_scores)
    budget = Budget(LONGEST_SECONDS, turn.searches) if turn.searches else None
    advice = advice_of(judge, budget, TURNS_SHOWN, option)
    best, played = advice.best[0], advice.tried
    assert played
    lost, reason = _loss(judge, best, played, advice.method), None
    if lost >= MISTAKE:
        reason = "withdrawn" if turn.withdrawn else _reason(judge, best, played, worth, lost)
    return Verdict(
        top_scores, advice.best, played, lost, reason, advice.method, luck_of(judge, turn.kept_before)
    )


def _played(judge: Judge, turn: PlayedTurn, worth: Worth) -> Option | None:
    """A withdrawn move comes to a skip. A swap of unnamed tiles is taken to be the best of its size."""
    choice = SkipChoice() if turn.withdrawn else turn.choice
    if choice is None:
        return None
    if isinstance(choice, int):
        leaves = [
            kept for kept in range(1 << len(judge.rack)) if kept.bit_count() == len(judge.rack) - choice
        ]
        kept = max(leaves, key=lambda kept: worth[kept], default=-1)
        choice = SwapChoice(part_of(judge.rack, ~kept).decode())
    try:
        return option_for(judge, choice, worth)
    except ValueError:
        return None


def _loss(judge: Judge, best: WeighedTurn, played: WeighedTurn, method: Method) -> float:
    """A simulation ranks by winning chances, so a turn with more points can still be a loss."""
    lost = max(0.0, best.equity - played.equity)
    if method == "simulation":
        lost = max(
            lost, judge.odds.in_points(best.win_chance - played.win_chance, len(judge.position.unseen))
        )
    return round(lost, 1)


def _reason(judge: Judge, best: WeighedTurn, played: WeighedTurn, worth: Worth, lost: float) -> Reason:
    """Name the plainest difference that accounts for a good part of the loss."""
    position, enough = judge.position, lost / 2
    if not position.bag:
        return "goes_out" if played.leave and not best.leave else "endgame"
    if position.rules.seven_tile_bonus and _lays_all(best) and not _lays_all(played):
        return "bingo"
    if best.leave.count(BLANK) > played.leave.count(BLANK):
        return "keeps_blank"
    if best.type == "swap" and played.type != "swap":
        return "swap"
    if best.score - played.score >= enough:
        return "points"
    if worth[slots_of(judge.rack, best.leave)] - worth[slots_of(judge.rack, played.leave)] >= enough:
        return "keeps_s" if "S" in best.leave and "S" not in played.leave else "leave"
    return "board"


def _lays_all(turn: WeighedTurn) -> bool:
    return turn.type == "move" and len(turn.tiles) == RACK_SIZE

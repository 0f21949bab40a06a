"""From the coach's verdicts on a game's turns to its review."""

import math
from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from lettrine.audit.supply import Supply, supplies
from lettrine.engine.chances import final_chances, odds_of
from lettrine.engine.verdicts import Verdict
from lettrine.formats.sheet import TURN_KINDS, Leaving, Sheet
from lettrine.messages.reviews import Review, ReviewedPlayer, ReviewedTurn, TurningPoint
from lettrine.workers.played_turns import is_withdrawn

POINTS_OF_EACH_KIND = 3
NOTABLE_MISS = 20
ACCURACY_POINTS = 12
"""A turn that loses this much equity has an accuracy of 1/e."""

Chances = tuple[float, ...]


def with_findings(review: Review, sheet: Sheet, verdicts: Mapping[int, Verdict]) -> Review:
    """`verdicts` is by entry. A turn with none is still listed."""
    turns, before = [], list(supplies(sheet))
    chances = [_by_scores(sheet, 0, before[0])] if before else []
    for index, entry in enumerate(sheet.entries):
        if entry.kind in TURN_KINDS:
            verdict = verdicts.get(index, Verdict(()))
            chances.append(_chances_after(sheet, entry.turn, entry.seat, verdict, before))
            turns.append(_reviewed_turn(sheet, index, verdict, chances[-1][entry.seat]))
    return replace(
        review,
        turns=tuple(turns),
        players=tuple(_reviewed_player(seat, turns) for seat in range(len(sheet.players))),
        turning_points=turning_points(sheet, turns),
        chances=tuple(chances),
    )


def _reviewed_turn(sheet: Sheet, index: int, verdict: Verdict, win_chance: float) -> ReviewedTurn:
    """A withdrawn move scores nothing. One that beats our best, in another lexicon's words, misses none."""
    entry, best = sheet.entries[index], verdict.top_scores
    score = 0 if is_withdrawn(sheet, index) else entry.score
    return ReviewedTurn(
        entry=index,
        turn=entry.turn,
        seat=entry.seat,
        score=score,
        missed=max(0, best[0].score - score) if best else 0,
        best=best,
        win_chance=win_chance,
        choices=verdict.choices,
        played=verdict.played,
        equity_lost=verdict.equity_lost,
        reason=verdict.reason,
        method=verdict.method,
        luck=verdict.luck,
    )


def _reviewed_player(seat: int, turns: Sequence[ReviewedTurn]) -> ReviewedPlayer:
    own = [turn for turn in turns if turn.seat == seat]
    scored = sum(turn.score for turn in own if turn.best)
    possible = scored + sum(turn.missed for turn in own)
    losses = [turn.equity_lost for turn in own if turn.equity_lost is not None]
    accuracies = [math.exp(-loss / ACCURACY_POINTS) for loss in losses]
    return ReviewedPlayer(
        scored=scored,
        possible=possible,
        share=round(scored / possible, 3) if possible else None,
        accuracy=round(sum(accuracies) / len(accuracies), 3) if accuracies else None,
        equity_lost=round(sum(losses, 0.0), 1),
        luck=round(sum((turn.luck or 0 for turn in own), 0.0), 1),
    )


def _chances_after(sheet: Sheet, turn: int, seat: int, verdict: Verdict, before: Sequence[Supply]) -> Chances:
    """The coach knows the mover's chance best. The others share the rest by their scores."""
    following = len(sheet.entries_until(turn))
    # If somebody then leaves, that decides the game, and the turn does not.
    ends = following == len(sheet.entries) and sheet.entries[-1].kind not in get_args(Leaving)
    if ends and sheet.status == "finished":
        winners = sheet.result.winners if sheet.result else ()
        marks = [each in winners for each in range(len(sheet.players))] if winners else sheet.final.scores
        return _rounded(final_chances(marks))
    chances = _by_scores(sheet, following, before[min(following, len(before) - 1)])
    if verdict.played is None:
        return chances
    own, others = verdict.played.win_chance, [max(chance, 1e-6) for chance in chances]
    rest = (1 - own) / (sum(others) - others[seat])
    return _rounded([own if each == seat else rest * chance for each, chance in enumerate(others)])


def _by_scores(sheet: Sheet, index: int, supply: Supply) -> Chances:
    """Return the chances just before an entry. A seat that has left has none."""
    position = sheet.before(index)
    on_turn = position.to_move or 0
    left = {entry.seat for entry in sheet.entries[:index] if entry.kind in get_args(Leaving)}
    scores = [-math.inf if seat in left else score for seat, score in enumerate(position.scores)]
    unseen = max(0, supply.bag + sum(supply.racks) - supply.racks[on_turn])
    odds = odds_of(sheet.language, sheet.seven_tile_bonus)
    return _rounded(odds.chances(scores if len(left) < len(scores) else position.scores, on_turn, unseen))


def _rounded(chances: Sequence[float]) -> Chances:
    return tuple(round(chance, 3) for chance in chances)


def turning_points(sheet: Sheet, turns: Sequence[ReviewedTurn]) -> tuple[TurningPoint, ...]:
    """Return the last few turns that took the lead from another player, and the costliest misses."""
    leader, leads = None, []
    for turn in turns:
        scores = sheet.position(turn.turn).scores
        if scores.count(max(scores)) == 1:
            # The second turn of a game overtakes the first too often to mean anything.
            if leader not in (None, scores.index(max(scores))) and turn.turn > len(scores):
                leads.append(turn.turn)
            leader = scores.index(max(scores))
    misses = sorted((turn for turn in turns if turn.missed >= NOTABLE_MISS), key=lambda turn: -turn.missed)
    points = {turn.turn: TurningPoint(turn.turn, "miss") for turn in misses[:POINTS_OF_EACH_KIND]}
    points |= {turn: TurningPoint(turn, "lead") for turn in leads[-POINTS_OF_EACH_KIND:]}
    return tuple(points[turn] for turn in sorted(points))

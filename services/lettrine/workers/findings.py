"""From a score sheet to the positions to search, and from their best moves to a review."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from lettrine.audit.supply import supplies
from lettrine.engine.position import SeatPosition, alone
from lettrine.engine.possible import check_possible
from lettrine.formats.sheet import TURN_KINDS, Sheet
from lettrine.messages.reviews import ReviewedPlayer, ReviewedTurn, Suggestion, TurningPoint
from lettrine.rules.presets import Rules

POINTS_OF_EACH_KIND = 3
NOTABLE_MISS = 20


def positions_in(sheet: Sheet) -> dict[int, SeatPosition]:
    """Return, by entry, each turn's position, if its whole rack is known and a game could have reached it."""
    positions = {}
    for index, (entry, supply) in enumerate(zip(sheet.entries, supplies(sheet), strict=True)):
        if entry.kind in TURN_KINDS and entry.rack and len(entry.rack) >= supply.racks[entry.seat]:
            board = sheet.before(index).board
            try:
                check_possible(board, entry.rack, sheet.tiles)
            except ValueError:
                continue
            position = alone(
                board, entry.rack, sheet.language, Rules(seven_tile_bonus=sheet.seven_tile_bonus)
            )
            positions[index] = replace(position, tiles=sheet.tiles, premiums=sheet.premiums)
    return positions


def reviewed_turns(sheet: Sheet, best: Mapping[int, Sequence[Suggestion]]) -> tuple[ReviewedTurn, ...]:
    """A withdrawn move scores nothing. One that beats our best, in another lexicon's words, misses none."""
    turns = []
    for index, entry in enumerate(sheet.entries):
        if entry.kind in TURN_KINDS:
            withdrawn = any(later.kind == "withdrawal" for later in sheet.entries[index + 1 : index + 2])
            score, moves = 0 if withdrawn else entry.score, tuple(best.get(index, ()))
            missed = max(0, moves[0].score - score) if moves else 0
            turns.append(ReviewedTurn(index, entry.turn, entry.seat, score, missed, moves))
    return tuple(turns)


def reviewed_players(seats: int, turns: Sequence[ReviewedTurn]) -> tuple[ReviewedPlayer, ...]:
    players = []
    for seat in range(seats):
        own = [turn for turn in turns if turn.seat == seat and turn.best]
        scored = sum(turn.score for turn in own)
        possible = scored + sum(turn.missed for turn in own)
        players.append(ReviewedPlayer(scored, possible, round(scored / possible, 3) if possible else None))
    return tuple(players)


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

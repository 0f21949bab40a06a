"""From a score sheet to the turns that the coach is asked about, and how long it thinks about each."""

from collections.abc import Mapping

from msgspec.structs import replace

from lettrine.audit.supply import Supply, supplies
from lettrine.engine.choice import Choice, MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.position import Opponent, SeatPosition, alone
from lettrine.engine.possible import check_possible
from lettrine.engine.verdicts import PlayedTurn, Verdict
from lettrine.formats.sheet import TURN_KINDS, Entry, Sheet
from lettrine.rules.board import from_rack
from lettrine.rules.presets import PRESETS
from lettrine.rules.tiles import without

# A longer game than usual gets no more searches in all.
SEARCHES_FOR_TURNS, USUAL_TURNS = 75_000, 30
SEARCHES_FOR_ENDGAMES, USUAL_ENDGAMES = 80_000, 4
SEARCHES_A_COSTLY_TURN = 12_000
COSTLY_TURNS = 5
MOST_OPPONENTS = 3

PlayedTurns = dict[int, PlayedTurn]
"""By the turn's entry in the sheet."""


def played_turns(sheet: Sheet) -> PlayedTurns:
    """Return each turn whose whole rack is known, in a position that a game could have reached."""
    turns, kept = {}, dict[int, str]()
    for index, (entry, supply) in enumerate(zip(sheet.entries, supplies(sheet), strict=True)):
        if entry.kind not in TURN_KINDS:
            continue
        withdrawn, kept_before = is_withdrawn(sheet, index), kept.pop(entry.seat, "")
        if position := _position(sheet, index, supply):
            turns[index] = PlayedTurn(position, _choice(entry), withdrawn, kept_before)
            if entry.play and not withdrawn:
                kept[entry.seat] = without(position.rack, from_rack(entry.play.tiles))
            elif len(entry.letters) == entry.swapped:
                kept[entry.seat] = without(position.rack, entry.letters)
    return turns


def is_withdrawn(sheet: Sheet, index: int) -> bool:
    return any(later.kind == "withdrawal" for later in sheet.entries[index + 1 : index + 2])


def looked_ahead(turns: PlayedTurns) -> PlayedTurns:
    """Every turn is simulated a little, or a sound choice against equity would pass for a loss."""
    endgames = sum(turn.position.is_endgame for turn in turns.values())
    to_solve = SEARCHES_FOR_ENDGAMES // max(USUAL_ENDGAMES, endgames)
    to_simulate = SEARCHES_FOR_TURNS // max(USUAL_TURNS, len(turns) - endgames)
    return {
        entry: replace(turn, searches=to_solve if turn.position.is_endgame else to_simulate)
        for entry, turn in turns.items()
    }


def costliest(turns: PlayedTurns, verdicts: Mapping[int, Verdict]) -> PlayedTurns:
    """Return the turns to simulate again, at more length."""
    losses = {entry: each.equity_lost for entry, each in verdicts.items() if each.method == "simulation"}
    worst = sorted(filter(losses.get, losses), key=lambda entry: -(losses[entry] or 0))[:COSTLY_TURNS]
    return {entry: replace(turns[entry], searches=SEARCHES_A_COSTLY_TURN) for entry in worst}


def _position(sheet: Sheet, index: int, supply: Supply) -> SeatPosition | None:
    entry, before = sheet.entries[index], sheet.before(index)
    if not entry.rack or len(entry.rack) < supply.racks[entry.seat]:
        return None
    try:
        check_possible(before.board, entry.rack, sheet.tiles)
    except ValueError:
        return None
    # A sheet does not say when a swap is allowed, so that is taken from the preset that its bonus suggests.
    rules = replace(
        PRESETS["club" if sheet.seven_tile_bonus else "classic"], seven_tile_bonus=sheet.seven_tile_bonus
    )
    position = replace(
        alone(before.board, entry.rack, sheet.language, rules), tiles=sheet.tiles, premiums=sheet.premiums
    )
    seats = [*range(entry.seat + 1, len(supply.racks)), *range(entry.seat)]
    opponents = tuple(
        Opponent(supply.racks[seat], before.scores[seat]) for seat in seats if supply.racks[seat] > 0
    )
    bag = min(supply.bag, len(position.unseen) - sum(opponent.tiles for opponent in opponents))
    if bag < 0 or len(opponents) > MOST_OPPONENTS:
        return position
    return replace(position, bag=bag, score=before.scores[entry.seat], opponents=opponents)


def _choice(entry: Entry) -> Choice | int | None:
    if entry.play:
        return MoveChoice(entry.play.tiles)
    if entry.kind == "swap":
        return SwapChoice(entry.letters) if len(entry.letters) == entry.swapped else entry.swapped
    return None if entry.challenged else SkipChoice()

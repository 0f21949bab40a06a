"""Byes and forfeits in TOU, where a player meets themselves. Programs differ on the score."""

from lettrine.formats.wall_chart.chart import Unplayed
from lettrine.formats.wall_chart.rows import Outcome

_USUAL = 50
_SPREADS = range(2, 100)
"""Other scores only fill the place: tsh gives a bye 1, and Woogles gives a forfeit 150 or 100."""


def write_bye(spread: int) -> str:
    if spread > 0:
        return f"2{min(spread, 999):03}"
    if spread == 0:
        return "1000"
    return "0000" if spread == -_USUAL else f"0{min(-spread, 999):03}"


def read_bye(outcome: Outcome, score: int) -> Unplayed:
    if outcome == "draw":
        return Unplayed(0, drawn=score != 0)
    spread = score if score in _SPREADS else _USUAL
    # Woogles writes a bye as 50, and does not mark it as a win.
    return Unplayed(spread if outcome == "win" or score == _USUAL else -spread)

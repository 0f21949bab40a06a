"""Writing TOU, the file that rating officers take."""

import datetime
import re

from lettrine.formats.wall_chart.chart import Division, Pending, Played, Unplayed, WallChart
from lettrine.formats.wall_chart.names import as_text, distinct
from lettrine.formats.wall_chart.rows import MAX_NAME, outcome_of
from lettrine.formats.wall_chart.tou_byes import write_bye

NAME_COLUMNS = 20
HEADER = re.compile(r"\*[A-Z]? ?([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{4}|[0-9]{2})(?:\s+(.*))?")

_TOP_SCORE = 999
_PREFIXES = {"win": "2", "draw": "1", "loss": " "}
_NO_HIGH_WORD = "0".rjust(39)
_BEFORE_A_NUMBER = re.compile(r" (?=[-+]?\d+(?: |$))")


def write_tou(chart: WallChart) -> str:
    """A margin above 999 is written as 999, and a game with no result yet as an absence."""
    day = chart.day or datetime.date(1970, 1, 1)
    lines = [f"*M{day.day:02}.{day.month:02}.{day.year:04} {as_text(chart.name)[:MAX_NAME] or 'Tournament'}"]
    for division in chart.divisions:
        name = as_text(division.name)[:MAX_NAME] or "A"
        lines += [f"*'{name}" if HEADER.fullmatch(f"*{name}") else f"*{name}", _NO_HIGH_WORD]
        lines += _player_lines(division)
    return "\r\n".join([*lines, "*** END OF FILE ***", ""])


def _player_lines(division: Division) -> list[str]:
    # Most readers split on spaces, and would take a number in a name for a score.
    joined = (_BEFORE_A_NUMBER.sub("_", as_text(line.name)) for line in division.lines)
    names = distinct(joined, NAME_COLUMNS)
    rounds = zip(*(line.rounds for line in division.lines), strict=True)
    begun = [index for index, cells in enumerate(rounds) if not all(isinstance(c, Pending) for c in cells)]
    width = max(3, len(f"+{len(names)}"))
    lines = []
    for player, name in enumerate(names):
        cells = (_cell(division, player, index) for index in range(max(begun, default=-1) + 1))
        results = "".join(f" {score} {opponent:>{width}}" for score, opponent in cells)
        lines.append(name.ljust(NAME_COLUMNS) + results)
    return lines


def _cell(division: Division, player: int, index: int) -> tuple[str, str]:
    game = division.lines[player].rounds[index]
    if not isinstance(game, Played):
        return write_bye(game.spread if isinstance(game, Unplayed) else 0), str(player + 1)
    margin = division.margin(game, index)
    gap = min(abs(margin), _TOP_SCORE)
    lower = max(0, min(game.score - max(margin, 0), _TOP_SCORE - gap))
    score = lower + gap if margin > 0 else lower
    return f"{_PREFIXES[outcome_of(margin)]}{score:03}", f"{'+' if game.started else ''}{game.opponent + 1}"

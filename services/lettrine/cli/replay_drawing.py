"""A score sheet and a board for the terminal. Colour adds to them, and is never needed."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from lettrine.formats.sheet import TURN_KINDS, Entry, Kind, Sheet
from lettrine.rules.board import CENTRE, EMPTY, SIZE, Board, Tile
from lettrine.rules.events import EndReason
from lettrine.rules.tiles import Language

_PLAIN = (".", "#8a8474 on #e9e4d4")
_PREMIUMS = {
    "T": ("=", "bold #ffffff on #7a3b69", "triple word"),
    "D": ("-", "bold #4a2340 on #d9b3cf", "double word"),
    "t": ('"', "bold #ffffff on #1f6f6b", "triple letter"),
    "d": ("'", "bold #14403e on #a9d6cf", "double letter"),
}
_TILE, _NEW_TILE = "bold #2b2118 on #f2c879", "bold #2b2118 on #ff9f43"
_BLANK_INK = "italic #a3231b"
_SEAT_COLOURS = ("cyan", "magenta", "green", "yellow")

_DEEDS: dict[Kind, str] = {
    "move": "{play}",
    "swap": "swaps {tiles}",
    "skip": "skips",
    "withdrawal": "{play} withdrawn",
    "challenge_bonus": "challenge bonus",
    "time_penalty": "time penalty",
    "rack_gain": "gains {tiles}",
    "rack_loss": "left with {tiles}",
    "resignation": "resigns",
    "timeout": "runs out of time",
    "abandonment": "abandons the game",
}
_ENDINGS: dict[EndReason, str] = {
    "out": "The last tile is laid.",
    "stalemate": "Nobody lays any more tiles.",
    "resignation": "The game ends by resignation.",
    "time": "The game ends on time.",
    "abandoned": "The game is abandoned.",
}
LONGEST_NAME = 40
_LONGEST_TEXT = 2000
# Some scripts and emoji need the two joiners.
_JOINERS = "\u200c\u200d"


def draw(sheet: Sheet, turn: int) -> str:
    """Return the drawing, in colour if standard output takes it. The board is last, to stay in sight."""
    names = [_name(player.name, seat) for seat, player in enumerate(sheet.players)]
    entries = sheet.entries_until(turn)
    return rendered(
        _heading(sheet, turn),
        _score_sheet(entries, names),
        _board(sheet, turn),
        _players(sheet, turn, names),
        _outcome(sheet, names) if turn == sheet.turns else (),
    )


def rendered(*parts: Iterable[Text]) -> str:
    """Return the lines of the parts that have any, with an empty line between parts."""
    console = Console(soft_wrap=True)
    with console.capture() as drawn:
        console.print(Text("\n\n").join(text for part in parts if (text := Text("\n").join(part))))
    return drawn.get()


def _heading(sheet: Sheet, turn: int) -> Iterator[Text]:
    if sheet.title:
        yield Text(harmless(sheet.title), "bold")
    facts = [f"Turn {turn} of {sheet.turns}", "French" if sheet.language == "fr" else "English"]
    if sheet.lexicon:
        facts.append(f"lexicon {harmless(sheet.lexicon)}")
    yield Text(", ".join(facts), "bold")
    yield from _note(sheet.description, 0)
    yield from (Text(warning, "yellow") for warning in sheet.warnings)


def _score_sheet(entries: Sequence[Entry], names: Sequence[Text]) -> Iterator[Text]:
    if not entries:
        return
    rows = [("Turn", "Player", "Rack", "Play", "Score", "Total")]
    for entry in entries:
        number = str(entry.turn) if entry.kind in TURN_KINDS else ""
        points = f"{entry.score:+}" if entry.score else ""
        rows.append(
            (number, names[entry.seat].plain, entry.rack or "", _deed(entry), points, str(entry.total))
        )
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    yield _row(rows[0], widths, ["bold dim"] * len(widths))
    for entry, row in zip(entries, rows[1:], strict=True):
        deed = "bold" if entry.kind == "move" else "italic"
        styles = ("dim", _SEAT_COLOURS[entry.seat], "dim", deed, "red" if entry.score < 0 else "", "bold")
        yield _row(row, widths, styles)
        yield from _note(entry.note, widths[0] + 2)


def _row(cells: Sequence[str], widths: Sequence[int], styles: Sequence[str]) -> Text:
    padded = [
        set_cell_size(cell, width) if 1 <= column <= 3 else cell.rjust(width)
        for column, (cell, width) in enumerate(zip(cells, widths, strict=True))
    ]
    return Text.assemble(*[(f"{cell}  ", style) for cell, style in zip(padded, styles, strict=True)])[:-2]


def _deed(entry: Entry) -> str:
    play = f"{entry.play.start:3} {entry.play.word}" if entry.play else ""
    deed = _DEEDS[entry.kind].format(play=play, tiles=entry.letters or entry.swapped or "nothing")
    if entry.kind == "challenge_bonus" and entry.score <= 0:
        deed = "challenge penalty" if entry.score else "move stands"
    return f"{deed} ({harmless(', '.join(entry.challenged))} challenged)" if entry.challenged else deed


def _note(note: str, indent: int) -> Iterator[Text]:
    if note:
        # The bar keeps a note from passing for a line of the sheet.
        yield Text(f"{' ' * indent}| {harmless(note)}", "dim")


def _board(sheet: Sheet, turn: int) -> Iterator[Text]:
    plays = [e.play for e in sheet.entries_until(turn) if e.turn == turn and e.kind == "move" and e.play]
    laid = [tile for play in plays for tile in play.tiles]
    return board_lines(sheet.position(turn).board, sheet.premiums, laid, sheet.language)


def board_lines(board: Board, premiums: Board, laid: Sequence[Tile], language: Language) -> Iterator[Text]:
    """The squares of `laid` stand out. `language` chooses how rows and columns are named."""
    fresh = {(tile.row, tile.col) for tile in laid}
    numbers, letters = [str(n + 1) for n in range(SIZE)], list(ascii_uppercase[:SIZE])
    rows, columns = (letters, numbers) if language == "fr" else (numbers, letters)
    yield Text("   " + " ".join(f"{column:>2}" for column in columns), "dim")
    legend = iter(_PREMIUMS.values())
    for row in range(SIZE):
        line = Text.assemble((f"{rows[row]:>2} ", "dim"))
        for col, letter in enumerate(board[row]):
            if letter == EMPTY:
                mark, style, *_ = _PREMIUMS.get(premiums[row][col], _PLAIN)
                line.append(" * " if row == col == CENTRE else f" {mark} ", style)
            else:
                shape, style = ("[{}]", _NEW_TILE) if (row, col) in fresh else (" {} ", _TILE)
                line.append(shape.format(letter), f"{style} {_BLANK_INK}" if letter.islower() else style)
        if key := next(legend, None):
            line.append("  ").append(f" {key[0]} ", key[1]).append(f" {key[2]}", "dim")
        yield line


def _players(sheet: Sheet, turn: int, names: Sequence[Text]) -> Iterator[Text]:
    position = sheet.position(turn)
    width = max((name.cell_len for name in names), default=0)
    for seat, name in enumerate(names):
        line = Text.assemble(
            "   ", name, " " * (width - name.cell_len), (f"{position.scores[seat]:6}", "bold")
        )
        if rack := position.racks[seat]:
            line.append("  ").append(f" {' '.join(rack)} ", _TILE)
        yield line.append("  to move", "italic") if seat == position.to_move else line
    if position.bag is not None:
        yield Text(f"   {position.bag} in the bag", "dim")


def _outcome(sheet: Sheet, names: Sequence[Text]) -> Iterator[Text]:
    if sheet.result:
        winners = [names[seat] for seat in sheet.result.winners[: len(names)]]
        verb = " wins." if len(winners) == 1 else " share the win."
        yield Text.assemble(f"{_ENDINGS[sheet.result.reason]} ", Text(" and ").join(winners), verb)
    elif sheet.status == "aborted":
        yield Text("The game was aborted.")
    else:
        yield Text("The record stops before the end of the game.")


def _name(name: str, seat: int) -> Text:
    return Text(harmless(name, LONGEST_NAME), _SEAT_COLOURS[seat])


def harmless(text: str, longest: int = _LONGEST_TEXT) -> str:
    """Return `text` on one line, with what could drive a terminal or reorder the line spelled out."""
    line = " ".join(text[:longest].split()) + "..." * (len(text) > longest)
    return "".join(
        repr(char)[1:-1]
        if unicodedata.category(char) in ("Cc", "Cf", "Cs") and char not in _JOINERS
        else char
        for char in line
    )

"""A game of duplicate for the terminal: its tops, the head of its standings, and its board."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from lettrine.cli.duplicate_sheet import terms_in_words
from lettrine.cli.replay_drawing import LONGEST_NAME, board_lines, harmless, rendered
from lettrine.cli.replay_duplicate import Duplicate, ReplayedRound
from lettrine.rules.board import PREMIUMS
from lettrine.rules.duplicate.events import RoomEndReason
from lettrine.rules.duplicate.standings import Placing

_PLAYERS_SHOWN = 20
_ENDINGS: dict[RoomEndReason | None, str] = {
    "out": "No further rack can be made.",
    "no_move": "No rack has a move.",
    "organiser": "The organiser ends the game.",
    "idle": "The room is left idle.",
    "day_over": "The day is over.",
    None: "The record stops before the end of the game.",
}


def draw_duplicate(game: Duplicate, turn: int) -> str:
    """Return the drawing, in colour if standard output takes it. The board is last, to stay in sight."""
    (board, top_total, placings), rounds = game.after(turn), game.rounds[:turn]
    facts = [
        f"Duplicate, round {turn} of {game.turns}",
        terms_in_words(game.language, game.variant, game.joker),
    ]
    if game.lexicon:
        facts.append(f"lexicon {harmless(game.lexicon)}")
    ending = f" {_ENDINGS[game.reason]}" if game.room and turn == game.turns else ""
    return rendered(
        [Text(", ".join(facts), "bold")],
        _tops(rounds),
        _standings(placings, game.names),
        board_lines(board, PREMIUMS, rounds[-1].top.tiles if rounds else (), game.notation),
        [Text(f"The tops add up to {top_total}.{ending}")],
    )


def _tops(rounds: Sequence[ReplayedRound]) -> Iterator[Text]:
    rows = [
        (
            str(number),
            "-" * bool(each.rejected) + each.rack,
            f"{each.top.square:3} {each.top.word}",
            str(each.top.score),
            str(each.top_total),
        )
        for number, each in enumerate(rounds, 1)
    ]
    return _table(("Round", "Rack", "Top", "Score", "Total"), rows, text_columns=(1, 2))


def _standings(placings: Sequence[Placing], names: dict[str, str]) -> Iterator[Text]:
    rows = [
        (
            str(each.rank),
            harmless(names.get(each.player, each.player), LONGEST_NAME),
            str(each.total),
            str(each.negative),
            f"{each.percent:.2f}",
        )
        for each in placings[:_PLAYERS_SHOWN]
    ]
    yield from _table(("Rank", "Player", "Total", "Negative", "Percent"), rows, text_columns=(1,))
    if more := len(placings) - len(rows):
        yield Text(f"and {more} more, whom --json lists", "dim")


def _table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], text_columns: Sequence[int]
) -> Iterator[Text]:
    if not rows:
        return
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        cells = [
            set_cell_size(cell, width) if column in text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        yield Text("  ".join(cells), "bold dim" if row is headings else "")

"""Which positions of a reviewed game may become puzzles."""

from lettrine.audit.supply import supplies
from lettrine.engine.slurs import makes_slur
from lettrine.formats.sheet import TURN_KINDS, Sheet
from lettrine.lexicons.builtin import shipped
from lettrine.rules.board import Board
from lettrine.rules.tiles import RACK_SIZE

PUZZLES_A_GAME = 3


def puzzle_positions(sheet: Sheet) -> list[tuple[Board, str]]:
    """Return boards with their racks, the latest first: openings are much alike.

    Strangers will be shown them, so a board holds only real words, and no slur.
    """
    built_in = sheet.lexicon_sha256 == shipped()[sheet.language].sha256
    if not built_in or sheet.house_words or sheet.challenge != "void" or len(sheet.players) != 2:
        return []
    positions = []
    for index, (entry, supply) in enumerate(zip(sheet.entries, supplies(sheet), strict=True)):
        board = sheet.before(index).board
        if entry.kind in TURN_KINDS and entry.rack and supply.bag >= RACK_SIZE:
            positions.append((board, entry.rack))
        if entry.play and makes_slur(board, entry.play.tiles, sheet.language):
            break
    return positions[::-1]

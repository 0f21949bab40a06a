"""What the search needs to know of a rack and a board before it starts."""

from lettrine.engine.kernels.bits import lowest_bit
from lettrine.engine.kernels.compiling import part
from lettrine.engine.kernels.layout import BLANK, DOWN, LINE, NO_CROSSING, TILE, Record
from lettrine.engine.kernels.nodes import LETTERS, SYMBOL, WORD, Graph, child
from lettrine.rules.board import CENTRE, SIZE

_EMPTY = ord(".")
_CENTRE = CENTRE * LINE + CENTRE + 1


@part
def survey_rack(rack: bytes, work: Record) -> None:
    for symbol in range(32):
        work.slots[symbol] = 0
    for slot in range(len(rack)):
        symbol = 0 if rack[slot] == BLANK else rack[slot] & SYMBOL
        work.slots[symbol] |= 1 << slot
        for others in range(1 << slot):
            work.playable[others | 1 << slot] = work.playable[others] | (1 << symbol if symbol else LETTERS)


@part
def survey_board(graph: Graph, board: bytes, letters: int, scoring: Record, work: Record) -> None:
    """Lay the board out, and find its anchors and which of `letters` each square allows."""
    tile = work.tile
    for square in range(SIZE * SIZE):
        row, col = square // SIZE, square % SIZE
        laid = 0 if board[square] == _EMPTY else board[square] & TILE
        tile[row * LINE + col + 1] = tile[DOWN + col * LINE + row + 1] = laid
    for square in range(2 * SIZE * SIZE):
        side, line, step = square // (SIZE * SIZE) * DOWN, square // SIZE % SIZE, square % SIZE
        at, twin = side + line * LINE + step + 1, DOWN - side + step * LINE + line + 1
        crossed = tile[twin - 1] | tile[twin + 1]
        work.anchor[at] = (tile[at] == 0) & ((crossed | tile[at - 1] | tile[at + 1]) != 0)
        work.allowed[at], work.crossing[at] = letters, NO_CROSSING
        if crossed and not tile[at]:
            work.allowed[at], work.crossing[at] = _crossing(graph, twin, letters, scoring, work)
    if not tile[_CENTRE]:
        for at in range(len(tile)):
            work.anchor[at] = at % DOWN == _CENTRE


@part
def _crossing(graph: Graph, gap: int, letters: int, scoring: Record, work: Record) -> tuple[int, int]:
    """Return which of `letters` make a word of the tiles on both sides of `gap`, and those tiles' points."""
    tile = work.tile
    first, last, points = gap, gap, 0
    while tile[first - 1]:
        first -= 1
        points += scoring.values[tile[first]]
    while tile[last + 1]:
        last += 1
        points += scoring.values[tile[last]]
    # The walk starts with the tiles that are known, as they rule out the most.
    stem, before = graph[0], gap - 1
    if last == gap:
        for at in range(before, first - 2, -1):
            stem = child(graph, stem, tile[at] & SYMBOL)  # The empty place before the word reads as TURN.
        before = first - 2
    for at in range(last, gap, -1):
        stem = child(graph, stem, tile[at] & SYMBOL)
    allowed, untried = 0, stem & letters
    while untried:
        letter = lowest_bit(untried)
        untried &= untried - 1
        node = child(graph, stem, letter)
        at = before
        while node and at >= first - 1:
            node = child(graph, node, tile[at] & SYMBOL)
            at -= 1
        allowed |= (node & WORD != 0) << letter
    return allowed, points

"""What a search needs to know of a rack and a board, and how a move changes it."""

from lettrine.engine.kernels.bits import integer, lowest_bit
from lettrine.engine.kernels.compiling import part
from lettrine.engine.kernels.layout import DOWN, LINE, NO_CROSSING, PLACES, TILE, TILE_BITS, Record
from lettrine.engine.kernels.nodes import LETTERS, SYMBOL, WORD, Graph, child
from lettrine.engine.kernels.racks import kind_of, packed, size_of, tile_at
from lettrine.rules.board import CENTRE, SIZE

_EMPTY = ord(".")
_CENTRE = CENTRE * LINE + CENTRE + 1


@part
def survey_rack(rack: bytes, work: Record) -> None:
    survey_packed_rack(packed(rack), work)


@part
def survey_packed_rack(rack: int, work: Record) -> None:
    for symbol in range(32):
        work.slots[symbol] = 0
    for slot in range(size_of(rack)):
        symbol = kind_of(tile_at(rack, slot))
        work.slots[symbol] |= 1 << slot
        for others in range(1 << slot):
            work.playable[others | 1 << slot] = work.playable[others] | (1 << symbol if symbol else LETTERS)


@part
def survey_board(graph: Graph, board: bytes, letters: int, scoring: Record, work: Record) -> None:
    """Lay the board out, and find its anchors and which of `letters` each square allows."""
    tile = work.tile
    for row in range(SIZE):
        for col in range(SIZE):
            square = board[row * SIZE + col]
            laid = 0 if square == _EMPTY else square & TILE
            tile[row * LINE + col + 1] = tile[DOWN + col * LINE + row + 1] = laid
    for at in range(PLACES):
        work.anchor[at], work.crossing[at] = 0, NO_CROSSING
        work.allowed[at] = letters if at % LINE and at % DOWN < SIZE * LINE else 0
    work.anchor[_CENTRE] = work.anchor[DOWN + _CENTRE] = not tile[_CENTRE]
    for gap in range(1, PLACES - LINE):
        if (tile[gap] == 0) & (tile[gap - 1] | tile[gap + 1] != 0):
            _survey_gap(graph, gap, letters, scoring, work)


@part
def copy_board(source: Record, work: Record) -> None:
    for at in range(PLACES):
        work.tile[at], work.anchor[at] = source.tile[at], source.anchor[at]
    for at in range(PLACES):
        work.allowed[at], work.crossing[at] = source.allowed[at], source.crossing[at]


@part
def lay_move(graph: Graph, move: Record, letters: int, scoring: Record, work: Record) -> int:
    """Bring a surveyed board up to date. Return a bit for each line in which the moves may have changed."""
    tiles, at = move.tiles, integer(move.start)
    changed = 0
    while tiles:
        if not work.tile[at]:
            twin = twin_of(at)
            work.tile[at] = work.tile[twin] = tiles & TILE
            work.anchor[at] = work.anchor[twin] = 0
            changed |= _survey_ends(graph, twin, letters, scoring, work)
            tiles >>= TILE_BITS
        at += 1
    return changed | _survey_ends(graph, at - 1, letters, scoring, work)


@part
def twin_of(at: int) -> int:
    """Return the place of the same square in the other direction."""
    return (at & DOWN ^ DOWN) + ((at & LINE - 1) - 1) * LINE + (at & DOWN - 1) // LINE + 1


@part
def _survey_ends(graph: Graph, inside: int, letters: int, scoring: Record, work: Record) -> int:
    changed = 1 << inside // LINE
    for way in range(-1, 2, 2):
        gap = inside
        while work.tile[gap]:
            gap += way
        changed |= _survey_gap(graph, gap, letters, scoring, work)
    return changed


@part
def _survey_gap(graph: Graph, gap: int, letters: int, scoring: Record, work: Record) -> int:
    """A gap beside a tile is an anchor, and limits the moves that cross it. Return their line's bit."""
    if not gap % LINE:
        return 0
    twin = twin_of(gap)
    work.anchor[gap] = work.anchor[twin] = 1
    work.allowed[twin], work.crossing[twin] = _crossing(graph, gap, letters, scoring, work)
    return 1 << twin // LINE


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

"""Playing an imagined game on, each seat taking the turn with the most equity."""

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.anagrams import Anagrams
from lettrine.engine.kernels.best import improve
from lettrine.engine.kernels.bits import count_bits, integer
from lettrine.engine.kernels.bounds import BOUNDS
from lettrine.engine.kernels.compiling import kernel, part
from lettrine.engine.kernels.layout import MOVE, PARTS, TILE, TILE_BITS, WORK, Record, Records
from lettrine.engine.kernels.nodes import LETTERS, Graph
from lettrine.engine.kernels.racks import kind_of, only, points_of, size_of, with_tile
from lettrine.engine.kernels.survey import copy_board, lay_move, survey_board, survey_packed_rack
from lettrine.engine.kernels.worth import KINDS, Worth, value_draws, value_ending
from lettrine.rules.tiles import RACK_SIZE

MOST_SEATS = 4
BAG_ROOM = 1 << 10
"""The bag is a ring: swapped tiles go to its back."""

GAME = np.dtype(
    [
        ("board", WORK),
        ("racks", "i8", MOST_SEATS),
        ("scores", "f8", MOST_SEATS),
        ("prospects", "f8", MOST_SEATS),  # The worth of each seat's last leave.
        ("off_board", "i8", KINDS),
        ("bag", "u1", BAG_ROOM),
        ("drawn", "i8"),
        ("in_bag", "i8"),
        ("seats", "i8"),
        ("seat", "i8"),
        ("idle", "i8"),
        ("over", "?"),
        ("swap_min_bag", "i8"),
        # The last turn, and what choosing it needed.
        ("turn", MOVE),
        ("worth", "f8", PARTS),
        ("bounds", BOUNDS),
    ],
    align=True,
)

OUTCOME = np.dtype([("totals", "f8", MOST_SEATS), ("unseen", "i8"), ("turns", "i8")], align=True)
"""Scores with prospects; the tiles that the seat to move cannot see, or 0 at the end; the turns searched."""

Deal = NDArray[np.uint8]
"""Tiles in ASCII: each seat's rack in turn, and then the bag."""


@kernel
def set_board(graph: Graph, board: bytes, scoring: Record, work: Record) -> None:
    survey_board(graph, board, integer(LETTERS), scoring, work)


@kernel
def deal_tiles(deal: Deal, sizes: NDArray[np.int64], scores: Worth, in_bag: int, game: Record) -> None:
    """Start from `game.board`, with seat 0 to move. Tiles beyond the bag's are out of play."""
    game.seats, game.seat, game.idle, game.over, game.drawn, game.in_bag = len(sizes), 0, 0, False, 0, in_bag
    for kind in range(KINDS):
        game.off_board[kind] = 0
    for at in range(len(deal)):
        game.off_board[kind_of(integer(deal[at] & TILE))] += 1
    dealt = 0
    for seat in range(len(sizes)):
        game.racks[seat], game.scores[seat], game.prospects[seat] = 0, scores[seat], 0
        for at in range(dealt, dealt + sizes[seat]):
            game.racks[seat] = with_tile(game.racks[seat], integer(deal[at] & TILE))
        dealt += sizes[seat]
    for at in range(in_bag):
        game.bag[at] = deal[dealt + at] & TILE


@kernel
def roll_out(
    graph: Graph,
    anagrams: Anagrams,
    model: Record,
    scoring: Record,
    board: Record,
    deals: NDArray[np.uint8],
    sizes: NDArray[np.int64],
    scores: Worth,
    in_bag: int,
    turns: Records,
    worth: Worth,
    game: Record,
    outcomes: Records,
) -> None:
    """Take each of `turns` on each deal, and play one round more, or to the end if that empties the bag."""
    for deal in range(len(deals)):
        for index in range(len(turns)):
            copy_board(board, game.board)
            deal_tiles(deals[deal], sizes, scores, in_bag, game)
            take_turn(graph, turns[index], worth[turns[index].kept], scoring, game)
            outcome = outcomes[deal, index]
            outcome.turns = 0
            while not game.over and (outcome.turns < game.seats or not game.in_bag):
                _choose_turn(graph, anagrams, model, scoring, game)
                take_turn(graph, game.turn, game.worth[game.turn.kept], scoring, game)
                outcome.turns += 1
            for seat in range(game.seats):
                outcome.totals[seat] = game.scores[seat] + game.prospects[seat]
            outcome.unseen = 0 if game.over else game.in_bag + RACK_SIZE * (game.seats - 1)


@kernel
def best_equities(
    graph: Graph,
    anagrams: Anagrams,
    model: Record,
    scoring: Record,
    deals: NDArray[np.uint8],
    sizes: NDArray[np.int64],
    scores: Worth,
    in_bag: int,
    game: Record,
    equities: Worth,
) -> None:
    """Find the most equity that seat 0 has on each deal."""
    for deal in range(len(deals)):
        deal_tiles(deals[deal], sizes, scores, in_bag, game)
        _choose_turn(graph, anagrams, model, scoring, game)
        equities[deal] = game.turn.score + game.worth[game.turn.kept]


@kernel
def take_best_turn(graph: Graph, anagrams: Anagrams, model: Record, scoring: Record, game: Record) -> None:
    _choose_turn(graph, anagrams, model, scoring, game)
    take_turn(graph, game.turn, game.worth[game.turn.kept], scoring, game)


@part
def _choose_turn(graph: Graph, anagrams: Anagrams, model: Record, scoring: Record, game: Record) -> None:
    rack, turn, worth, bounds = game.racks[game.seat], game.turn, game.worth, game.bounds
    whole = (1 << size_of(rack)) - 1
    if game.in_bag:
        value_draws(rack, game.off_board, game.in_bag, model, worth)
    else:
        value_ending(rack, _points_left(scoring, game) - points_of(rack, scoring), scoring, worth)
    turn.tiles, turn.score, turn.kept, bounds.equity = 0, 0, whole, -np.inf
    # After a swap or a skip, a seat moves if it can, so that the game goes on.
    if game.in_bag >= max(1, game.swap_min_bag) and not game.idle:
        for kept in range(whole):
            if worth[kept] > bounds.equity and count_bits(whole ^ kept) <= game.in_bag:
                turn.kept, bounds.equity = kept, worth[kept]
    survey_packed_rack(rack, game.board)
    improve(graph, anagrams, rack, worth, scoring, game.board, bounds, turn)


@kernel
def take_turn(graph: Graph, turn: Record, prospect: float, scoring: Record, game: Record) -> None:
    """Lay a move. A turn with no tiles swaps those that it does not keep."""
    seat, rack = game.seat, game.racks[game.seat]
    leave = only(rack, integer(turn.kept))
    gone = only(rack, (1 << size_of(rack)) - 1 & ~integer(turn.kept))
    for _ in range(min(game.in_bag, RACK_SIZE - size_of(leave))):
        leave = with_tile(leave, integer(game.bag[game.drawn % BAG_ROOM]))
        game.drawn, game.in_bag = game.drawn + 1, game.in_bag - 1
    while gone:
        if turn.tiles:
            game.off_board[kind_of(gone & TILE)] -= 1
        else:
            game.bag[(game.drawn + game.in_bag) % BAG_ROOM] = gone & TILE
            game.in_bag += 1
        gone >>= TILE_BITS
    if turn.tiles:
        lay_move(graph, turn, integer(LETTERS), scoring, game.board)
    game.racks[seat], game.prospects[seat] = leave, prospect
    game.scores[seat] += turn.score
    game.seat, game.idle = (seat + 1) % game.seats, 0 if turn.tiles else game.idle + 1
    if not leave or game.idle >= game.seats * (2 if game.in_bag else 1):
        game.over = True
        game.scores[seat] += 0 if leave else _points_left(scoring, game)
        for other in range(game.seats):
            game.scores[other] -= points_of(game.racks[other], scoring)
            game.prospects[other] = 0


@part
def _points_left(scoring: Record, game: Record) -> int:
    points = 0
    for seat in range(game.seats):
        points += points_of(game.racks[seat], scoring)
    return points

"""Following a GCG file's events on a board. Scores are copied, and so are totals where it has them."""

from msgspec.structs import replace

from lettrine.formats.gcg.actions import Action
from lettrine.formats.gcg.header import Header
from lettrine.formats.gcg.lines import quoted
from lettrine.formats.sheet import TURN_KINDS, Entry, Kind, Play, Position
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import EMPTY_BOARD, Board, from_rack, with_tiles
from lettrine.rules.notation import parse_start, start_name, tiles_of
from lettrine.rules.tiles import without


class Scorer:
    """Gathers the entries. Their positions hold no rack and no seat to move, which later lines tell."""

    def __init__(self, header: Header) -> None:
        self._header = header
        seats = len(header.players)
        self.opening = self._position = Position(EMPTY_BOARD, (None,) * seats, (0,) * seats, None)
        self.entries: list[Entry] = []
        self.leavers: list[int] = []
        self.warnings: list[str] = []
        self._turn = 0
        self._last_seat = header.seat_of_player(0)
        self._withdrawable: tuple[Board, Play, int] | None = None

    def in_turn_order(self) -> list[int]:
        """Return the seats, starting with the one whose turn it is, and leavers last."""
        seats = len(self._header.players)
        order = [(self._last_seat + step) % seats for step in range(1, seats + 1)]
        return sorted(order, key=self.leavers.__contains__)

    def add(self, number: int, label: str, action: Action) -> None:
        seat = self._seat(number, label, action)
        board, play, rack, points = self._position.board, None, action.rack, action.score
        if action.kind in TURN_KINDS:
            self._turn, self._last_seat, self._withdrawable = self._turn + 1, seat, None
        if action.kind == "move":
            play = self._play(number, action)
            self._withdrawable = board, play, len(self.entries)
            board = with_tiles(board, play.tiles)
        elif action.kind == "withdrawal":
            if not self._withdrawable or seat != self._last_seat:
                raise Unreadable(
                    f"a move is withdrawn, but the last turn is no move by {quoted(label)}", number
                )
            (board, play, index), self._withdrawable = self._withdrawable, None
            move = self.entries[index]
            points = points or -move.score
            if move.rack and without(from_rack(play.tiles), move.rack):
                # Some programs make up a rack for a move that did not stand.
                self.entries[index], rack = replace(move, rack=None), None
                self.warnings.append(f"Line {move.line}: {move.rack} cannot make its move, so it is ignored.")
        total = self._position.scores[seat] + points if action.total is None else action.total
        scores = tuple(total if at == seat else score for at, score in enumerate(self._position.scores))
        self._position = replace(self._position, board=board, scores=scores)
        self.entries.append(
            Entry(
                kind=action.kind,
                seat=seat,
                line=number,
                turn=self._turn,
                rack=rack,
                score=action.score,
                total=total,
                play=play,
                letters="" if play else action.letters,
                swapped=action.swapped,
                after=self._position,
            )
        )

    def leave(self, number: int, label: str, kind: Kind, rack: str | None) -> bool:
        """Add a player's leaving, and tell whether there is such a player, with someone to stay."""
        seats = [seat for seat in self._header.seats_called(label) if seat not in self.leavers]
        if len(seats) != 1 or len(self.leavers) + 1 >= len(self._header.players):
            return False
        self.add(number, label, Action(kind, rack, 0, self._position.scores[seats[0]]))
        self.leavers.append(self.entries[-1].seat)
        return True

    def _seat(self, number: int, label: str, action: Action) -> int:
        """Where nicknames are equal, a turn goes by the order of play, and the rest by the totals."""
        seats = self._header.seats_called(label)
        if not seats:
            raise Unreadable(f"no #player line has the nickname {quoted(label)}", number)
        if action.kind in TURN_KINDS:
            return min(seats, key=self.in_turn_order().index)
        if action.kind == "withdrawal" and self._last_seat in seats:
            return self._last_seat
        scores = self._position.scores
        return min(
            seats, key=lambda seat: (scores[seat] + action.score != action.total, seat != self._last_seat)
        )

    def _play(self, number: int, action: Action) -> Play:
        board = self._position.board
        try:
            row, col, across = parse_start(action.square)
            tiles = tiles_of(board, action.square, action.letters)
        except ValueError as error:
            raise Unreadable(str(error), number) from None
        if not tiles:
            raise Unreadable(f"{action.square} {action.letters} lays no tile", number)
        board, length = with_tiles(board, tiles), len(action.letters)
        word = (
            board[row][col : col + length] if across else "".join(r[col] for r in board[row : row + length])
        )
        return Play(row, col, across, start_name(row, col, across, self._header.language), word, tiles)

"""A whole game in memory, driven through the pure rules as the services drive it."""

import hashlib
from collections import Counter

from msgspec.structs import replace

from lettrine.rules import answers, bag
from lettrine.rules.board import EMPTY_BOARD, PREMIUMS
from lettrine.rules.check import check
from lettrine.rules.commands import CallOff, Challenge, Join, Move, Resign, Skip, Swap
from lettrine.rules.decide import decide, sequel
from lettrine.rules.events import GameCreated
from lettrine.rules.evolve import begin, evolve
from lettrine.rules.notation import tiles_of
from lettrine.rules.presets import PRESETS
from lettrine.rules.questions import CheckWords, ScoreMove, ValueRacks
from lettrine.rules.tiles import TILE_SETS

PLAYERS = ("ann", "bob", "cat", "dan")
SEED = bytes(range(32))


class AnyWord:
    """The lexicon of a test that is not about words."""

    def __contains__(self, word):
        return True


def diagram(drawing, corner="A1"):
    """Return a board that holds `drawing`, with its top left at `corner` (column letter, row number)."""
    lines = drawing.split()
    top, left = int(corner[1:]) - 1, ord(corner[0]) - ord("A")
    rows = list(EMPTY_BOARD)
    for row, line in enumerate(lines, top):
        rows[row] = ("." * left + line).ljust(15, ".")
        assert len(rows[row]) == 15, f"{line} runs off the board"
    return tuple(rows)


def tiles_in(board):
    """Return the tiles on a board, as a rack would hold them."""
    return "".join("?" if square.islower() else square for square in "".join(board) if square != ".")


class Table:
    """`events` holds every event, `game_created` first, and `states` the game after each.

    `rules` is a preset's name or a `Rules`. `words` is any container of words in upper case. If it
    can be listed, the game records its true SHA-256, unless `lexicon_sha256` says otherwise.
    Commands come at the time `now`, which a test can move on.
    """

    def __init__(
        self,
        language="en",
        rules="classic",
        seats=2,
        seed=SEED,
        words=None,
        *,
        game="game-1",
        creator=PLAYERS[0],
        seeded=False,
        lexicon=None,
        lexicon_sha256=None,
        **setup,
    ):
        self.seed = seed
        self.words = AnyWord() if words is None else words
        created = GameCreated(
            game=game,
            creator=creator,
            seats=seats,
            rules=PRESETS.get(rules, rules),
            lexicon=lexicon or language,
            lexicon_sha256=lexicon_sha256 or _sha256(self.words),
            language=language,
            tiles=TILE_SETS[language],
            board=PREMIUMS,
            bag=bag.ALGORITHM,
            commitment=bag.commitment(game, seed),
            seeded=seeded,
            **setup,
        )
        self.game = begin(created)
        self.events = [created]
        self.states = [self.game]
        self.now = 0
        self.times = [self.now]

    @property
    def racks(self):
        return [seat.rack for seat in self.game.seats]

    @property
    def scores(self):
        return [seat.score for seat in self.game.seats]

    def take(self, command):
        """Carry out a command and its sequel, if any. Return the command's own event, or raise Refused."""
        found = [self._answer(question) for question in check(self.game, command, self.now)]
        event = decide(self.game, command, found, self.now)
        self.game = evolve(self.game, event, self.now)
        self.events.append(event)
        self.states.append(self.game)
        self.times.append(self.now)
        if following := sequel(self.game):
            self.take(following)
        return event

    def start(self, nonces=None, players=PLAYERS):
        """Fill every free seat, which starts the game. Return the table."""
        for seat in range(len(self.game.seats), self.game.setup.seats):
            self.take(Join(players[seat], nonces[seat] if nonces else ""))
        return self

    def position(self, board=EMPTY_BOARD, racks=(), bag=None, scores=(), to_move=0):
        """Start the game and put it in a position, after which its events no longer fold to it.

        Without `bag`, the bag holds the rest of the set. Seats beyond `racks` get seven tiles from
        that rest. Return the table.
        """
        self.start()
        rest = Counter(self.game.setup.tiles.counts) - Counter(tiles_in(board) + "".join(racks) + (bag or ""))
        spare = sorted(rest.elements())
        seats = []
        for number, seat in enumerate(self.game.seats):
            rack = racks[number] if number < len(racks) else "".join(spare.pop() for _ in range(7))
            seats.append(replace(seat, rack=rack, score=scores[number] if scores else 0))
        left = "".join(spare if bag is None else sorted(bag))
        self.game = replace(self.game, board=tuple(board), seats=tuple(seats), bag=left, to_move=to_move)
        return self

    def move(self, written, seat=None):
        """Take a move such as `8D jOKER`, in the notation of the game's language.

        Like every turn below, it is taken by the seat to move unless `seat` names another.
        """
        start, word = written.split()
        return self.lay(tiles_of(self.game.board, start, word, self.game.setup.language), seat)

    def lay(self, tiles, seat=None):
        return self.take(Move(*self._sender(seat), self.game.turn, tuple(tiles)))

    def swap(self, tiles, seat=None):
        return self.take(Swap(*self._sender(seat), self.game.turn, tiles))

    def skip(self, seat=None):
        return self.take(Skip(*self._sender(seat), self.game.turn))

    def challenge(self, *words, seat=None):
        return self.take(Challenge(*self._sender(seat), self.game.turn, words))

    def call_off(self, seat):
        return self.take(CallOff(self.game.seats[seat].player))

    def resign(self, seat=None):
        return self.take(Resign(*self._sender(seat)))

    def play_best(self, generator):
        """Take the best move. With none, swap as many tiles as the bag allows, or else skip."""
        game, rules = self.game, self.game.setup.rules
        rack = self.racks[game.to_move]
        if play := generator.best(game.board, rack, game.setup.language, rules.seven_tile_bonus):
            return self.lay(play.tiles)
        if len(game.bag) >= max(rules.swap_min_bag, 1):
            return self.swap(rack[: len(game.bag)])
        return self.skip()

    def play_out(self, generator):
        """Start the game if need be, and `play_best` until it is over. Return the table."""
        self.start()
        while not self.game.over:
            self.play_best(generator)
        return self

    def _sender(self, seat):
        """Return the player, and an id that no earlier turn has."""
        return self.game.seats[self.game.to_move if seat is None else seat].player, f"t{len(self.events)}"

    def _answer(self, question):
        match question:
            case CheckWords():
                return answers.from_lexicon(question, self.words)
            case ScoreMove() | ValueRacks():
                return answers.from_values(question)
        return answers.from_seed(question, self.seed)


def _sha256(words):
    listed = sorted(set(words)) if hasattr(words, "__iter__") else []
    return hashlib.sha256("".join(f"{word}\n" for word in listed).encode()).hexdigest()

"""A game and its events as one caller may see them.

These are types of their own, filled field by field, so a secret cannot leak by being forgotten.
In an event, a field marked "own" is there only for the player that it belongs to.
"""

from msgspec import Struct

from lettrine.messages.bots import Level
from lettrine.rules.board import Board, Tile
from lettrine.rules.clock import Clock
from lettrine.rules.events import AbortReason, ForfeitReason, Origin, Result, Withdrawal
from lettrine.rules.game import Status
from lettrine.rules.presets import Rules
from lettrine.rules.score import WordScore
from lettrine.rules.tiles import Language, TileSet


class PlayerView(Struct, frozen=True):
    """`tiles` is a count. `bot` is a house bot's level. Only a reserved seat can be not `joined`."""

    id: str
    name: str
    score: int
    tiles: int
    left: bool
    joined: bool
    bot: Level | None
    account: bool = False
    declared_bot: bool = False


class ClockView(Struct, frozen=True, gc=False):
    """By seat, as of the server's time `at`. It is below zero in overtime."""

    remaining_ms: tuple[int, ...]
    at: int


class View(Struct, frozen=True):
    """A game as the caller may see it. `racks` and `seed` are null until it is over."""

    id: str
    lexicon: str
    language: Language
    rules: Rules
    seats: int
    seeded: bool
    time_control: Clock | None
    rated: bool
    private: bool
    origin: Origin
    creator: str
    status: Status
    version: int
    hash: str
    at: int
    turn: int
    to_move: int | None
    board: Board
    players: tuple[PlayerView, ...]
    bag: int
    seat: int | None
    rack: str | None
    racks: tuple[str, ...] | None
    commitment: str
    seed: str | None
    clock: ClockView | None
    result: Result | None
    challengeable: tuple[str, ...] = ()
    """The words that the player on turn can challenge now."""
    tournament: str | None = None
    join_by: int | None = None
    """When a tournament's player who has not joined will forfeit, unless an outage puts that off."""
    house_words: tuple[str, ...] = ()
    """The words that the players have agreed to accept in this game."""


class SeatView(Struct, frozen=True):
    """All that a bot is given. `idle` counts this seat's skips and swaps since a tile was last laid."""

    view: View
    lexicon_sha256: str
    tiles: TileSet
    premiums: Board
    idle: int


class _Seen(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    version: int
    at: int
    hash: str


class _SeenInPlay(_Seen, frozen=True):
    """How the game stands after the event. `scores` and `rack_sizes` are by seat."""

    turn: int
    to_move: int | None
    bag: int
    scores: tuple[int, ...]
    rack_sizes: tuple[int, ...]
    clock: ClockView | None


class Hidden(_Seen, frozen=True, tag="hidden"):
    """An event that the caller may not see."""


class SeenCreated(_Seen, frozen=True, tag="game_created"):
    """`board` holds the premium squares."""

    game: str
    creator: str
    seats: int
    rules: Rules
    lexicon: str
    lexicon_sha256: str
    language: Language
    tiles: TileSet
    board: Board
    commitment: str
    seeded: bool
    time_control: Clock | None
    rated: bool
    private: bool
    origin: Origin
    reserved: tuple[str, ...]
    first: int | None = None
    no_show_ms: int | None = None


class SeenJoined(_Seen, frozen=True, tag="player_joined"):
    seat: int
    player: str
    name: str
    nonce: str
    bot: Level | None
    account: bool = False
    declared_bot: bool = False


class SeenStarted(_SeenInPlay, frozen=True, tag="game_started"):
    """Own: `rack`."""

    rack: str | None = None


class SeenMoved(_SeenInPlay, frozen=True, tag="moved"):
    """`words` has the main word first. Own: `drawn` and `rack`."""

    seat: int
    tiles: tuple[Tile, ...]
    words: tuple[WordScore, ...]
    bonus: int
    score: int
    drawn: str | None = None
    rack: str | None = None


class SeenSwapped(_SeenInPlay, frozen=True, tag="swapped"):
    """Own: `tiles`, `drawn` and `rack`."""

    seat: int
    count: int
    tiles: str | None = None
    drawn: str | None = None
    rack: str | None = None


class SeenSkipped(_SeenInPlay, frozen=True, tag="skipped"):
    seat: int


class SeenChallenged(_SeenInPlay, frozen=True, tag="challenged"):
    """`seat` is the challenger's. Own, for the player whose move is withdrawn: `rack`."""

    seat: int
    words: tuple[str, ...]
    withdrawal: Withdrawal | None
    bonus: int
    penalty: int
    turn_lost: bool
    rack: str | None = None


class SeenChallengeLapsed(_SeenInPlay, frozen=True, tag="challenge_lapsed"):
    seat: int
    reason: ForfeitReason


class SeenResigned(_SeenInPlay, frozen=True, tag="resigned"):
    """Own: `rack`. If `by_operator`, the player had no say in it."""

    seat: int
    rack: str | None = None
    by_operator: bool = False


class SeenForfeited(_SeenInPlay, frozen=True, tag="forfeited"):
    """Own: `rack`."""

    seat: int
    reason: ForfeitReason
    rack: str | None = None


class SeenCredited(_SeenInPlay, frozen=True, tag="clock_credited"):
    seat: int
    credited_ms: int


class SeenWordAccepted(_SeenInPlay, frozen=True, tag="word_accepted"):
    word: str
    seats: tuple[int, ...]


class SeenEnded(_SeenInPlay, frozen=True, tag="game_ended"):
    """`adjustments` are the points won or lost for `racks`, and `penalties` for overtime."""

    racks: tuple[str, ...]
    adjustments: tuple[int, ...]
    penalties: tuple[int, ...]
    result: Result
    seed: str


class SeenAborted(_Seen, frozen=True, tag="game_aborted"):
    reason: AbortReason
    seed: str
    by: str | None


SeenEvent = (
    Hidden
    | SeenCreated
    | SeenJoined
    | SeenStarted
    | SeenMoved
    | SeenSwapped
    | SeenSkipped
    | SeenChallenged
    | SeenChallengeLapsed
    | SeenResigned
    | SeenForfeited
    | SeenCredited
    | SeenWordAccepted
    | SeenEnded
    | SeenAborted
)

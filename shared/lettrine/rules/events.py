"""What has happened in a game, secrets included.

These are stored for ever. A field can be added, with a default; none is renamed or removed.
They hold player ids, and never a name or other free text.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lettrine.rules.board import Board, Tile
from lettrine.rules.clock import Clock
from lettrine.rules.presets import Rules
from lettrine.rules.score import WordScore
from lettrine.rules.tiles import Language, TileSet

Seats = Annotated[int, Meta(ge=2, le=4)]
# Not a plain `$`, which in Python also matches before a final line end.
Nonce = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]*$(?!\n)", max_length=64)]
EndReason = Literal["out", "stalemate", "resignation", "time", "abandoned"]
ForfeitReason = Literal["time", "abandoned"]
Origin = Literal["link", "match", "challenge", "rematch", "tournament"]
AbortReason = Literal["cancelled", "expired", "agreed", "director"]


class Result(Struct, frozen=True):
    """`winners` are seats; `ranks` are by seat, from 1."""

    reason: EndReason
    winners: tuple[int, ...]
    ranks: tuple[int, ...]


class Withdrawal(Struct, frozen=True):
    """A move that comes off the board. `returned` are the tiles drawn after it, which go back in the bag."""

    tiles: tuple[Tile, ...]
    score: int
    returned: str


class _Event(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    pass


class GameCreated(_Event, frozen=True, tag="game_created"):
    """All that the game is played by, so that no later change of a preset or a list affects it."""

    game: str
    creator: str
    seats: Seats
    rules: Rules
    lexicon: str
    lexicon_sha256: str
    language: Language
    tiles: TileSet
    board: Board
    bag: str
    commitment: str
    seeded: bool
    clock: Clock | None = None
    rated: bool = False
    private: bool = False
    origin: Origin = "link"
    reserved: tuple[str, ...] = ()
    """The player of every seat, if they were fixed before anybody joined."""
    first: Annotated[int, Meta(ge=0, le=3)] | None = None
    """The seat that starts, if a tournament chose it. Otherwise the bag does."""
    pairing: int | None = None
    """The game's number in its tournament."""
    no_show_ms: int | None = None
    """How long a tournament's players have to join, from this event."""

    @property
    def tournament(self) -> str | None:
        """A tournament is itself the creator of its games."""
        return self.creator if self.origin == "tournament" else None


class PlayerJoined(_Event, frozen=True, tag="player_joined"):
    seat: int
    player: str
    nonce: Nonce


class GameStarted(_Event, frozen=True, tag="game_started"):
    racks: tuple[str, ...]
    first: int


class Moved(_Event, frozen=True, tag="moved"):
    seat: int
    id: str
    tiles: tuple[Tile, ...]
    words: tuple[WordScore, ...]
    bonus: int
    score: int
    drawn: str
    charged_ms: int = 0
    credited_ms: int = 0


class Swapped(_Event, frozen=True, tag="swapped"):
    seat: int
    id: str
    tiles: str
    drawn: str
    charged_ms: int = 0
    credited_ms: int = 0


class Skipped(_Event, frozen=True, tag="skipped"):
    seat: int
    id: str
    charged_ms: int = 0
    credited_ms: int = 0


class Challenged(_Event, frozen=True, tag="challenged"):
    """The last move was challenged. It stands unless there is a `withdrawal`.

    If it stands, the mover gains `bonus` and the challenger loses `penalty`.
    """

    seat: int
    id: str
    words: tuple[str, ...]
    withdrawal: Withdrawal | None = None
    bonus: int = 0
    penalty: int = 0
    turn_lost: bool = False
    charged_ms: int = 0
    credited_ms: int = 0


class ChallengeLapsed(_Event, frozen=True, tag="challenge_lapsed"):
    """The player on turn neither challenged nor accepted a move that went out, so it stands."""

    seat: int
    reason: ForfeitReason
    charged_ms: int = 0


class Resigned(_Event, frozen=True, tag="resigned"):
    seat: int
    id: str
    charged_ms: int = 0


class Forfeited(_Event, frozen=True, tag="forfeited"):
    """The player on turn is out of the game, as if they had resigned."""

    seat: int
    reason: ForfeitReason
    charged_ms: int = 0


class ClockCredited(_Event, frozen=True, tag="clock_credited"):
    """For this long, the seat on turn could not have played, and it will not be charged."""

    seat: int
    credited_ms: int


class WordAccepted(_Event, frozen=True, tag="word_accepted"):
    """A house word: these seats agreed that it is valid for the rest of this game."""

    word: str
    seats: tuple[int, ...]


class GameEnded(_Event, frozen=True, tag="game_ended"):
    """`adjustments` are the points won or lost for the last racks.

    `penalties` are those lost to overtime, if anybody did. `scores` include both.
    """

    adjustments: tuple[int, ...]
    scores: tuple[int, ...]
    result: Result
    seed: str
    penalties: tuple[int, ...] = ()


class GameAborted(_Event, frozen=True, tag="game_aborted"):
    reason: AbortReason
    seed: str
    by: str | None = None
    """The player who called it off, unless the server did."""


TurnTaken = Moved | Swapped | Skipped | Challenged | Resigned
Event = (
    GameCreated
    | PlayerJoined
    | GameStarted
    | TurnTaken
    | ChallengeLapsed
    | Forfeited
    | ClockCredited
    | WordAccepted
    | GameEnded
    | GameAborted
)

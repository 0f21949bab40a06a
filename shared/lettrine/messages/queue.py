"""What the matchmaking service can be asked about the queue, and what it answers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lettrine.request import (
    MatchmakingRequest,
)
from lettrine.rules.clock import Clock
from lettrine.rules.presets import Preset, Rules


class Pool(Struct, frozen=True, gc=False):
    """A kind of game. Players meet only those who asked for the same."""

    lexicon: str
    rules: Rules
    clock: Clock | None
    rated: bool


class PoolSize(Pool, frozen=True):
    waiting: int


class Standing(Struct, frozen=True):
    """Where a player is in the queue. `game` is there once `matched`, and `pool` unless `idle`."""

    status: Literal["idle", "waiting", "matched"]
    game: str | None
    waited_ms: int
    pool: Pool | None


class Wish(Struct, frozen=True, forbid_unknown_fields=True):
    """`rules` are `classic`, or `club` if rated. `bots` accepts accounts that say they are bots."""

    lexicon: Annotated[str, Meta(max_length=100)]
    rules: Preset | Rules | None = None
    clock: Clock | None = None
    rated: bool = False
    bots: bool = False


class EnterQueue(MatchmakingRequest[Standing], frozen=True, tag="enter_queue"):
    player: str
    wish: Wish


class PollQueue(MatchmakingRequest[Standing], frozen=True, tag="poll_queue"):
    """It shows that the player is still there."""

    player: str


class LeaveQueue(MatchmakingRequest[Standing], frozen=True, tag="leave_queue"):
    """The reply is `matched` if it is too late."""

    player: str


class ListPools(MatchmakingRequest[list[PoolSize]], frozen=True, tag="list_pools"):
    """Answered with the fullest first."""

    count: int

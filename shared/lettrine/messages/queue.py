"""What the matchmaking service can be asked, and what it answers."""

from typing import Literal

from msgspec import Struct

from lettrine.rules.clock import Clock
from lettrine.rules.presets import Rules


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


class _Request(Struct, frozen=True, tag_field="type", gc=False):
    pass


class EnterQueue(_Request, frozen=True, tag="enter_queue"):
    """Answered with a Standing."""

    player: str
    pool: Pool
    meets_bots: bool = False


class PollQueue(_Request, frozen=True, tag="poll_queue"):
    """Answered with a Standing. It shows that the player is still there."""

    player: str


class LeaveQueue(_Request, frozen=True, tag="leave_queue"):
    """Answered with a Standing, which is `matched` if it is too late."""

    player: str


class ListPools(_Request, frozen=True, tag="list_pools"):
    """Answered with a list of PoolSize, the fullest first."""

    count: int


QueueRequest = EnterQueue | PollQueue | LeaveQueue | ListPools

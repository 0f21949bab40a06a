"""What the workers ask in order to notify a player, and what they are asked about it."""

from typing import Literal

from msgspec import Struct

from lettrine.request import GameRequest, GatewayRequest, RecordsRequest, WorkersRequest

Topic = Literal["turn", "invitation", "round", "deadline"]
MessageLanguage = Literal["en", "fr"]


class Wait(Struct, frozen=True):
    """Why a game waits for a player, and since when. It holds nothing of the position.

    From `warn_at`, its `deadline` draws near. The player then loses on time or, if `claim`, can be claimed.
    Both times include `put_off`, the milliseconds that outages have added.
    """

    topic: Topic
    others: tuple[str, ...]
    since: int
    warn_at: int | None = None
    deadline: int | None = None
    claim: bool = False
    put_off: int = 0


class Subscription(Struct, frozen=True):
    endpoint: str
    p256dh: str
    auth: str
    language: MessageLanguage


class Addressee(Struct, frozen=True):
    """`looking` is whether they have a socket to the game. `names` are those of its other players."""

    subscriptions: list[Subscription]
    looking: bool
    names: list[str]


class ShowWait(GameRequest[Wait | None], frozen=True, tag="show_wait"):
    """Answered with None unless the game waits for the player."""

    game: str
    player: str


class FindAddressee(GatewayRequest[Addressee], frozen=True, tag="find_addressee"):
    game: str
    player: str
    others: tuple[str, ...]


class DropSubscription(GatewayRequest[None], frozen=True, tag="drop_subscription"):
    player: str
    endpoint: str


class FetchPushKey(RecordsRequest[str], frozen=True, tag="fetch_push_key"):
    """Answered with the server's private VAPID key, in base64url. The first request makes it."""


class ShowPublicKey(WorkersRequest[str], frozen=True, tag="show_public_key"):
    """Answered with the key that a browser subscribes with, in base64url."""


class WatchDeadlines(WorkersRequest[None], frozen=True, tag="watch_deadlines"):
    """Warn a new subscriber of the deadlines of the turns that were theirs already."""

    player: str

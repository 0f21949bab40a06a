"""What can be asked of a tournament. `by` is who asks. Each is harmless to repeat."""

from msgspec import Struct


class _Order(Struct, frozen=True, tag_field="type", gc=False):
    by: str


class Enter(_Order, frozen=True, tag="enter"):
    """A player enters, or the director brings one back, or enters one `by_name` over the board."""

    player: str
    rating: int = 0
    by_name: bool = False


class Withdraw(_Order, frozen=True, tag="withdraw"):
    player: str


class Start(_Order, frozen=True, tag="start"):
    pass


class SetResult(_Order, frozen=True, tag="set_result"):
    """Give a pairing either its `scores`, or the players who were `absent`."""

    pairing: int
    scores: tuple[int, int] | None = None
    absent: tuple[str, ...] = ()


class SetPairing(_Order, frozen=True, tag="set_pairing"):
    """Have two players meet in the current round, or one take its bye. Those they leave meet each other."""

    round: int
    players: tuple[str, ...]


class Finish(_Order, frozen=True, tag="finish"):
    pass


Order = Enter | Withdraw | Start | SetResult | SetPairing | Finish

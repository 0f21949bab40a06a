"""What pairing players needs to know of them, which the records service is asked."""

from msgspec import Struct

from lettrine.request import (
    RecordsRequest,
)


class Entrant(Struct, frozen=True):
    """`bot` is an account that has declared itself one. `avoided` are blocks, in either direction.

    A player is `gone` if they are banned or deleted.
    """

    account: bool = False
    bot: bool = False
    rating: float = 1500
    avoided: tuple[str, ...] = ()
    gone: bool = False


class FetchEntrant(RecordsRequest[Entrant], frozen=True, tag="fetch_entrant"):
    """A player that records has never met is a guest."""

    player: str
    lexicon: str


class FindAccount(RecordsRequest[str], frozen=True, tag="find_account"):
    """Answered with the id of the account that has this name, or refused as `not_found`."""

    name: str

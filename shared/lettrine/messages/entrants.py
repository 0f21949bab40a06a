"""What pairing players needs to know of them, which the records service is asked."""

from msgspec import Struct


class FetchEntrant(Struct, frozen=True, tag_field="type", tag="fetch_entrant"):
    """Answered with an Entrant. A player that records has never met is a guest."""

    player: str
    lexicon: str


class FindAccount(Struct, frozen=True, tag_field="type", tag="find_account"):
    """Answered with the id of the account that has this name, or refused as `not_found`."""

    name: str


class Entrant(Struct, frozen=True):
    """`bot` is an account that has declared itself one. `avoided` are blocks, in either direction."""

    account: bool = False
    bot: bool = False
    rating: float = 1500
    avoided: tuple[str, ...] = ()

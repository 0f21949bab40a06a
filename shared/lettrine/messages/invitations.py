"""What the matchmaking service can be asked about invitations and rematches. Its views hold no names."""

from typing import Annotated

from msgspec import Meta, Struct

from lettrine.messages.views import View
from lettrine.request import MatchmakingRequest
from lettrine.rules.clock import Clock
from lettrine.rules.presets import Preset, Rules


# The API, and so its schema, calls an invitation a challenge.
class Challenge(Struct, frozen=True, forbid_unknown_fields=True):
    """`name` is an account's. The rules are `club` if it is rated, and otherwise `classic`."""

    name: Annotated[str, Meta(max_length=200)]
    lexicon: Annotated[str, Meta(max_length=100)] = "en"
    rules: Preset | Rules | None = None
    clock: Clock | None = None
    rated: bool = False
    private: bool = False


class Invite(MatchmakingRequest[View], frozen=True, tag="invite"):
    """Create `game` for the sender and the account that `terms` names. `most_open` is as in CreateGame."""

    game: str
    sender: str
    terms: Challenge
    most_open: int | None


class OfferRematch(MatchmakingRequest[View], frozen=True, tag="offer_rematch"):
    """Answered with the rematch of `game` that is on offer, which is made if there is none."""

    game: str
    sender: str
    most_open: int | None


class FindRematch(MatchmakingRequest[str | None], frozen=True, tag="find_rematch"):
    """Answered with the id of the last rematch of `game` to have been offered."""

    game: str


class RemovePlayer(MatchmakingRequest[None], frozen=True, tag="remove_player"):
    """Take a banned or deleted player off the queue, withdraw their offers and resign their games."""

    player: str

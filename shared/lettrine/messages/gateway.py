"""What a gateway can be asked about the names and tokens that it keeps in Redis."""

from lettrine.messages.accounts import Identity
from lettrine.messages.moderation import Moderation
from lettrine.request import GatewayRequest


class FindLiveIdentities(GatewayRequest[dict[str, Identity]], frozen=True, tag="find_live_identities"):
    """Answered with those that Redis has, by id. It is the only place that has a new guest's."""

    players: list[str]


class EndSignIns(GatewayRequest[None], frozen=True, tag="end_sign_ins"):
    """End all of a player's tokens, and the sign-ins under way that saw fewer `revocations`."""

    player: str
    revocations: int


class ApplyModeration(GatewayRequest[None], frozen=True, tag="apply_moderation"):
    player: str
    moderation: Moderation


class ShowAddress(GatewayRequest[str], frozen=True, tag="show_address"):
    """Answered with the URL at which a gateway listens, which is not the public one behind a proxy."""

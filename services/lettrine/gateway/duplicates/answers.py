"""An answer as players send it, over HTTP or a socket."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.gateway.games.turns import LaidTile, laid_tiles, storable_id
from lettrine.messages.ids import is_id
from lettrine.messages.room_views import OwnAnswer
from lettrine.messages.rooms import SendAnswer
from lettrine.streams.bus import Bus

RequestId = Annotated[str, Meta(min_length=1, max_length=200, description="Your own, new each time.")]
RoundNumber = Annotated[int, Meta(ge=1, lt=2**31)]


class SentAnswer(Struct, frozen=True, gc=False):
    """No `tiles`, with `final`, is a pass. `player` is for an organiser, and names a player on paper."""

    id: RequestId
    round: RoundNumber
    tiles: list[LaidTile]
    final: bool = False
    player: str | None = None


async def send_answer(bus: Bus, room: str, caller: str, sent: SentAnswer) -> OwnAnswer:
    if sent.player is not None and not is_id(sent.player):
        raise Refused("invalid_request", "`player` is the id of one of the room's players on paper.")
    tiles, player = laid_tiles(sent.tiles), sent.player or caller
    stored = await bus.ask(
        SendAnswer(room, caller, player, storable_id(sent.id), sent.round, tiles, sent.final)
    )
    return replace(stored, id=sent.id)

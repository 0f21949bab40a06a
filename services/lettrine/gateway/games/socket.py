"""A game's socket: its events go out, in order, and turns come in."""

import time
from functools import partial

from litestar import websocket
from litestar.params import FromPath

from lettrine.eventstore.relay import Relay
from lettrine.gateway.chat.updates import Delivery
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.recipient import GameRecipient
from lettrine.gateway.games.turns import SentTurn, command_for
from lettrine.gateway.transport.frames import AckFrame, answer_frames, resumed_from
from lettrine.gateway.transport.sockets import Socket, serve_after_routing, until_one_ends
from lettrine.messages.game import TakeTurn
from lettrine.messages.ids import checked_game_id
from lettrine.streams.bus import Bus


@websocket("/games/{id:str}/live")
async def live(socket: Socket, id: FromPath[str]) -> None:
    """Send the events after `after`, then each new one, and take turns."""
    serve_after_routing(socket, partial(_serve, socket, id))


async def _serve(socket: Socket, id: str) -> None:
    gateway, query, game = gateway_of(socket), socket.query_params, checked_game_id(id)
    after, tip = resumed_from(socket)
    delivery: Delivery | None = (
        "content" if query.get("table") == "1" else "nudges" if query.get("nudges") == "1" else None
    )
    with (
        gateway.hub.watch_stream(game) as inbox,
        gateway.presence.attending(game, socket.user),
        gateway.table_updates.watch(game, inbox, socket.user, delivery),
    ):
        relay = Relay(GameRecipient(socket, game, inbox, delivery), inbox, gateway.pacer, after, tip)
        turns = answer_frames(socket, SentTurn, partial(_take_turn, gateway.bus, game))
        await until_one_ends(socket, relay.run(), turns)


async def _take_turn(bus: Bus, game: str, player: str, turn: SentTurn) -> AckFrame:
    asked = time.monotonic()
    await bus.ask(TakeTurn(game, command_for(player, turn)))
    bus.counters.time("turn_seconds", time.monotonic() - asked)
    return AckFrame(turn.id)


ROUTES = (live,)

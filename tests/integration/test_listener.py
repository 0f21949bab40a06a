"""Listening to shard channels, on a real Redis."""

import asyncio

from lettrine.streams.client import Client
from lettrine.streams.listener import CHANNELS_IN_A_COMMAND, Listener


def test_every_channel_is_listened_to_again_after_a_break(server):
    wanted = [f"listened:{number}" for number in range(2 * CHANNELS_IN_A_COMMAND + 1)]

    async def listen_through_a_break(bus):
        heard, connected = asyncio.Queue(), asyncio.Event()
        client = Client(server.settings["LETTRINE_BUS_URL"] + "?client_name=listening")
        listener = Listener(client, "", lambda: wanted, lambda *it: heard.put_nowait(it), connected.set)
        running = asyncio.create_task(listener.run())
        for _ in range(2):
            await connected.wait()
            connected.clear()
            assert len(bus.pubsub_shardchannels("listened:*")) == len(wanted)
            bus.spublish(wanted[-1], "last")
            assert await heard.get() == (wanted[-1], b"last")
            (own,) = [each for each in bus.client_list() if each["name"] == "listening"]
            bus.client_kill_filter(_id=own["id"])
        running.cancel()

    with server.redis("BUS") as bus:
        asyncio.run(asyncio.wait_for(listen_through_a_break(bus), 30))

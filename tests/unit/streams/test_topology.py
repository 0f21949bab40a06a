import asyncio

import hiredis

from lettrine.streams.topology import Topology


async def node(state, primary, replica):
    """Serve one node's idea of a cluster with one shard. `primary` and `replica` return ports."""

    async def answer(reader, writer):
        commands = hiredis.Reader()
        while data := await reader.read(4096):
            commands.feed(data)
            while command := commands.gets():
                nodes = "".join(f"*2\r\n+127.0.0.1\r\n:{port()}\r\n" for port in (primary, replica))
                replies = {
                    b"SLOTS": f"*1\r\n*4\r\n:0\r\n:16383\r\n{nodes}",
                    b"INFO": f"+cluster_state:{state}\r\n",
                }
                writer.write(replies.get(command[1], "+OK\r\n").encode())
        writer.close()

    return await asyncio.start_server(answer, "127.0.0.1", 0)


def port_of(server):
    return server.sockets[0].getsockname()[1]


def test_a_node_that_is_cut_off_does_not_have_the_last_word():
    async def learn():
        stranded = await node("fail", lambda: port_of(stranded), lambda: port_of(promoted))
        promoted = await node("ok", lambda: port_of(promoted), lambda: port_of(stranded))
        topology = Topology(f"redis://127.0.0.1:{port_of(stranded)}")
        async with stranded, promoted, asyncio.timeout(20):
            watching = asyncio.create_task(topology.watch())
            while topology.address_of("key") != ("127.0.0.1", port_of(promoted)):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            watching.cancel()

    asyncio.run(learn())

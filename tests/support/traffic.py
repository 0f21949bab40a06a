"""Counting the requests that a server's services send each other."""

import json
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from lettrine.streams import keys


@contextmanager
def requests_naming(server, *names):
    """Yield a Counter that, once the block ends, has by type the requests that held one of `names`."""
    counted, end = Counter(), secrets.token_hex(8)

    def count(monitor):
        while end not in (command := monitor.next_command()["command"]):
            if command.startswith(f"XADD {keys.requests('')}") and any(name in command for name in names):
                bodies = [body for _, body, *_ in json.loads(command.partition(" * m ")[2])["requests"]]
                counted.update(body["type"] for body in bodies if any(name in str(body) for name in names))

    with server.redis("BUS") as bus, bus.monitor() as monitor, ThreadPoolExecutor(1) as thread:
        counting = thread.submit(count, monitor)
        try:
            yield counted
        finally:
            bus.echo(end)
        counting.result()

"""Prometheus metrics, for the whole server whichever gateway is asked."""

import asyncio
import hmac
import ipaddress
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any, get_args

from litestar import Request, get
from litestar.handlers import BaseRouteHandler
from redis.exceptions import ResponseError

from lettrine.errors import Refused
from lettrine.gateway.context import Connection, Gateway, gateway_of
from lettrine.request import Service
from lettrine.streams import keys
from lettrine.streams.counters import BOUNDS, Count


async def collector(connection: Connection, _handler: BaseRouteHandler) -> None:
    """Let in the metrics token or, if there is none, this machine with no proxy in between."""
    if token := gateway_of(connection).settings.metrics_token:
        allowed = hmac.compare_digest(
            connection.headers.get("authorization", "").encode(), f"Bearer {token}".encode()
        )
    else:
        proxied = any(name in connection.headers for name in ("forwarded", "x-forwarded-for", "x-real-ip"))
        allowed = not proxied and bool(
            connection.client and ipaddress.ip_address(connection.client.host).is_loopback
        )
    if not allowed:
        raise Refused("not_found", "There is nothing at this address.")


@get("/metrics", media_type="text/plain; version=0.0.4", guards=[collector], include_in_schema=False)
async def metrics(request: Request[Any, Any, Any]) -> bytes:
    # Imported here, to spare every start the time.
    from prometheus_client import generate_latest
    from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
    from prometheus_client.registry import Collector

    gateway = gateway_of(request)
    totals, lags = await gateway.bus.counters.totals(), await lags_of(gateway)
    dead_letters = await count_dead_letters(gateway)

    class Snapshot(Collector):
        def collect(self) -> Iterator[Metric]:
            for count in get_args(Count):
                yield CounterMetricFamily(f"lettrine_{count}", count.replace("_", " "), totals.get(count, 0))
            for name, bounds in BOUNDS.items():
                below = accumulate(totals.get(f"{name}:{bucket}", 0) for bucket in range(len(bounds) + 1))
                buckets = list(zip([*map(str, bounds), "+Inf"], below, strict=True))
                yield HistogramMetricFamily(
                    f"lettrine_{name}", name.replace("_", " "), buckets, totals.get(f"{name}:sum", 0)
                )
            yield GaugeMetricFamily(
                "lettrine_dead_letters", "messages that could not be handled", dead_letters
            )
            lag = GaugeMetricFamily("lettrine_group_lag", "entries that are not yet done", labels=["group"])
            for group, entries in lags.items():
                lag.add_metric([group], entries)
            yield lag

    return generate_latest(Snapshot())


async def count_dead_letters(gateway: Gateway) -> int:
    return sum([await gateway.store.call("XLEN", key) for key in (keys.DEAD_LETTERS, keys.DEAD_WORK)])


async def lags_of(gateway: Gateway) -> dict[str, int]:
    async def of_requests(service: str) -> int:
        stream = keys.requests(service)
        with suppress(ResponseError):
            for group in await gateway.bus.client.call("XINFO", "GROUPS", stream):
                fields = dict(zip(group[::2], group[1::2], strict=True))
                # Redis cannot tell the lag once unread entries have expired; all that are left are unread.
                unread = fields[b"lag"]
                return int(
                    fields[b"pending"]
                    + (await gateway.bus.client.call("XLEN", stream) if unread is None else unread)
                )
        return int(await gateway.bus.client.call("XLEN", stream))

    async def of_work(kind: keys.Work) -> int:
        return sum(
            await asyncio.gather(*[gateway.store.call("XLEN", queue) for queue in keys.all_work(kind)])
        )

    requests = {f"requests:{service}": await of_requests(service) for service in Service}
    return requests | {f"work:{kind}": await of_work(kind) for kind in get_args(keys.Work)}

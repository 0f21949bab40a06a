"""Prometheus metrics, for the whole server whichever gateway is asked.

Only those named `lettrine_gateway_*` are that gateway's own.
"""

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

from lettrine.errors import Refused, Unavailable
from lettrine.gateway.context import Connection, Gateway, gateway_of
from lettrine.gateway.monitoring.backups import read_backup
from lettrine.request import Service
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.counters import BOUNDS, Count


async def collector(connection: Connection, _handler: BaseRouteHandler) -> None:
    if not _may_collect(connection):
        raise Refused("not_found", "There is nothing at this address.")


def _may_collect(connection: Connection) -> bool:
    """Ask for the metrics port and the token, where set, and else for this machine with no proxy between."""
    settings, headers = gateway_of(connection).settings, connection.headers
    _, port = connection.scope["server"] or (None, None)
    if settings.metrics_port not in (None, port):
        return False
    if token := settings.metrics_token:
        return hmac.compare_digest(headers.get("authorization", "").encode(), f"Bearer {token}".encode())
    if settings.metrics_port:
        return True
    proxied = any(name in headers for name in ("forwarded", "x-forwarded-for", "x-real-ip"))
    return not proxied and bool(
        connection.client and ipaddress.ip_address(connection.client.host).is_loopback
    )


@get("/metrics", media_type="text/plain; version=0.0.4", guards=[collector], include_in_schema=False)
async def metrics(request: Request[Any, Any, Any]) -> bytes:
    # Imported here, to spare every start the time.
    from prometheus_client import generate_latest
    from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
    from prometheus_client.registry import Collector

    gateway = gateway_of(request)
    totals, lags, queued, gauges = await asyncio.gather(
        gateway.bus.counters.totals(), lags_of(gateway), _queued_jobs(gateway), _gauges(gateway)
    )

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
            for gauge, meaning, value in gauges:
                yield GaugeMetricFamily(f"lettrine_{gauge}", meaning, value)
            for gauge, meaning, label, values in (
                ("group_lag", "entries that are not yet done", "group", lags),
                ("pool_queue_length", "jobs that no Celery worker has taken", "pool", queued),
            ):
                family = GaugeMetricFamily(f"lettrine_{gauge}", meaning, labels=[label])
                for each, value in values.items():
                    family.add_metric([each], value)
                yield family

    return generate_latest(Snapshot())


async def count_dead_letters(gateway: Gateway) -> int:
    return sum([await gateway.store.call("XLEN", key) for key in (keys.DEAD_LETTERS, keys.DEAD_WORK)])


async def lags_of(gateway: Gateway) -> dict[str, int]:
    async def of_requests(service: str) -> int:
        stream = keys.requests(service)
        return sum(await asyncio.gather(*[_unanswered(bus, stream) for bus in gateway.bus.clients]))

    async def of_work(kind: keys.Work) -> int:
        return sum(
            await asyncio.gather(*[gateway.store.call("XLEN", queue) for queue in keys.all_work(kind)])
        )

    requests = {f"requests:{service}": await of_requests(service) for service in Service}
    return requests | {f"work:{kind}": await of_work(kind) for kind in get_args(keys.Work)}


async def _unanswered(bus: Client, stream: str) -> int:
    with suppress(ResponseError):
        for group in await bus.call("XINFO", "GROUPS", stream):
            fields = dict(zip(group[::2], group[1::2], strict=True))
            # Redis cannot tell the lag once unread entries have expired; all that are left are unread.
            unread = fields[b"lag"]
            return int(fields[b"pending"] + (await bus.call("XLEN", stream) if unread is None else unread))
    return int(await bus.call("XLEN", stream))


async def _queued_jobs(gateway: Gateway) -> dict[str, int]:
    return {
        pool: await gateway.bus.client.call("LLEN", keys.pool_queue(pool)) for pool in get_args(keys.Pool)
    }


async def _gauges(gateway: Gateway) -> list[tuple[str, str, float]]:
    """Return the name, meaning and value of each that has no label."""
    last = await read_backup(gateway.store, keys.LAST_BACKUP)
    good = await read_backup(gateway.store, keys.LAST_GOOD_BACKUP)
    return [
        ("playable", "whether a turn can be taken", await _is_playable(gateway)),
        ("dead_letters", "messages that could not be handled", await count_dead_letters(gateway)),
        ("last_backup_failed", "whether the latest scheduled backup failed", bool(last and last.problem)),
        ("last_good_backup_timestamp_seconds", "when it was made, or 0", good.at / 1000 if good else 0),
        ("gateway_sockets", "WebSockets that are open on this gateway", gateway.capacity.open),
    ]


async def _is_playable(gateway: Gateway) -> bool:
    try:
        await gateway.heartbeat.check()
    except Unavailable:
        return False
    return True

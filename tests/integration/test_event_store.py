"""The event store, on a real Redis, with a kind of stream that is no game: a sum."""

import asyncio
import secrets

import msgspec
import pytest
import uvloop
from msgspec import Struct

from lettrine.errors import Conflict, Refused, Unavailable
from lettrine.eventstore import backup, replays
from lettrine.eventstore.effects import Effects
from lettrine.eventstore.kind import History, StreamKind
from lettrine.eventstore.outages import GAP_MS, time_lost
from lettrine.eventstore.pacing import PAGE_LINES
from lettrine.eventstore.store import EventStore
from lettrine.formats.chain import ChainedLine
from lettrine.streams import keys
from lettrine.streams.client import Client

STREAM = "sum-1"
PARTITION = keys.partition_of(STREAM)


class Added(Struct):
    """Adding nothing ends the stream."""

    amount: int


class Sum(History, frozen=True):
    total: int


class Sums:
    """One replica of a service that keeps sums. Replicas share `prefix` and `archive`."""

    def __init__(self, client, prefix, archive):
        self.client, self.archive, self.lines_folded = client, archive, 0
        self.kind = StreamKind(
            keys=keys.StreamKeys(prefix),
            read_line=lambda text: ChainedLine.read(text, msgspec.json.Decoder(Added).decode),
            is_last=lambda line: line.event.amount == 0,
            evolve=self._evolve,
            effects=lambda _before, _steps, after: Effects(
                deadline=after.at + 1000,
                clock_running=True,
                listings={self.by_total(PARTITION): after.total or None},
            ),
            attachment=lambda stream: f"{{p{PARTITION}}}:{prefix}secret:{stream}",
        )
        self.store = EventStore(self.kind, client, self._archived, replicated=False)

    def replica(self, prefix=None):
        return Sums(self.client, prefix or self.kind.keys.prefix, self.archive)

    def by_total(self, partition):
        return f"{{p{partition}}}:{self.kind.keys.prefix}totals"

    def steps(self, history, *amounts):
        steps = []
        for amount in amounts:
            version, tip = (history.version, history.hash) if history else (0, None)
            line = ChainedLine.write(Added(amount), version + 1, tip, 5000)
            history = self._evolve(history, line)
            steps.append((line, history))
        return steps

    async def begin(self, *amounts):
        await self.client.call("SET", self.kind.attachment(STREAM), "secret", "EX", 60)
        return await self.store.create(self.steps(None, *amounts))

    async def add(self, amount):
        async def attempt(history):
            if history.total + amount < 0:
                raise Refused("invalid_request", "A sum is never negative.")
            return await self.store.append(history, self.steps(history, amount))

        return await self.store.change(STREAM, attempt, lambda _: False)

    def _evolve(self, history, line):
        self.lines_folded += 1
        total = (history.total if history else 0) + line.event.amount
        return Sum(STREAM, line.link.version, line.hash, line.link.at, total)

    async def _archived(self, stream):
        if stream not in self.archive:
            raise Refused("not_found", "There is no such sum.")
        return self.archive[stream]


@pytest.fixture
def run(server):
    """Run a test on a replica of its own kind."""

    async def connected(test):
        client = Client(server.settings["LETTRINE_REDIS_URL"])
        writing = asyncio.create_task(client.write())
        await test(Sums(client, f"{secrets.token_hex(4)}-", {}))
        writing.cancel()

    return lambda test: uvloop.run(connected(test))


def test_an_append_stores_its_lines_and_its_effects_or_nothing(run):
    @run
    async def _(sums):
        first = await sums.begin(2)
        await sums.store.append(first, sums.steps(first, 3, 4))
        with pytest.raises(Conflict):
            await sums.store.append(first, sums.steps(first, 100))

        assert (await sums.replica().store.current(STREAM)).total == 9
        assert await sums.store.redis.listed(sums.by_total) == {STREAM: 9}
        assert await sums.client.call("TTL", sums.kind.attachment(STREAM)) == -1
        await sums.add(-9)
        assert await sums.store.redis.listed(sums.by_total) == {}


def test_a_stream_does_not_start_without_its_attachment_and_does_not_start_twice(run):
    @run
    async def _(sums):
        with pytest.raises(Unavailable):
            await sums.store.create(sums.steps(None, 1))
        assert await sums.begin(2) == await sums.replica().begin(7)


def test_racing_replicas_lose_no_change_and_refuse_none_from_a_stale_cache(run):
    @run
    async def _(sums):
        other = sums.replica()
        await sums.begin(1)
        await asyncio.gather(*[each.add(10) for each in (sums, other, sums, other)])
        await other.add(100)

        assert (await sums.add(-141)).total == 0
        with pytest.raises(Refused):
            await other.add(-1)


def test_a_stream_is_released_only_at_its_end_and_is_then_read_from_the_archive_once(run):
    @run
    async def _(sums):
        early = await sums.begin(5)
        assert await sums.store.final_log(STREAM) is None
        last = await sums.add(0)
        texts = await sums.store.final_log(STREAM)
        sums.archive[STREAM] = [text.decode() for text in texts]

        await sums.store.redis.release(STREAM, early.hash)
        assert await sums.store.in_redis(STREAM) == last
        await sums.store.redis.release(STREAM, last.hash)

        reader = sums.replica()
        assert not await sums.client.call(
            "EXISTS", sums.kind.keys.events(STREAM), sums.kind.attachment(STREAM)
        )
        assert await asyncio.gather(*[reader.store.current(STREAM) for _ in range(5)]) == [last] * 5
        assert (await reader.store.final_log(STREAM), reader.lines_folded) == (texts, 2)
        assert await sums.begin(9) == last


def test_a_long_stream_is_folded_once_and_again_only_if_a_failover_has_changed_it(run):
    @run
    async def _(sums):
        reader, key, length = sums.replica(), sums.kind.keys.events(STREAM), PAGE_LINES + 1
        await sums.begin(*[1] * length)
        await asyncio.gather(*[reader.store.replays.steps(STREAM) for _ in range(5)])
        before = await sums.client.call("DUMP", key)
        await sums.add(1000)
        assert ((await reader.store.replays.steps(STREAM))[-1][1].total, reader.lines_folded) == (
            length + 1000,
            length + 1,
        )

        await sums.client.call("RESTORE", key, 0, before, "REPLACE")
        await sums.add(7)

        assert (await reader.store.replays.steps(STREAM))[-1][1].total == length + 7


def test_a_heartbeat_finds_what_is_due_and_a_long_silence_is_an_outage(run):
    @run
    async def _(sums):
        outages = sums.store.outages
        await sums.begin(1)

        assert await outages.record_heartbeat(PARTITION, 6000, due_by=5999) == []
        assert await outages.record_heartbeat(PARTITION, 6500, due_by=6000) == [STREAM]
        assert await outages.up_to(STREAM, 6500 + GAP_MS) == []
        assert await outages.up_to(STREAM, 9000) == [(6500, 9000)]
        await outages.record_heartbeat(PARTITION, 20_000, due_by=0)
        assert await outages.up_to(STREAM, 20_100) == [(6500, 20_000)]


def test_a_backup_brings_back_the_lines_the_attachment_and_what_follows_from_them(run):
    @run
    async def _(sums):
        last, restored = await sums.begin(1, 2), sums.replica(f"{secrets.token_hex(4)}-")
        (saved,) = [each async for batch in backup.saved_streams(sums.kind, sums.client) for each in batch]

        assert await backup.restore_stream(restored.kind, sums.client, saved)

        assert await restored.store.current(STREAM) == last
        assert await restored.store.redis.listed(restored.by_total) == {STREAM: 3}
        assert await sums.client.call("GET", restored.kind.attachment(STREAM)) == b"secret"


def test_no_time_lost_is_forgotten_however_many_outages_there_are(run):
    @run
    async def _(sums):
        await sums.begin(1)
        for number in range(1, 251):
            await sums.store.outages.record_heartbeat(PARTITION, 5000 + 4000 * number - 1000, due_by=0)
            await sums.store.outages.record_heartbeat(PARTITION, 5000 + 4000 * number, due_by=0)

        outages = await sums.store.outages.up_to(STREAM, 1_005_000)

        assert (len(outages), time_lost(outages, 0, 1_005_000)) == (200, 250 * 3000)


def test_the_endings_of_more_long_archived_streams_than_replays_can_hold_are_folded_once(run, monkeypatch):
    monkeypatch.setattr(replays, "CACHED_LINES", PAGE_LINES + 1)

    @run
    async def _(sums):
        texts = [line.text.decode() for line, _ in sums.steps(None, *[1] * PAGE_LINES, 0)]
        sums.archive.update(one=texts, other=texts)
        reader = sums.replica()

        for stream in ["one", "other"] * 3:
            assert (await reader.store.current(stream)).total == PAGE_LINES
        assert reader.lines_folded == 2 * len(texts)

"""Deciding when a subscriber is told that a game waits for them, so that they are never flooded.

An append lists the subscribers that its game has begun to wait for. All that is said comes from how the
game stands when its turn in that list comes, so nothing is sent about a turn that has been taken.
"""

import asyncio
from contextlib import suppress
from functools import partial

import structlog

from lettrine.errors import Unavailable
from lettrine.messages import notifications as asked
from lettrine.messages.game import ListOpenGames
from lettrine.messages.notifications import Addressee, Topic, Wait
from lettrine.runtime.settings import Settings
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client, Script
from lettrine.streams.tracing import begin_trace
from lettrine.streams.windows import count_in_window
from lettrine.workers.background import Background
from lettrine.workers.push_messages import message_of
from lettrine.workers.push_sending import Parcel, public_key_of, send

log = structlog.get_logger(__name__)

AT_ONCE = 4
"""Of messages being sent, each by a thread of its own."""
MOST_IN_HAND = 32
LOOK_SECONDS = 1
RETRY_MS = 60_000
"""For one whose worker has died, or that could not be finished."""
LINGERING_MS = 60_000
"""A phone that has just been locked can seem this long to have its socket still."""
ATTENTION_MS = 3_600_000
"""A page that has shown a turn for this long has been left open, and holds back no warning."""
GIVE_UP_MS = 3_600_000
KEPT_SECONDS = 24 * 3600

GAME_SECONDS = 300
"""A player gets one message on a topic about one game in this time."""
PLAYER_SECONDS = 600
MOST_FOR_A_PLAYER: dict[Topic, int] = {"turn": 10, "invitation": 3, "round": 20, "deadline": 10}

# It moves an entry, or with no new time removes it, unless an append or another replica has moved it first.
_MOVE = Script("""#!lua flags=allow-oom
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then return 0 end
if ARGV[3] == '' then return redis.call('ZREM', KEYS[1], ARGV[1]) end
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
return 1
""")


def topic_due(wait: Wait, listed_for: int, now: int) -> Topic | None:
    """Return None if the game was listed for its warning, which an outage has since put off."""
    if wait.warn_at is None:
        return wait.topic
    if now >= wait.warn_at:
        return "deadline"
    return wait.topic if listed_for < wait.warn_at - wait.put_off else None


def is_attending(wait: Wait, addressee: Addressee, now: int) -> bool:
    return addressee.looking and now < wait.since + ATTENTION_MS


class Notifier:
    """`run` must be running.

    It posts the messages itself, so the private key crosses no broker and the pools need no internet.
    """

    def __init__(self, store: Client, bus: Bus, settings: Settings) -> None:
        self._store = store
        self._bus = bus
        self._post = partial(send, settings)
        self._in_hand = asyncio.Semaphore(MOST_IN_HAND)
        self._sending = Background(AT_ONCE)

    async def public_key(self) -> str:
        return await asyncio.to_thread(public_key_of, await self._bus.ask(asked.FetchPushKey()))

    async def watch_deadlines(self, player: str) -> None:
        async def watch(game: str) -> None:
            if (wait := await self._bus.ask(asked.ShowWait(game, player))) and wait.warn_at:
                key = keys.to_notify(keys.partition_of(game))
                await self._store.call("ZADD", key, "NX", wait.warn_at, f"{game} {player}")

        views = await self._bus.ask(ListOpenGames(player))
        await asyncio.gather(*[watch(view.id) for view in views if view.seat == view.to_move])

    async def run(self) -> None:
        await self._bus.time.known.wait()
        async with asyncio.TaskGroup() as tasks:
            while True:
                due = await self._due()
                for key, entry, score in due:
                    await self._in_hand.acquire()
                    tasks.create_task(self._take(key, entry, score))
                await asyncio.sleep(LOOK_SECONDS)

    async def _due(self) -> list[tuple[str, bytes, bytes]]:
        now, lists = self._bus.now(), list(map(keys.to_notify, keys.PARTITIONS))
        oldest = ("-inf", now, "BYSCORE", "LIMIT", 0, MOST_IN_HAND, "WITHSCORES")
        # On a cluster, one node that is away must not stop the messages of the others.
        found = await asyncio.gather(
            *[self._store.call("ZRANGE", key, *oldest) for key in lists], return_exceptions=True
        )
        return [
            (key, entry, score)
            for key, part in zip(lists, found, strict=True)
            if isinstance(part, list)
            for entry, score in zip(part[::2], part[1::2], strict=True)
        ]

    async def _take(self, key: str, entry: bytes, score: bytes) -> None:
        begin_trace()
        retry_at = self._bus.now() + RETRY_MS
        with suppress(Unavailable):
            if await self._store.run(_MOVE, [key], entry, score, retry_at):
                try:
                    game, player = entry.decode().split()
                    again_at = await self._look_into(game, player, int(score))
                except Unavailable:
                    again_at = retry_at
                except Exception:
                    log.exception("a notification was dropped")
                    again_at = None
                await self._store.run(_MOVE, [key], entry, retry_at, again_at or "")
        self._in_hand.release()

    async def _look_into(self, game: str, player: str, listed_for: int) -> int | None:
        """Send what is due, and return when to look again, if ever."""
        wait, now = await self._bus.ask(asked.ShowWait(game, player)), self._bus.now()
        if wait is None or (wait.deadline and now >= wait.deadline):
            return None
        if (topic := topic_due(wait, listed_for, now)) is None:
            return wait.warn_at
        is_near = topic == "deadline"
        addressee = await self._bus.ask(asked.FindAddressee(game, player, wait.others))
        if not addressee.subscriptions:
            return None
        if is_attending(wait, addressee, now):
            again_at = wait.since + LINGERING_MS if now < wait.since + LINGERING_MS else None
        elif held_ms := await self._held_back(topic, game, player):
            again_at = now + held_ms
        elif await self._send(topic, game, player, wait, addressee):
            again_at = None
        else:
            is_fresh = is_near or now < wait.since + GIVE_UP_MS
            again_at = now + GAME_SECONDS * 1000 if is_fresh else None
        return min(filter(None, [again_at, None if is_near else wait.warn_at]), default=None)

    async def _held_back(self, topic: Topic, game: str, player: str) -> int:
        """Count a message. Return 0 if it can go now, or else the milliseconds until it may."""
        for who, seconds, most in (
            (f"{player}:{game}", GAME_SECONDS, 1),
            (player, PLAYER_SECONDS, MOST_FOR_A_PLAYER[topic]),
        ):
            count, left = await count_in_window(self._bus, f"{topic} notifications", who, seconds)
            if count > most:
                return round(left * 1000) + 1
        return 0

    async def _send(self, topic: Topic, game: str, player: str, wait: Wait, addressee: Addressee) -> bool:
        """Tell whether that is the end of it. It is once one device has it, or the others would get two."""
        key, now, outcomes = await self._bus.ask(asked.FetchPushKey()), self._bus.now(), set()
        seconds = min(KEPT_SECONDS, (wait.deadline - now) // 1000) if wait.deadline else KEPT_SECONDS
        for subscription in addressee.subscriptions:
            message = message_of(topic, game, wait, addressee.names, subscription.language, now)
            parcel = Parcel(key, subscription, message, max(seconds, 1))
            try:
                receipt = await self._sending.run(self._post, parcel)
            except Exception:
                log.exception("a message could not be sent")
                continue
            outcomes.add(receipt.outcome)
            if receipt.outcome == "gone":
                await self._bus.ask(asked.DropSubscription(player, subscription.endpoint))
        return "sent" in outcomes or "later" not in outcomes

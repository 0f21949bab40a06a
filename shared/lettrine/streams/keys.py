"""Every key in Redis.

Keys that one script touches share a hash tag, in braces, so that a cluster keeps them together.
"""

import zlib
from dataclasses import dataclass
from typing import Literal

Work = Literal[
    "archive",
    "audit",
    "bot",
    "departure",
    "match",
    "room-archive",
    "room-audit",
    "tournament-games",
    "tournament-record",
    "tournament-result",
]

Pool = Literal["play", "analysis"]
"""Celery's pools. Each has a queue of its name, and `play` runs what a player is waiting for."""

PARTITIONS = range(16)
"""Stored streams are found by their partition, so this number never changes."""


def partition_of(stream: str) -> int:
    return zlib.crc32(stream.encode()) % len(PARTITIONS)


# The event store's, in the durable Redis.


@dataclass(frozen=True)
class StreamKeys:
    """The keys of one kind of stream. Each kind has its own `prefix`."""

    prefix: str

    def events(self, stream: str) -> str:
        """A stream: the log, whose entry `0-N` is version N."""
        return f"{{p{partition_of(stream)}}}:{self.prefix}events:{stream}"

    @property
    def all_events(self) -> str:
        """The pattern that matches every `events`."""
        return f"{{p*}}:{self.prefix}events:*"

    def entries(self, stream: str) -> str:
        """A hash: what is stored beside the log, for a later event to record."""
        return f"{{p{partition_of(stream)}}}:{self.prefix}entries:{stream}"

    def tombstone(self, stream: str) -> str:
        """Set for a while once a stream is archived, so that a late request cannot make it anew."""
        return f"{{p{partition_of(stream)}}}:{self.prefix}gone:{stream}"

    def deadlines(self, partition: int) -> str:
        """A sorted set: the streams that need attention, by when."""
        return f"{{p{partition}}}:{self.prefix}deadlines"

    def running_clocks(self, partition: int) -> str:
        """A sorted set: the streams in which a clock is running."""
        return f"{{p{partition}}}:{self.prefix}ticking"

    def heartbeat(self, partition: int) -> str:
        return f"{{p{partition}}}:{self.prefix}heartbeat"

    def hourly_heartbeat(self, partition: int) -> str:
        return f"{{p{partition}}}:{self.prefix}hourly"

    def outages(self, partition: int) -> str:
        """A list: the latest gaps in the heartbeat, each as its start and its end."""
        return f"{{p{partition}}}:{self.prefix}outages"


def stream_in(key: str) -> str:
    """Return the id of the stream whose `events` or `stream_feed` this is."""
    return key.rpartition(":")[2]


def older_feed(partition: int) -> str:
    """A stream that a release kept, of the partition's latest events. It is only ever deleted."""
    return f"{{p{partition}}}:feed"


def stream_feed(stream: str) -> str:
    """A shard channel: the stream's new events, as players may see them."""
    return f"{{p{partition_of(stream)}}}:feed:{stream}"


def player_feed(player: str, partition: int) -> str:
    """A shard channel: what the partition's streams tell a player's channel."""
    return f"{{p{partition}}}:feed-of:{player}"


def player_in_feed(channel: str) -> str:
    """Return the player whose `player_feed` this is, or nothing for any other channel."""
    return channel.partition(":feed-of:")[2]


def latest_time(partition: int) -> str:
    """A sorted set of one member, `at`: the latest of the server's times to be stored in the partition."""
    return f"{{p{partition}}}:latest"


def subscribers(partition: int) -> str:
    """A sorted set: the players who take notifications. Each partition has a copy, for its appends."""
    return f"{{p{partition}}}:subscribers"


def to_notify(partition: int) -> str:
    """A sorted set: `STREAM PLAYER` for each subscriber that a stream waits for, by when to look into it."""
    return f"{{p{partition}}}:to-notify"


def work(kind: Work, partition: int) -> str:
    """A stream: the ids of the games, rooms, tournaments or players that need this kind of work."""
    return f"{{p{partition}}}:work:{kind}"


def all_work(kind: Work) -> list[str]:
    return [work(kind, partition) for partition in PARTITIONS]


# The game service's, in the durable Redis.

GAMES = StreamKeys("")


def watchable(partition: int) -> str:
    """A sorted set: the public games in play, by when they started."""
    return f"{{p{partition}}}:watchable"


def games_of(player: str, partition: int) -> str:
    """A sorted set: a player's games that are not over. The score tells invitations from the rest."""
    return f"{{p{partition}}}:games-of:{player}"


def games_listed(partition: int) -> str:
    """Set once `games_of` also has the games that were stored before it existed."""
    return f"{{p{partition}}}:games-listed"


# The duplicate service's, in the durable Redis.

ROOMS = StreamKeys("room-")


def rooms_of(player: str) -> str:
    """A sorted set: the rooms that a player organises or has joined, by when, until they are archived."""
    return f"player:{{{player}}}:rooms"


# The tournaments service's, in the durable Redis.

TOURNAMENTS = StreamKeys("tournament-")


# The bag's, in the durable Redis.


def seed(game: str) -> str:
    return f"{{p{partition_of(game)}}}:seed:{game}"


def daily_seed(day: int, lexicon: str) -> str:
    return f"daily-seed:{day}:{lexicon}"


# The gateway's, in the durable Redis.

SIGN_UP_MODE = "sign-up-mode"
"""Who may become a player. While it is missing, anybody may."""

KEPT_FOR_PLAYERS = ("player:*", "chat:*", "daily-seed:*", "{p*}:subscribers", SIGN_UP_MODE)
"""With the streams and their seeds, these patterns match all that a backup must hold."""


def tokens(player: str) -> str:
    """A sorted set: the hashes of a player's tokens, by when each was last renewed."""
    return f"player:{{{player}}}:tokens"


def devices(player: str) -> str:
    """A sorted set: `HASH NAME` for each of a player's tokens, by when it last opened a page."""
    return f"player:{{{player}}}:devices"


def subscriptions(player: str) -> str:
    """A sorted set: `HASH JSON` for each of a player's tokens that takes notifications, by since when."""
    return f"player:{{{player}}}:subscriptions"


def recovered(player: str) -> str:
    """The hash of the token that a code let back in, until it has chosen a password."""
    return f"player:{{{player}}}:recovered"


def device_links(player: str) -> str:
    """A sorted set: the hashes of a player's unused device links, by when each expires."""
    return f"device-links:{{{player}}}"


def device_link(code_hash: str) -> str:
    """`PLAYER HASH`: whose link this is, and the token that made it."""
    return f"device-link:{code_hash}"


def moderation(player: str) -> str:
    """What operators have decided about a player, if anything, as the database last had it."""
    return f"player:{{{player}}}:moderation"


def player_in(key: str) -> str:
    """Return the id of the player whose key this is."""
    return key.partition("{")[2].partition("}")[0]


def revocations(player: str) -> str:
    """For a while after all of a player's tokens were ended: how many times that has happened."""
    return f"revocations:{{{player}}}"


def addresses(player: str) -> str:
    """A sorted set: digests of the latest addresses from which an account's password was given."""
    return f"player:{{{player}}}:addresses"


def kind(player: str) -> str:
    """The place of a player's Kind in its list. A guest has no such key."""
    return f"player:{{{player}}}:kind"


def name(player: str) -> str:
    return f"player:{{{player}}}:name"


def creation(player: str, digest: str) -> str:
    """The id of the game that a request with an idempotency key was given."""
    return f"player:{{{player}}}:made:{digest}"


def chat(game: str) -> str:
    return f"chat:{game}"


SIGN_OUTS = "sign-outs"
"""A stream: the latest players to have had a token ended."""
LAST_BACKUP = "last-backup"
"""How the latest scheduled backup went."""
LAST_GOOD_BACKUP = "last-good-backup"


# Matchmaking's, in the durable Redis.


def last_opponent(player: str) -> str:
    return f"player:{{{player}}}:met"


def ticket_place(player: str) -> str:
    """`MOVES PARTITION`: the one partition in which a player can have a ticket."""
    return f"ticket-place:{player}"


def tickets(partition: int) -> str:
    """A hash: by player, the tickets of the partition's pools."""
    return f"{{p{partition}}}:queue:tickets"


def ladder(partition: int) -> str:
    """A sorted set: the waiting players, by pool, rating and arrival."""
    return f"{{p{partition}}}:queue:ladder"


def pools(partition: int) -> str:
    """A sorted set: the pools, by how many are waiting."""
    return f"{{p{partition}}}:queue:pools"


def looks(partition: int) -> str:
    """A sorted set: the waiting players, by when to look for their opponent."""
    return f"{{p{partition}}}:queue:looks"


def ticket_upkeep(partition: int) -> str:
    """A sorted set: the players, by when their ticket needs attention."""
    return f"{{p{partition}}}:queue:upkeep"


OLDER_TICKETS = "{queue}:tickets"
"""A hash: each player's ticket, in a release whose queue had no partitions."""
OLDER_TICKET_LISTS = (
    "{queue}:ladder",
    "{queue}:pools",
    "{queue}:looks",
    "{queue}:expiries",
    "{queue}:latest",
)


# The dictionary's, in the durable Redis.

LEXICON_NAMES = "lexicon-names"
"""A hash: a copy of the database's names of lexicons, for the server and for each club."""


# The backup schedule's, in the durable Redis.

BACKUP_LEDGER = "backup-ledger"
"""A copy of the ledger, for a schedule whose data folder does not last."""
INHERITED_BACKUP_LEDGER = "backup-ledger:inherited"
"""The ledger that a dictionary found in its data folder, which the schedule once shared."""


# The records service's, in the durable Redis.

SERVER_ID = "server-id"
"""The id that the database holds too, by which the two know that they belong together."""


# Every service's, in the durable Redis.

LATEST_TIMES = tuple(map(latest_time, PARTITIONS))
"""The server's time never starts below these."""
HEARTBEATS = tuple(key(each) for each in PARTITIONS for key in (GAMES.heartbeat, GAMES.hourly_heartbeat))
"""Nor below these, which are all that the first layout of keys has."""
DEAD_LETTERS = "dead-letters"
"""A stream: the latest requests that could not be handled."""
DEAD_WORK = "dead-work"
"""A stream, never trimmed: the work that keeps failing."""


# On the bus, which may lose everything.


def requests(service: str) -> str:
    return f"requests:{service}"


def replies(process: str) -> str:
    return f"replies:{process}"


def rate(limit: str, who: str) -> str:
    return f"rate:{limit}:{who}"


def rate_window(limit: str, who: str) -> str:
    """When the count in `rate` starts again, by the server's time."""
    return f"rate:{limit}:{who}:until"


def review(review: str) -> str:
    return f"reviews:{review}"


def analysis(analysis: str) -> str:
    return f"analysis:{analysis}"


def analysis_read(analysis: str) -> str:
    """When somebody last asked after the analysis, by the server's time."""
    return f"analysis-read:{analysis}"


def present(game: str, player: str) -> str:
    """A set: the gateways on which the player has a socket to the game."""
    return f"present:{game}:{player}"


OLDER_TABLE_UPDATES = "table-updates"
"""A stream that a release kept, in place of each `table_feed`. It is only ever deleted."""


def table_feed(game: str) -> str:
    """A shard channel: the game's changes in presence, lines of chat and offers of a rematch."""
    return f"table-feed:{game}"


def alive(gateway: str) -> str:
    return f"alive:{gateway}"


def seated_at(gateway: str) -> str:
    """A set: what must be announced if the gateway dies, for each seated player with a socket on it."""
    return f"seated-at:{gateway}"


def online(gateway: str) -> str:
    """Who had a socket on the gateway a moment ago."""
    return f"online:{gateway}"


GATEWAYS = "gateways"
"""A set: the gateways that are alive, or whose death nobody has announced yet."""


def reservations(limit: str, player: str) -> str:
    """A sorted set: the requests under way that will count against one of a player's limits."""
    return f"reserved:{limit}:{player}"


CELERY_PREFIX = "celery:"
"""Of all that Celery keeps, on the first bus."""


def pool_queue(pool: Pool) -> str:
    """A list: the jobs that no worker has taken yet, the newest first."""
    return CELERY_PREFIX + pool


CLOCK_LEAD = "clock-lead"
"""How far the server's time is ahead of Redis's date, once that has stepped."""

COUNTERS = "tally"
"""A hash: the whole server's counts and timings."""

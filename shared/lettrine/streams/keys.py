"""Every key in Redis.

Keys that one script touches share a hash tag, in braces, so that a cluster keeps them together.
"""

import zlib
from typing import Literal

Work = Literal["archive", "audit", "bot", "match"]

PARTITIONS = range(16)
"""Stored games are found by their partition, so this number never changes."""


def partition_of(game: str) -> int:
    return zlib.crc32(game.encode()) % len(PARTITIONS)


# In the store, which is durable.


def events(game: str) -> str:
    """A stream: the game's log, whose entry `0-N` is version N."""
    return f"{{p{partition_of(game)}}}:events:{game}"


ALL_EVENTS = "{p*}:events:*"
KEPT_BY_GATEWAYS = ("player:*", "chat:*")
"""With the games and their seeds, these patterns match all that a backup must hold."""


def seed(game: str) -> str:
    return f"{{p{partition_of(game)}}}:seed:{game}"


def tombstone(game: str) -> str:
    """Set for a while when a game leaves for the archive, so that a late request cannot make it anew."""
    return f"{{p{partition_of(game)}}}:gone:{game}"


def work(kind: Work, partition: int) -> str:
    """A stream: the ids of the games that need this kind of work."""
    return f"{{p{partition}}}:work:{kind}"


def all_work(kind: Work) -> list[str]:
    return [work(kind, partition) for partition in PARTITIONS]


def feed(partition: int) -> str:
    """A stream: the partition's latest events, as players may see them."""
    return f"{{p{partition}}}:feed"


def deadlines(partition: int) -> str:
    """A sorted set: the games that need attention, by when."""
    return f"{{p{partition}}}:deadlines"


def ticking(partition: int) -> str:
    """A sorted set: the games in play that have a clock."""
    return f"{{p{partition}}}:ticking"


def watchable(partition: int) -> str:
    """A sorted set: the public games in play, by when they started."""
    return f"{{p{partition}}}:watchable"


def heartbeat(partition: int) -> str:
    return f"{{p{partition}}}:heartbeat"


def hourly_beat(partition: int) -> str:
    return f"{{p{partition}}}:hourly"


def outages(partition: int) -> str:
    """A list: the latest gaps in the heartbeat, each as its start and its end."""
    return f"{{p{partition}}}:outages"


def tokens(player: str) -> str:
    """A sorted set: the hashes of a player's tokens, by when each was last renewed."""
    return f"player:{{{player}}}:tokens"


def addresses(player: str) -> str:
    """A sorted set: digests of the latest addresses from which an account's password was given."""
    return f"player:{{{player}}}:addresses"


def kind(player: str) -> str:
    """The place of a player's Kind in its list. A guest has no such key."""
    return f"player:{{{player}}}:kind"


def name(player: str) -> str:
    return f"player:{{{player}}}:name"


def open_games(player: str) -> str:
    """A sorted set: the games that a player made or joined, and that may not be over."""
    return f"player:{{{player}}}:open"


def last_opponent(player: str) -> str:
    return f"player:{{{player}}}:met"


TICKETS = "{queue}:tickets"
"""A hash: each player's ticket."""
LADDER = "{queue}:ladder"
"""A sorted set: the waiting players, by pool, rating and arrival."""
POOLS = "{queue}:pools"
"""A sorted set: the pools, by how many are waiting."""
LOOKS = "{queue}:looks"
"""A sorted set: the waiting players, by when to look for their opponent."""
EXPIRIES = "{queue}:expiries"
"""A sorted set: the players, by when their ticket needs attention."""


def invitations(player: str) -> str:
    """A sorted set: the challenges and rematches that wait for a player."""
    return f"player:{{{player}}}:invited"


def creation(player: str, digest: str) -> str:
    """The id of the game that a request with an idempotency key was given."""
    return f"player:{{{player}}}:made:{digest}"


def chat(game: str) -> str:
    return f"chat:{game}"


SIGN_OUTS = "sign-outs"
"""A stream: the latest players to have had a token ended."""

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


def review(review: str) -> str:
    return f"review:{review}"


def present(game: str, player: str) -> str:
    """A set: the gateways on which the player has a socket to the game."""
    return f"present:{game}:{player}"


def alive(gateway: str) -> str:
    return f"alive:{gateway}"


NUDGES = "nudges"
"""A stream: the games around which something has changed."""

TALLY = "tally"

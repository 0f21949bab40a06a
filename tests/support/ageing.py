"""Moving a game into the past, which spares a test the wait."""

import hashlib
import json

from lettrine.streams import keys


def deadline_of(server, game, named=keys.GAMES):
    with server.redis() as store:
        return store.zscore(named.deadlines(keys.partition_of(game)), game)


def age_game(server, game, milliseconds, named=keys.GAMES):
    """Put back the game's events and its deadline, as if that long had gone by."""
    stream, previous = named.events(game), None
    with server.redis() as store, store.pipeline() as at_once:
        at_once.delete(stream)
        for entry_id, fields in store.xrange(stream):
            event = json.loads(fields[b"line"])
            event |= {"at": event["at"] - milliseconds, "prev": previous}
            line = json.dumps(event, separators=(",", ":")).encode()
            previous = hashlib.sha256(line).hexdigest()
            at_once.xadd(stream, fields | {b"line": line, b"hash": previous}, entry_id)
        at_once.zincrby(named.deadlines(keys.partition_of(game)), -milliseconds, game)
        at_once.execute()

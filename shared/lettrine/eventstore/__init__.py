"""The event store, which knows no game. A service describes its streams with a `StreamKind`.

| to | read |
|---|---|
| carry out a command, with the cache and retries | `store.py` |
| append, with all that follows from it | `effects.py`, `redis_streams.py`, `append.lua` |
| store what a crowd sends, with no event each | `entries.py`, `entries.lua` |
| read the past without slowing live play | `replays.py`, `pacing.py` |
| meet deadlines, and give outages back | `deadlines.py`, `outages.py` |
| get events to sockets, and resume one | `feed.py`, `hub.py`, `backlog.py`, `relay.py` |
| save and restore | `backup.py` |
"""

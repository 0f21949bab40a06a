"""`make bench`, or `make bench ARGS="turns footprint"` for some of it."""

import argparse
from importlib import import_module

BENCHMARKS = (
    "turns",
    "games",
    "gateways",
    "rooms",
    "tournaments",
    "footprint",
    "audit",
    "records",
    "moves",
    "engine",
    "reviews",
    "matchmaking",
    "waits",
    "spectators",
    "past",
    "words",
    "first_visit",
    "scale",
)
# These take many minutes each, so they run only when named.
LONG = ("soak", "bots", "expert", "master", "coach")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="|".join(BENCHMARKS + LONG))
names = parser.parse_args().names or BENCHMARKS
if unknown := set(names) - set(BENCHMARKS + LONG):
    parser.error(f"no such benchmark: {', '.join(unknown)}")
for name in names:
    import_module(f"tests.bench.{name}").main()

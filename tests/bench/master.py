"""`master`, at a fixed effort, against `expert`."""

from tests.bench.matches import MASTER_SEARCHES, bot, match

DEALS = 500


def main():
    print(f"`master` at {MASTER_SEARCHES:,} searches a turn, under `club` rules")
    match("against expert", "en", [bot("en", "master"), bot("en", "expert")], DEALS, least_wins=58)

"""`expert` against the release's, on the same list."""

import msgspec

from lettrine.engine.choice import Choice
from tests.bench.matches import bot, match
from tests.bench.peers import peer
from tests.bench.release import RELEASE
from tests.support.words import lexicon

DEALS = {"en": 7000, "fr": 3000}


def released_expert(call):
    return lambda position, _seed: msgspec.json.decode(call("expert", position), type=Choice)


def main():
    print("`expert`, under `club` rules")
    for language, deals in DEALS.items():
        with peer(lexicon(language), language, RELEASE) as call:
            players = [bot(language, "expert"), released_expert(call)]
            match(f"against {RELEASE}'s", language, players, deals, least_margin=3)

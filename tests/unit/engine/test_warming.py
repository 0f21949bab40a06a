import asyncio
import threading

from lettrine.workers.thinking import Lexicon
from lettrine.workers.warming import Warming

REVIEWED, PLAYED = Lexicon("a" * 64, "en"), Lexicon("b" * 64, "fr")


def test_a_bot_does_not_wait_while_another_lexicon_is_built_for_a_review():
    built, played = [], threading.Event()

    class Thinker:
        def warm_up(self, lexicon):
            if lexicon == REVIEWED:
                played.wait(30)
            built.append(lexicon)
            played.set()

    async def both():
        warming = Warming(Thinker())
        await asyncio.gather(warming.warm(REVIEWED), warming.warm(PLAYED))

    asyncio.run(both())
    assert built == [PLAYED, REVIEWED]

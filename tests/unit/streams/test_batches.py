"""Batches: what goes together, and what one bad item does to the others."""

import asyncio

from lettrine.errors import Unavailable
from lettrine.streams.batches import Batches


def outcomes(work, items, **limits):
    """Return what each item gives or raises, and the batches that were run."""
    batches = []

    async def run(batch):
        batches.append(batch)
        await asyncio.sleep(0)
        return list(map(work, batch))

    async def add_all():
        batched = Batches(run, **limits)
        return await asyncio.gather(*map(batched.add, items), return_exceptions=True)

    return asyncio.run(add_all()), batches


def test_all_that_is_ready_goes_together_up_to_the_limit():
    assert outcomes(str.upper, "abcde", most=3) == (list("ABCDE"), [list("abc"), list("de")])


def test_a_bad_item_fails_alone_and_costs_few_runs():
    found, batches = outcomes(lambda number: 1 / (number - 5), range(64), most=64)

    assert isinstance(found.pop(5), ZeroDivisionError)
    assert found == [1 / (number - 5) for number in range(64) if number != 5]
    assert len(batches) == 1 + 2 * 6


def test_an_outage_fails_all_that_wait_after_one_try():
    def away(_item):
        raise Unavailable("away")

    found, batches = outcomes(away, range(9), most=2)

    assert [type(each) for each in found] == [Unavailable] * 9
    assert batches == [[0, 1]]


def test_what_comes_during_a_batch_makes_the_next_and_a_caller_may_give_up():
    async def scene():
        batches, begun, may_end = [], asyncio.Event(), asyncio.Event()

        async def run(batch):
            batches.append(batch)
            begun.set()
            await may_end.wait()
            return batch

        batched = Batches(run, most=9)
        first = batched.add(1)
        await begun.wait()
        later = asyncio.gather(batched.add(2), batched.add(3))
        first.cancel()
        may_end.set()
        assert (await later, batches) == ([2, 3], [[1], [2, 3]])

    asyncio.run(scene())


def test_a_batch_goes_on_filling_while_it_waits_for_a_slot():
    async def sizes(batch):
        return [len(batch)] * len(batch)

    async def add_one_by_one():
        slot, results = asyncio.Lock(), []
        batched = Batches(sizes, most=10, at_once=5, slot=lambda: slot)
        async with slot:
            for item in range(3):
                results.append(batched.add(item))
                await asyncio.sleep(0)
        return await asyncio.gather(*results)

    assert asyncio.run(add_one_by_one()) == [3, 3, 3]

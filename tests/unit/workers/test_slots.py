import asyncio

from lettrine.workers.pools import Slots


def test_the_jobs_that_are_out_follow_the_number_of_replicas():
    slots, out = Slots(2), set()

    async def most_at_once(replicas):
        async def job(number):
            async with slots.taken():
                out.add(number)
                await asyncio.sleep(0)
                count = len(out)
                out.remove(number)
                return count

        slots.fit(replicas)
        # Slots that are no longer wanted go with the first jobs.
        return max((await asyncio.gather(*map(job, range(40))))[10:])

    async def scaled():
        return [await most_at_once(replicas) for replicas in (1, 4, 2, 0)]

    assert asyncio.run(scaled()) == [2, 8, 4, 2]

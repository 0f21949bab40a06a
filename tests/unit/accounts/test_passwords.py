import asyncio
import time

from lettrine.gateway.passwords import MAX_WAITING, Passwords, hash_password, matches
from lettrine.streams.connection import Unavailable


def test_a_password_matches_however_its_accents_were_typed():
    stored = hash_password("d\u00e9j\u00e0 vu!")

    assert stored.startswith("$argon2id$")
    assert matches("de\u0301ja\u0300 vu!", stored)
    assert not matches("deja vu!", stored)


def test_an_unknown_name_costs_as_much_as_a_wrong_password():
    def cost(stored):
        start = time.process_time()
        assert not matches("a guess", stored)
        return time.process_time() - start

    stored = hash_password("the real one")
    assert 0.5 < min(cost(None) for _ in range(5)) / min(cost(stored) for _ in range(5)) < 2


def test_a_flood_of_passwords_is_turned_away_rather_than_queued():
    async def flood():
        passwords = Passwords()
        tasks = [asyncio.create_task(passwords.hash("flood")) for _ in range(MAX_WAITING + 3)]
        await asyncio.sleep(0)
        return [type(task.exception()) for task in tasks if task.done()]

    assert asyncio.run(flood()) == [Unavailable] * 3

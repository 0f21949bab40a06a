import asyncio
from unittest.mock import patch

from lettrine.errors import Unavailable
from lettrine.gateway.accounts.passwords import MAX_WAITING, Passwords, hash_password, matches


def test_a_password_matches_however_its_accents_were_typed():
    stored = hash_password("d\u00e9j\u00e0 vu!")

    assert stored.startswith("$argon2id$")
    assert matches("de\u0301ja\u0300 vu!", stored)
    assert not matches("deja vu!", stored)


def test_an_unknown_name_costs_a_hash_like_a_wrong_password():
    with patch("lettrine.gateway.accounts.passwords.hash_password", wraps=hash_password) as hashing:
        assert not matches("a guess", None)
    hashing.assert_called_once_with("a guess")


def test_a_flood_of_passwords_is_turned_away_rather_than_queued():
    async def flood():
        passwords = Passwords()
        tasks = [asyncio.create_task(passwords.hash("flood")) for _ in range(MAX_WAITING + 3)]
        await asyncio.sleep(0)
        return [type(task.exception()) for task in tasks if task.done()]

    assert asyncio.run(flood()) == [Unavailable] * 3

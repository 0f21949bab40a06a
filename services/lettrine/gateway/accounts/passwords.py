"""Hashing and checking passwords. It is done in the gateway, so that none is ever sent to Redis."""

import asyncio
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from lettrine.errors import Unavailable

T = TypeVar("T")

MEMORY_KIB = 19 * 1024
AT_ONCE = 2
MAX_WAITING = 100

_HASHER = PasswordHasher(time_cost=2, memory_cost=MEMORY_KIB, parallelism=1)


def hash_password(password: str) -> str:
    return _HASHER.hash(_typed_anywhere(password))


def matches(password: str, password_hash: str | None) -> bool:
    """It is as much work to match nothing, so that the time does not tell who has an account."""
    if password_hash is None:
        hash_password(password)
        return False
    try:
        return _HASHER.verify(password_hash, _typed_anywhere(password))
    except VerifyMismatchError:
        return False


def random_password() -> str:
    return "-".join(secrets.token_hex(3) for _ in range(4))


def _typed_anywhere(password: str) -> str:
    return unicodedata.normalize("NFKC", password)


class Passwords:
    """The same, off the event loop, and in bounded memory."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(AT_ONCE)
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._in_turn(lambda: hash_password(password))

    async def matches(self, password: str, password_hash: str | None) -> bool:
        return await self._in_turn(lambda: matches(password, password_hash))

    async def _in_turn(self, job: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise Unavailable("too many passwords are waiting to be checked")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, job)
        finally:
            self._waiting -= 1

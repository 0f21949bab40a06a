"""How an operator's commands find a server, and reach its Redis and its services."""

import asyncio
import json
import os
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from lettrine.cli.options import data_dir, fail
from lettrine.cli.run import redis_server
from lettrine.cli.run.folder import is_claimed
from lettrine.errors import Refused, Unavailable
from lettrine.messages.moderation import RecordAct
from lettrine.request import Request
from lettrine.runtime.logs import configure_logs
from lettrine.runtime.settings import Settings, SettingsError
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client

T = TypeVar("T")

PATIENCE_SECONDS = 8


def settings_of(data: Path | None) -> Settings:
    """Return the settings of the server that runs in the data folder, or else the environment's."""
    folder = data_dir(data)
    try:
        running = json.loads((folder / "run.json").read_bytes())["settings"]
        # A copy of a running server's folder has its run.json, which leads to the original.
        if not is_claimed(folder) and os.path.realpath(running["LETTRINE_DATA"]) != os.path.realpath(folder):
            running = {}
    except (FileNotFoundError, NotADirectoryError):
        running = {}
    except OSError:
        fail(f"{folder / 'run.json'} cannot be read. Run this as the server's user.")
    except (ValueError, LookupError, TypeError):
        # A power cut can leave it so.
        if is_claimed(folder):
            fail(f"{folder / 'run.json'} is damaged. Restart the server, which writes it again.")
        running = {}
    try:
        return Settings.from_environment(os.environ | running | {"LETTRINE_DATA": str(folder)})
    except SettingsError as error:
        fail(str(error))


def is_stopped_with_own_redis(settings: Settings) -> bool:
    url = settings.redis_url
    return not url or (redis_server.is_private(url) and not is_claimed(settings.data_dir))


def ask(settings: Settings, request: Request[T], or_fail: bool = True) -> T:
    """Return a running service's reply."""
    return with_bus(settings, lambda bus: bus.ask(request, PATIENCE_SECONDS), or_fail)


def with_bus(settings: Settings, work: Callable[[Bus], Awaitable[T]], or_fail: bool = True) -> T:
    """Requests go through the store, which their services also read. `or_fail` is as in `with_redis`."""

    async def asked(store: Client) -> T:
        bus = Bus(store, store, "cli", even_if_full=True)
        running = asyncio.create_task(bus.run())
        try:
            # A Redis that is away says why here.
            await store.now()
            with suppress(TimeoutError):
                await asyncio.wait_for(bus.time.known.wait(), PATIENCE_SECONDS)
            return await work(bus)
        finally:
            running.cancel()

    return _run(asked(_store_of(settings)), or_fail)


def record_act(settings: Settings, act: RecordAct) -> None:
    """For a command that needs no records service, and so is not undone for want of one."""
    try:
        ask(settings, act, or_fail=False)
    except Unavailable:
        print("lettrine: This was done, but not recorded: the server does not answer.", file=sys.stderr)


def with_redis(settings: Settings, work: Callable[[Client], Awaitable[T]], or_fail: bool = True) -> T:
    """If Redis is away, this ends the command with a message. Without `or_fail`, it raises Unavailable."""

    async def connected(store: Client) -> T:
        writer = asyncio.create_task(store.write())
        try:
            return await work(store)
        finally:
            writer.cancel()

    return _run(connected(_store_of(settings)), or_fail)


def _store_of(settings: Settings) -> Client:
    if settings.redis_url is None:
        fail(f"No server is running in {settings.data_dir}. Give --data, or set LETTRINE_REDIS_URL.")
    try:
        return Client(settings.redis_url)
    except (ValueError, TypeError) as error:
        fail(f"LETTRINE_REDIS_URL is wrong: {error}")


def _run(work: Coroutine[Any, Any, T], or_fail: bool = True) -> T:
    configure_logs("cli", "error")
    try:
        return asyncio.run(work)
    except Refused as refused:
        fail(refused.detail)
    except Unavailable as error:
        if not or_fail:
            raise
        fail(f"This was not finished ({str(error).rstrip('.')}). Run it again once the server is up.")

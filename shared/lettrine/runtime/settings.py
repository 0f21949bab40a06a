"""The `LETTRINE_*` variables."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec
import platformdirs
from msgspec import Meta, Struct

_REDIS_SCHEME = r"^(redis|rediss|unix)://"
RedisUrl = Annotated[str, Meta(pattern=_REDIS_SCHEME)]

# A password may hold a comma or a space, so a URL ends only where the next one begins.
_BETWEEN_URLS = re.compile(r"[\s,]+(?=[a-zA-Z][a-zA-Z0-9+]*://)")
# A separator after the password and before the options, where redis-py would ignore it.
_HIDDEN_LIST = re.compile(r"rediss?://([^?]*@)?[^@?]*[\s,;][^@]*$")


class SettingsError(Exception):
    """A variable is missing or has a value that it cannot have."""


def unusable_folder(folder: Path, error: OSError) -> SettingsError:
    blocked = isinstance(error, FileExistsError | NotADirectoryError)
    cause = f"{error.filename} is not a folder" if blocked else error.strerror
    return SettingsError(f"Cannot use {folder} as the data folder: {cause}.")


def default_data_dir() -> Path:
    return platformdirs.user_data_path("lettrine", appauthor=False)


class Settings(Struct, frozen=True, rename=lambda name: f"LETTRINE_{name.upper()}"):
    """Each field is the variable of its name; docs/operators/settings.md says what they do."""

    redis_url: RedisUrl | None = None
    bus_url: RedisUrl | None = None
    database_url: Annotated[str, Meta(pattern=r"^(sqlite|postgres|postgresql)(\+psycopg)?://")] | None = None
    data: str | None = None
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8000
    rate_limits: Literal["on", "off"] = "on"
    wait_for_replica: Literal["on", "off"] = "off"
    trusted_proxies: str = "127.0.0.1"
    proxy_address: Annotated[str, Meta(pattern=r"^[^/\s]+:[0-9]{1,5}$")] | None = None
    metrics_token: str | None = None
    metrics_port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    push_hosts: str = ""
    push_contact: Annotated[str, Meta(pattern=r"^(mailto:|https://)\S+$")] | None = None
    celery_pools: Literal["internal", "external"] = "internal"
    prepared: str | None = None
    """Not public: where the image keeps the engine's compiled code and the built-in lexicons' graphs."""
    backups: Literal["on", "off"] = "on"
    backup_dir: str | None = None
    backups_kept: Annotated[int, Meta(ge=1, le=365)] = 14
    backup_delay: Annotated[int, Meta(ge=0)] = 30
    """Not public: the seconds that a start is given to settle, before a backup that is due."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    alive_file: str | None = None
    listen_fd: int | None = None
    """Not public: how `lettrine run` hands its listening socket to the gateway."""

    def __post_init__(self) -> None:
        if self.proxy_address and not 0 < int(self.proxy_address.rpartition(":")[2]) <= 65535:
            raise SettingsError("LETTRINE_PROXY_ADDRESS is wrong: a port is from 1 to 65535.")
        if self.metrics_port == self.port:
            raise SettingsError("LETTRINE_METRICS_PORT is wrong: it is the same as LETTRINE_PORT.")
        if self.bus_url and not all(re.match(_REDIS_SCHEME, url) for url in self.bus_urls):
            raise SettingsError(
                "LETTRINE_BUS_URL is wrong: each URL starts with redis://, rediss:// or unix://."
            )
        if self.bus_url and any(_HIDDEN_LIST.match(url) for url in self.bus_urls):
            raise SettingsError("LETTRINE_BUS_URL is wrong: give each bus a whole URL, with spaces between.")
        if len(set(self.bus_urls)) < len(self.bus_urls):
            raise SettingsError("LETTRINE_BUS_URL is wrong: it has the same URL twice.")

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        """An empty variable counts as unset. An unset NAME is read from the file that NAME_FILE names."""
        given = {name: text for name, text in environment.items() if text}
        for name in cls.__struct_encode_fields__:
            if name not in given and (path := given.get(f"{name}_FILE")):
                given[name] = _read_secret(f"{name}_FILE", Path(path))
        try:
            return msgspec.convert(given, cls, strict=False)
        except msgspec.ValidationError as error:
            cause, _, name = str(error).partition(" - at `$.")
            raise SettingsError(f"{name.rstrip('`')} is wrong: {cause}") from None

    @property
    def bus_urls(self) -> list[str]:
        """Each Redis that carries requests: the buses, or else the store. It is "" if there is neither."""
        return _BETWEEN_URLS.split(self.bus_url.strip()) if self.bus_url else [self.redis_url or ""]

    @property
    def requests_url(self) -> str:
        """The first bus, which is enough for whoever only sends a few requests or replies."""
        return self.bus_urls[0]

    @property
    def waits_for_replica(self) -> bool:
        return self.wait_for_replica == "on"

    @property
    def data_dir(self) -> Path:
        return _expanded(self.data) if self.data else default_data_dir()

    @property
    def backup_folder(self) -> Path:
        return (_expanded(self.backup_dir) if self.backup_dir else self.data_dir / "backups").absolute()


def _expanded(path: str) -> Path:
    # Unlike Path's, this leaves a `~name` that is nobody's as it is.
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _read_secret(name: str, path: Path) -> str:
    try:
        text = path.read_text(errors="replace").strip()
    except OSError as error:
        raise SettingsError(f"{name} is wrong: {path} cannot be read ({error.strerror}).") from None
    if not text:
        raise SettingsError(f"{name} is wrong: {path} is empty.")
    return text

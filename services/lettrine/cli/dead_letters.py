"""`lettrine dead-letters`: the messages that a service could not handle."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lettrine.cli.options import DataOption, fail

if TYPE_CHECKING:
    from lettrine.messages.moderation import ActKind
    from lettrine.streams.client import Client
    from lettrine.streams.dead_letters import DeadLetter
    from lettrine.streams.entries import StreamEntry

MOST_RECORDED = 20

app = typer.Typer(help="List, retry or drop the messages that could not be handled.", no_args_is_help=True)

Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="As listed, or `all`.")]


@app.command("list")
def list_letters(data: DataOption = None) -> None:
    """List them. Their contents are not shown, since they can hold a rack."""
    for entry, letter in _chosen(data, ["all"]):
        at = datetime.fromtimestamp(entry.at / 1000, UTC).isoformat(timespec="seconds")
        print(entry.id.decode(), at, letter.stream, ascii(letter.cause)[1:-1], sep="\t")


@app.command()
def retry(ids: Ids, data: DataOption = None) -> None:
    """Send them again. One that fails again comes back under a new id."""
    from msgspec.structs import replace

    from lettrine.cli import stores
    from lettrine.streams.dead_letters import resend

    settings, chosen = stores.settings_of(data), _chosen(data, ids)
    bus = replace(settings, redis_url=settings.requests_url)
    for _, letter in chosen:
        stores.with_redis(bus if letter.is_request else settings, partial(resend, letter=letter))
    _remove(data, chosen, "Sent again", "retry_dead_letter")


@app.command()
def drop(ids: Ids, data: DataOption = None) -> None:
    """Forget them."""
    _remove(data, _chosen(data, ids), "Dropped", "drop_dead_letter")


def _chosen(data: Path | None, ids: list[str]) -> "list[tuple[StreamEntry, DeadLetter]]":
    from lettrine.cli import stores
    from lettrine.streams.dead_letters import read_letters

    letters = stores.with_redis(stores.settings_of(data), read_letters)
    if unknown := set(ids) - {"all", *[entry.id.decode() for entry, _ in letters]}:
        fail(f"There is no dead letter {min(unknown)}.")
    return [(entry, letter) for entry, letter in letters if "all" in ids or entry.id.decode() in ids]


def _remove(
    data: Path | None, chosen: "list[tuple[StreamEntry, DeadLetter]]", done: str, kind: "ActKind"
) -> None:
    from lettrine.cli import stores
    from lettrine.messages.moderation import RecordAct

    async def remove(store: "Client") -> None:
        for entry, _ in chosen:
            await store.call("XDEL", entry.stream, entry.id)

    stores.with_redis(stores.settings_of(data), remove)
    print(f"{done}: {len(chosen)}.")
    if chosen:
        ids = " ".join(entry.id.decode() for entry, _ in chosen[:MOST_RECORDED])
        stores.record_act(
            stores.settings_of(data), RecordAct(kind, subject=ids, detail=f"{len(chosen)} in all")
        )

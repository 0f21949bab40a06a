"""`lettrine player`: what an operator can do to a player. Each asks the records service, so it must run."""

import re
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lettrine.cli.options import DataOption, fail, write_out

if TYPE_CHECKING:
    from lettrine.messages.moderation import Change

app = typer.Typer(help="Reset a password, ban, name operators, and list their acts.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="NAME|ID", help="An account's name, or any player's id.")]


@app.command()
def reset_password(
    who: Who,
    data: DataOption = None,
    link: Annotated[
        bool, typer.Option("--link", help="Print a link that works once, by which they choose their own.")
    ] = False,
    url: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The link's site. By default, where the server listens."),
    ] = None,
) -> None:
    """Give an account a new password, print it, and end all its sign-ins."""
    from lettrine.gateway.accounts.passwords import hash_password, random_password
    from lettrine.messages.moderation import ResetPassword

    if link:
        _give_link(data, who, url)
        return
    if url is not None:
        fail("--url goes with --link.")
    password = random_password()
    found = _moderate(data, who, ResetPassword(hash_password(password)))
    print(f"{found} is signed out. Their new password is {password}")


@app.command()
def ban(who: Who, data: DataOption = None) -> None:
    """End a player's sign-ins and refuse new ones, resign their games, and hide their name and chat."""
    from lettrine.messages.moderation import SetBanned

    print(f"{_moderate(data, who, SetBanned(True))} is banned and signed out.")


@app.command()
def unban(who: Who, data: DataOption = None) -> None:
    """Let an account sign in again."""
    from lettrine.messages.moderation import SetBanned

    print(f"{_moderate(data, who, SetBanned(False))} is not banned.")


@app.command()
def promote(who: Who, data: DataOption = None) -> None:
    """Give an account the operator's pages."""
    from lettrine.messages.moderation import SetOperator

    print(f"{_moderate(data, who, SetOperator(True))} is an operator.")


@app.command()
def demote(who: Who, data: DataOption = None) -> None:
    """Take the operator's pages from an account."""
    from lettrine.messages.moderation import SetOperator

    print(f"{_moderate(data, who, SetOperator(False))} is not an operator.")


@app.command()
def acts(
    data: DataOption = None, limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many.")] = 100
) -> None:
    """List what operators have done, the latest first: when, who, what, to whom, to what, and why."""
    from lettrine.cli import stores
    from lettrine.messages.moderation import ListActs

    lines = []
    for act in stores.ask(stores.settings_of(data), ListActs(0, limit)):
        at = datetime.fromtimestamp(act.at / 1000, UTC).isoformat(timespec="seconds")
        cells = (at, act.by or "command line", act.kind, act.player, act.subject, act.detail, act.note)
        lines.append("\t".join(_printable(cell or "") for cell in cells) + "\n")
    write_out("".join(lines).encode(sys.stdout.encoding, "backslashreplace"))


def _give_link(data: Path | None, who: str, url: str | None) -> None:
    from lettrine.cli import stores
    from lettrine.messages import codes
    from lettrine.messages.gateway import ShowAddress
    from lettrine.messages.moderation import GiveLink

    if url is not None and not re.fullmatch(r"https?://[^\s/?#]+/?", url):
        fail("--url is the site's address alone, such as https://play.example.org.")
    site, code = url or stores.ask(stores.settings_of(data), ShowAddress()), codes.new_code(codes.LONG)
    found = _moderate(data, who, GiveLink(codes.code_hash(code)))
    print(f"This link signs in {found} once, within a day: {codes.sign_in_link(site.rstrip('/'), code)}")
    if url is None:
        print("If players reach the server at another address, give it as --url.", file=sys.stderr)


def _moderate(data: Path | None, who: str, change: "Change") -> str:
    from lettrine.cli import stores
    from lettrine.messages.moderation import Moderate

    found = stores.ask(stores.settings_of(data), Moderate(_printable(who), change))
    return f"{found.name} ({found.player})"


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))

"""`lettrine player`: what an operator can do to a player. Each asks the records service, so it must run."""

from pathlib import Path
from typing import Annotated

import typer

from lettrine.cli.options import DataOption

app = typer.Typer(help="Reset a password, ban and unban.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="NAME|ID", help="An account's name, or any player's id.")]


@app.command()
def reset_password(who: Who, data: DataOption = None) -> None:
    """Give an account a new password, print it, and end all its sign-ins."""
    from lettrine.cli import stores
    from lettrine.gateway.accounts.passwords import hash_password, random_password
    from lettrine.messages.accounts import ResetPassword

    password = random_password()
    found = stores.ask(stores.settings_of(data), ResetPassword(_printable(who), hash_password(password)))
    print(f"{found.name} ({found.player}) is signed out. Their new password is {password}")


@app.command()
def ban(who: Who, data: DataOption = None) -> None:
    """End a player's sign-ins and refuse new ones, resign their games, and take them off the leaderboards."""
    print(f"{_set_banned(data, who, True)} is banned and signed out.")


@app.command()
def unban(who: Who, data: DataOption = None) -> None:
    """Let an account sign in again."""
    print(f"{_set_banned(data, who, False)} is not banned.")


def _set_banned(data: Path | None, who: str, banned: bool) -> str:
    from lettrine.cli import stores
    from lettrine.messages.accounts import SetBanned

    found = stores.ask(stores.settings_of(data), SetBanned(_printable(who), banned))
    return f"{found.name} ({found.player})"


def _printable(who: str) -> str:
    return "".join(filter(str.isprintable, who))

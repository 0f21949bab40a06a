"""`lettrine player`: what an operator can do to a player. The server must be running."""

from typing import TYPE_CHECKING, Annotated

import typer

from lettrine.cli.options import DataOption, fail

if TYPE_CHECKING:
    import sqlalchemy as sa

    from lettrine.messages.accounts import Identity
    from lettrine.runtime.settings import Settings

app = typer.Typer(help="Reset a password, ban and unban.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="NAME|ID", help="An account's name, or any player's id.")]


@app.command()
def reset_password(who: Who, data: DataOption = None) -> None:
    """Give an account a new password, print it, and end all its sign-ins."""
    from lettrine.cli import stores
    from lettrine.gateway.passwords import hash_password, random_password
    from lettrine.records import accounts

    settings, password = stores.settings_of(data), random_password()
    password_hash = hash_password(password)
    with stores.database(settings) as engine:
        player, identity = _find(settings, engine, who)
        with engine.begin() as connection:
            if (account := accounts.fetch_account(connection, player)) is None:
                fail(f"{identity.name} ({player}) is a guest, and has no password.")
            accounts.change_password(connection, player, account.password_hash, password_hash)
    _sign_out(settings, player)
    print(f"{identity.name} ({player}) is signed out. Their new password is {password}")


@app.command()
def ban(who: Who, data: DataOption = None) -> None:
    """End a player's sign-ins, refuse new ones, and take them off the queue and the leaderboards."""
    from lettrine.cli import stores
    from lettrine.messages.queue import LeaveQueue, Standing

    settings = stores.settings_of(data)
    player, identity = _set_banned(settings, who, True)
    _sign_out(settings, player)
    # If matchmaking is down, the ticket expires by itself.
    stores.ask(settings, "matchmaking", LeaveQueue(player), Standing)
    print(f"{identity.name} ({player}) is banned and signed out.")


@app.command()
def unban(who: Who, data: DataOption = None) -> None:
    """Let an account sign in again."""
    from lettrine.cli import stores

    player, identity = _set_banned(stores.settings_of(data), who, False)
    print(f"{identity.name} ({player}) is not banned.")


def _set_banned(settings: "Settings", who: str, banned: bool) -> tuple[str, "Identity"]:
    from lettrine.cli import stores
    from lettrine.records import accounts

    with stores.database(settings) as engine:
        player, identity = _find(settings, engine, who)
        with engine.begin() as connection:
            accounts.set_banned(connection, player, identity, banned)
    return player, identity


def _find(settings: "Settings", engine: "sa.Engine", who: str) -> tuple[str, "Identity"]:
    """Redis is asked whatever `who` is, so that nothing is changed when sign-ins could not be ended."""
    from lettrine.cli import stores
    from lettrine.records import accounts
    from lettrine.streams.names import read_identities

    who = "".join(filter(str.isprintable, who))
    live = stores.with_redis(settings, lambda store: read_identities(store, [who]))
    with engine.begin() as connection:
        identity = (live | accounts.find_identities(connection, [who])).get(who)
        if identity and identity.kind not in ("house", "deleted"):
            return who, identity
        account = accounts.fetch_named_account(connection, who)
    if account is None:
        fail(f"No account is named {who!r}, and no player has this id. A guest goes by their id.")
    return account.player, account.identity


def _sign_out(settings: "Settings", player: str) -> None:
    from lettrine.cli import stores
    from lettrine.gateway.sign_ins import SignIns

    stores.with_redis(settings, lambda store: SignIns(store).end_all(player))

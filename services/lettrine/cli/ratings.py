"""`lettrine ratings`. It needs only the database, so the server may be running or not."""

import time

import typer

from lettrine.cli.options import DataOption

app = typer.Typer(help="Rebuild the ratings.", no_args_is_help=True)


@app.command()
def rebuild(data: DataOption = None) -> None:
    """Work out every rating again, from the archived games, in the order that they were rated."""
    from lettrine.cli import stores
    from lettrine.cli.database import open_database
    from lettrine.messages.moderation import RecordAct
    from lettrine.records import acts, rebuilding

    with open_database(stores.settings_of(data)) as engine, engine.begin() as connection:
        done = rebuilding.rebuild(connection)
        acts.record(connection, RecordAct("rebuild_ratings"), round(1000 * time.time()))
    print(f"Rated games: {done.games:,}. Ratings: {done.ratings:,}, of which changed: {done.changed:,}.")

"""The commands, gathered."""

from importlib.metadata import version
from typing import Annotated

import typer

from lettrine.cli import dead_letters, lexicon, player, ratings
from lettrine.cli.analyse import analyse
from lettrine.cli.audit import audit
from lettrine.cli.backup.commands import backup, restore, schedule_backups
from lettrine.cli.doctor.command import doctor
from lettrine.cli.moves import moves
from lettrine.cli.replay import replay
from lettrine.cli.run.command import run
from lettrine.cli.serve import serve
from lettrine.cli.standings import standings

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(run)
app.command()(serve)
app.command()(replay)
app.command()(audit)
app.command()(moves)
app.command()(analyse)
app.command()(standings)
app.command()(backup)
app.command()(restore)
app.command()(schedule_backups)
app.command()(doctor)
app.add_typer(dead_letters.app, name="dead-letters")
app.add_typer(lexicon.app, name="lexicon")
app.add_typer(player.app, name="player")
app.add_typer(ratings.app, name="ratings")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lettrine {version('lettrine')}")
        raise typer.Exit


@app.callback()
def _lettrine(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A crossword-tile game that you host yourself, with a bag that anyone can check."""

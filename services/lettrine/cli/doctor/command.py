"""The flags of `lettrine doctor`."""

from typing import Annotated

import typer

from lettrine.cli.options import DataOption


def doctor(
    data: DataOption = None,
    accept_stores: Annotated[
        bool,
        typer.Option(
            "--accept-stores",
            help="Use this database and this Redis together, though one was lost or replaced.",
        ),
    ] = False,
) -> None:
    """Check a server's data, running or not, and give the remedy for each problem. Exits with 1 if any."""
    from lettrine.cli.doctor.examination import accept, examine

    if accept_stores:
        accept(data)
    problems = 0
    for finding in examine(data):
        print(f"{finding.level:<8} {finding.text}", flush=True)
        problems += finding.level == "problem"
    print("No problem was found." if not problems else f"Problems found: {problems}.")
    raise typer.Exit(1 if problems else 0)

"""The flags of `lettrine run`."""

from typing import Annotated

import typer

from lettrine.cli.options import DataOption, data_dir, fail, read_settings
from lettrine.runtime.settings import SettingsError


def run(
    host: Annotated[
        str, typer.Option(envvar="LETTRINE_HOST", help="Use 0.0.0.0 to let other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="LETTRINE_PORT", min=0, max=65535, help="0 takes any.")] = 8000,
    data: DataOption = None,
) -> None:
    """Run the whole product, until Ctrl-C."""
    from lettrine.cli.run.product import ServiceRefused, run_product

    settings = read_settings()
    try:
        run_product(host, port, data_dir(data), settings)
    except SettingsError as error:
        fail(str(error))
    except ServiceRefused:
        raise typer.Exit(2) from None

"""`lettrine serve`."""

from typing import Annotated

import typer

from lettrine.cli.services import serve_until_stopped
from lettrine.request import Service


def serve(service: Annotated[Service, typer.Argument(help="The service to run.")]) -> None:
    """Run one service, set up by LETTRINE_* variables. Any can run as several replicas."""
    serve_until_stopped(service)

"""`lettrine serve`."""

from enum import StrEnum, auto
from importlib import import_module
from typing import Annotated

import typer

from lettrine.cli.options import fail, read_settings
from lettrine.runtime.settings import SettingsError


class Service(StrEnum):
    GATEWAY = auto()
    GAME = auto()
    DICTIONARY = auto()
    SCORING = auto()
    BAG = auto()
    MATCHMAKING = auto()
    RECORDS = auto()
    WORKERS = auto()


def serve(service: Annotated[Service, typer.Argument(help="The service to run.")]) -> None:
    """Run one service, set up by LETTRINE_* variables. Any can run as several replicas."""
    from lettrine.runtime.process import run_service

    settings = read_settings()
    try:
        run_service(service.value, import_module(f"lettrine.{service}.service").serve, settings)
    except* SettingsError as errors:
        fail(str(errors.exceptions[0]))

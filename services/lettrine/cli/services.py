"""The services, and running one in this process."""

import os
import sys
from enum import StrEnum, auto
from importlib import import_module

from lettrine.runtime.settings import Settings, SettingsError


class Service(StrEnum):
    GATEWAY = auto()
    GAME = auto()
    DICTIONARY = auto()
    SCORING = auto()
    BAG = auto()
    MATCHMAKING = auto()
    RECORDS = auto()
    WORKERS = auto()


def serve_until_stopped(service: Service) -> None:
    from lettrine.runtime.process import run_service

    try:
        settings = Settings.from_environment(os.environ)
        run_service(service.value, import_module(f"lettrine.{service}.service").serve, settings)
    except* SettingsError as errors:
        print(f"lettrine: {errors.exceptions[0]}", file=sys.stderr)
        sys.exit(2)

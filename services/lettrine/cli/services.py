"""Running one service in this process."""

import os
import sys
from importlib import import_module

from lettrine.request import Service
from lettrine.runtime.settings import Settings, SettingsError


def serve_until_stopped(service: Service) -> None:
    from lettrine.runtime.process import run_service

    try:
        settings = Settings.from_environment(os.environ)
        run_service(service.value, import_module(f"lettrine.{service}.service").serve, settings)
    except* SettingsError as errors:
        print(f"lettrine: {errors.exceptions[0]}", file=sys.stderr)
        sys.exit(2)

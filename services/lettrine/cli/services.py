"""Running one service in this process."""

import os
import sys
from importlib import import_module

from lettrine.request import Service
from lettrine.runtime.settings import Settings, SettingsError

UNUSED_LIBRARIES = ("pydantic", "pygments", "rich", "watchfiles")
"""No service needs these, but Litestar, structlog, Alembic and uvicorn load them if they are installed."""


def hide_unused_libraries() -> None:
    """From now on, importing one fails as if it were not installed."""
    for name in UNUSED_LIBRARIES:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


def serve_until_stopped(service: Service) -> None:
    hide_unused_libraries()
    from lettrine.runtime.process import run_service

    try:
        settings = Settings.from_environment(os.environ)
        run_service(service.value, import_module(f"lettrine.{service}.service").serve, settings)
    except* SettingsError as errors:
        print(f"lettrine: {errors.exceptions[0]}", file=sys.stderr)
        sys.exit(2)

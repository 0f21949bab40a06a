"""The entry point."""

import gc
import sys

from lettrine.cli.services import serve_until_stopped
from lettrine.request import Service


def main() -> None:
    # Imports make many objects and little garbage: at the default pace, they are rescanned for nothing.
    gc.set_threshold(20_000)
    match sys.argv[1:]:
        case ["serve", name] if name in list(Service):
            # A service lives long, and would carry the whole command line's imports with it.
            serve_until_stopped(Service(name))
        case _:
            from lettrine.cli.main import app

            app(prog_name="lettrine")


if __name__ == "__main__":
    main()

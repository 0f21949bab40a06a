"""The entry point."""

import sys

from lettrine.cli.services import serve_until_stopped
from lettrine.request import Service


def main() -> None:
    match sys.argv[1:]:
        case ["serve", name] if name in list(Service):
            # A service lives long, and would carry the whole command line's imports with it.
            serve_until_stopped(Service(name))
        case _:
            from lettrine.cli.main import app

            app(prog_name="lettrine")


if __name__ == "__main__":
    main()

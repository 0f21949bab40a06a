"""Running a command that answers lines, in this process."""

import io
import json
import sys

import typer
from typer.testing import CliRunner

from lettrine.cli.moves import moves


def run(words, text, *options, command=moves):
    """Return the exit status, the answers and the errors."""
    app = typer.Typer()
    app.command()(command)

    @app.callback()
    def buffer_the_input_as_python_does():
        sys.stdin = io.TextIOWrapper(io.BufferedReader(sys.stdin.buffer))

    result = CliRunner().invoke(
        app, [command.__name__, "--words", str(words), "--language", "fr", *options], input=text
    )
    return result.exit_code, [json.loads(each) for each in result.stdout.splitlines()], result.stderr

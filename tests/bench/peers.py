"""This tree's engine and the release's, each in a process of its own. The release is read from Git."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

HERE = Path(__file__).parent


@contextmanager
def peer(words, language, commit=None):
    """Yield a function that calls one of `engine_peer.py`'s, and returns its answer as JSON."""
    with TemporaryDirectory() as folder:
        Path(folder, "words").write_text("\n".join(words))
        if commit:
            tree = subprocess.check_output(["git", "archive", commit, "shared"], cwd=HERE.parents[1])
            subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
        command = [sys.executable, "-P", HERE / "engine_peer.py", folder, f"{folder}/words", language]
        variables = os.environ | {"PYTHONPATH": f"{folder}/shared"}
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables
        ) as process:

            def call(name, argument):
                process.stdin.write(b"%s %s\n" % (name.encode(), msgspec.json.encode(argument)))
                process.stdin.flush()
                return process.stdout.readline()

            yield call

"""The folders in which releases are kept."""

import json
import lzma
import subprocess
import zipfile
from pathlib import Path

from tests.support.server import LETTRINE, environment

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "tests" / "fixtures"
RELEASES = sorted(FIXTURES.glob("release-*"))


def read_json(path):
    content = path.read_bytes()
    return json.loads(lzma.decompress(content) if path.suffix == ".xz" else content)


def write_json(path, value):
    if path.suffix == ".xz":
        path.write_bytes(lzma.compress(json.dumps(value, separators=(",", ":")).encode()))
    else:
        path.write_text(json.dumps(value, indent=1) + "\n")


def write_zip(path, files):
    """Pack bytes by name, with no owner and no date."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def unzip(path, folder):
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder)


def run_command(server, clock, *arguments):
    """Run `lettrine` on the server's folder and at its date. Return what it prints."""
    command = [LETTRINE, *arguments, "--data", server.data]
    done = subprocess.run(command, env=environment(**clock), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout

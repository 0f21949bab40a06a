"""Commands and Python calls that worked in a release work today."""

import pytest

from tests.support.release.commands import command_breaks, describe_commands, installed_app
from tests.support.release.files import RELEASES, read_json
from tests.support.release.signatures import module_breaks

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def test_there_is_a_release_to_compare_with():
    assert RELEASES


@each_release
def test_every_released_command_takes_its_arguments_and_flags(release):
    assert command_breaks(read_json(release / "commands.json.xz"), describe_commands(installed_app())) == []


@each_release
def test_every_released_python_name_can_be_used_as_it_was(release):
    modules = read_json(release / "signatures.json.xz")

    assert [each for name, released in modules.items() for each in module_breaks(name, released)] == []

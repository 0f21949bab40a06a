"""The comparison of command lines."""

from typing import Annotated, Literal

import pytest
import typer

from tests.support.release.commands import command_breaks, describe_commands


def described(function, name="add"):
    app = typer.Typer(add_completion=False)
    app.callback()(lambda: None)
    app.command(name)(function)
    return describe_commands(app)


def released(file: str, language: Literal["en", "fr"] = "en"): ...
def without_the_flag(file: str): ...
def with_another_argument(file: str, name: str, language: Literal["en", "fr"] = "en"): ...
def with_fewer_choices(file: str, language: Literal["en"] = "en"): ...
def with_another_default(file: str, language: Literal["en", "fr"] = "fr"): ...
def with_a_required_flag(file: str, language: Annotated[Literal["en", "fr"], typer.Option()]): ...
def extended(path: str, language: Literal["en", "fr", "de"] = "en", quiet: bool = False): ...


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (without_the_flag, "--language is gone"),
        (with_another_argument, "argument 2 is new and required"),
        (with_fewer_choices, "--language has fewer choices"),
        (with_another_default, "--language: `default` was 'en', and is 'fr'"),
        (with_a_required_flag, "--language is now required"),
    ],
)
def test_a_change_that_would_break_a_script_is_found(function, said):
    assert f"lettrine add {said}" in command_breaks(described(released), described(function))


def test_a_renamed_command_is_found():
    assert command_breaks(described(released), described(released, "put")) == ["lettrine add is gone"]


def test_flags_and_choices_may_be_added_and_an_argument_renamed():
    assert command_breaks(described(released), described(extended)) == []

"""The arguments and flags of `lettrine`, and what would break a script that calls it."""

import json
from enum import Enum
from importlib.metadata import entry_points
from unittest.mock import patch

import typer


def installed_app():
    """Return the application that the `lettrine` command would run, wherever it is defined."""
    (entry_point,) = entry_points(group="console_scripts", name="lettrine")
    with patch("sys.argv", ["lettrine"]), patch.object(typer.Typer, "__call__", autospec=True) as call:
        entry_point.load()()
    return call.call_args.args[0]


def describe_commands(app):
    return dict(_described(typer.main.get_command(app), "lettrine"))


def command_breaks(old, new):
    """Return a sentence for each. Commands, choices and optional parameters may be added."""
    found = []
    for command, before in old.items():
        if command not in new:
            found.append(f"{command} is gone")
            continue
        after = new[command]
        for name, parameter in before.items():
            if name in after:
                found += _changes(parameter, after[name], f"{command} {name}")
            else:
                found.append(f"{command} {name} is gone")
        # An option can have several spellings, of which an old one is enough.
        known = {after[name]["name"] for name in before if name in after}
        found += [
            f"{command} {name} is new and required"
            for name, parameter in after.items()
            if parameter["required"] and parameter["name"] not in known
        ]
    return found


def _described(command, path):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each.param_type_name == "option"]
    parameters = {f"argument {place}": _parameter(each) for place, each in enumerate(arguments, 1)}
    parameters |= {flag: _parameter(each) for each in options for flag in each.opts + each.secondary_opts}
    yield path, parameters
    for name, child in getattr(command, "commands", {}).items():
        yield from _described(child, f"{path} {name}")


def _parameter(parameter):
    annotation = parameter.type_descriptor.annotation
    is_enum = isinstance(annotation, type) and issubclass(annotation, Enum)
    choices = [each.value for each in annotation] if is_enum else getattr(annotation, "__args__", ())
    return {
        "name": parameter.name,
        "required": parameter.required,
        "repeats": parameter.multiple or parameter.nargs == -1,
        "takes": annotation.__name__ if annotation in (bool, int, float) else "text",
        "choices": [each for each in choices if isinstance(each, str)],
        "default": json.loads(json.dumps(parameter.default, default=str)),
        "variable": parameter.envvar,
    }


def _changes(old, new, where):
    if new["required"] and not old["required"]:
        yield f"{where} is now required"
    if old["repeats"] and not new["repeats"]:
        yield f"{where} can no longer be repeated"
    if new["choices"] and not (old["choices"] and set(old["choices"]) <= set(new["choices"])):
        yield f"{where} has fewer choices"
    for field in ("takes", "default", "variable"):
        if old[field] is not None and old[field] != new[field]:
            yield f"{where}: `{field}` was {old[field]!r}, and is {new[field]!r}"

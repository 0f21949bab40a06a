"""The public names of the Python packages, and what would break a program that calls them.

Names are looked up with getattr and annotations are ignored, so an alias or a re-export will do.
"""

import ast
import builtins
import importlib
import inspect
import logging
import pkgutil
from enum import Enum
from pathlib import Path
from typing import TypeVar

LIBRARIES = ("rules", "formats", "audit", "lexicons", "engine", "ratings")
PROTOCOLS = ("__enter__", "__exit__", "__iter__", "__len__", "__contains__", "__getitem__", "__call__")
POSITIONAL = ("positional_only", "positional_or_keyword")
VARIADIC = ("var_positional", "var_keyword")


def describe_packages():
    """Describe `lettrine.client`, whose modules are internal, and every module of the libraries."""
    names = ["lettrine.client"]
    for library in LIBRARIES:
        package = importlib.import_module(f"lettrine.{library}")
        inside = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        names += [package.__name__, *(each.name for each in inside if "._" not in each.name)]
    modules = map(importlib.import_module, names)
    return {
        module.__name__: {name: describe(getattr(module, name)) for name in _public_names(module)}
        for module in modules
    }


def describe(value):
    """Return what callers rely on. A parameter is `[name, kind]`, then its default if it has one."""
    # A compiled kernel keeps its function there.
    value = getattr(value, "py_func", value)
    if inspect.isclass(value):
        is_enum = issubclass(value, Enum)
        return {
            "parameters": None if is_enum else _parameters(value),
            "members": {name: _member(value, name) for name in _member_names(value)},
            "bases": [base.__name__ for base in value.__mro__[1:] if issubclass(base, Exception)],
        }
    if inspect.isroutine(inspect.unwrap(value)):
        return {"parameters": _parameters(value)}
    return {}


def module_breaks(name, released):
    try:
        module = importlib.import_module(name)
    except ModuleNotFoundError as error:
        return [f"{name} cannot be imported: {error}"]
    return list(member_breaks(released, module, name))


def member_breaks(released, owner, where):
    """Yield a sentence for each name of a module or a class that cannot be used as it was."""
    for name, old in released.items():
        if not hasattr(owner, name):
            yield f"{where}.{name} is gone"
            continue
        value = getattr(owner, name)
        if old.get("parameters") is not None:
            new = _parameters(getattr(value, "py_func", value))
            yield from (f"{where}.{name} {each}" for each in _call_breaks(old["parameters"], new))
        for base in old.get("bases", ()):
            named = getattr(owner, base, None) or getattr(builtins, base, None)
            if not any(each is named or each.__name__ == base for each in getattr(value, "__mro__", ())):
                yield f"{where}.{name} is no longer caught as {base}"
        yield from member_breaks(old.get("members", {}), value, f"{where}.{name}")


def _call_breaks(old, new):
    if new is None:
        yield "can no longer be called as it was"
        return
    by_name, matched = {each[0]: each for each in new}, set()
    for place, (name, kind, *default) in enumerate(old):
        if kind in VARIADIC:
            current = next((each for each in new if each[1] == kind), None)
        elif kind == "positional_only":
            current = new[place] if place < len(new) else None
        else:
            current = by_name.get(name)
        if current is None:
            yield f"has lost the parameter {name}"
            continue
        matched.add(current[0])
        if kind in POSITIONAL and (current[1] not in POSITIONAL or new.index(current) != place):
            yield f"has moved the parameter {name}"
        elif kind != "positional_only" and current[1] == "positional_only":
            yield f"no longer takes {name} by name"
        if default and current[2:] != default:
            yield f"has changed the default of {name}"
    for name, kind, *default in new:
        if name not in matched and not default and kind not in VARIADIC:
            yield f"now requires {name}"


def _parameters(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name.lower(), *([] if each.default is each.empty else [_shown(each.default)])]
        for each in parameters
    ]


def _shown(default):
    """Only plain values are compared: an object's text holds its class's name, which may change."""
    return default if default is None or type(default) in (bool, int, float, str) else "..."


def _member(owner, name):
    value = getattr(owner, name)
    return describe(value) if inspect.isfunction(value) or inspect.ismethod(value) else {}


def _member_names(value):
    ours = [each for each in value.__mro__ if each.__module__.partition(".")[0] in ("lettrine", "tests")]
    return sorted({name for each in ours for name in vars(each) if name[0] != "_" or name in PROTOCOLS})


def _public_names(module):
    """Return what the module defines or lists in `__all__`, and not what it merely imports."""
    names = list(getattr(module, "__all__", ()))
    for statement in ast.parse(Path(module.__file__).read_bytes()).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            stored = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
            names += [
                each.id for each in stored if isinstance(each.ctx, ast.Store) and each.id in vars(module)
            ]
    return [
        name
        for name in dict.fromkeys(names)
        if name[0] != "_" and not isinstance(getattr(module, name), TypeVar | logging.Logger)
    ]

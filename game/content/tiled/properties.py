"""A level's keys as Tiled's properties, and back. A property holds only a number, a truth or text that XML keeps."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.base.problems import InputError, Problem, quoted
from game.content.tiled.model import Properties
from game.content.toml.document import Document
from game.content.toml.writing import written

_NESTED = ("of", "when", "do", "units")  # an object's keys whose lists and tables are written as TOML
_IS_JSON = "_is_json"  # the end of the name of a property that says so of another
_TYPES = {bool: "bool", int: "int", float: "float"}


def properties_for(keys: dict[str, Any]) -> list[dict[str, Any]]:
    """In Tiled's JSON format."""
    values: Properties = {}
    for key, value in keys.items():
        if isinstance(value, list) and len(value) > 1:
            values[key] = plain_toml("[\n" + "".join(f"  {written(item)},\n" for item in value) + "]")
        elif isinstance(value, list | dict):
            values[key] = plain_toml(written(value))
        elif isinstance(value, int | float):
            values[key] = value
        elif (text := str(value)) == text.strip() and text.replace("\n", "").isprintable():
            values[key] = text
        else:
            spelled = (c if c.isprintable() else json.dumps(c)[1:-1] for c in json.dumps(text, ensure_ascii=False))
            values |= {key: "".join(spelled), key + _IS_JSON: True}
    return [{"name": name, "type": _type_of(value), "value": value} for name, value in values.items()]


def _type_of(value: object) -> str:
    return next((name for kind, name in _TYPES.items() if isinstance(value, kind)), "string")


def plain_toml(text: str) -> str:
    """With escapes for what XML can't hold, all of which lies in its strings."""
    return "".join(c if c.isprintable() or c == "\n" else f"\\U{ord(c):08x}" for c in text.strip())


def unescaped(properties: Properties) -> Properties:
    values = {key: value for key, value in properties.items() if not key.endswith(_IS_JSON)}
    for key, value in values.items():
        if properties.get(key + _IS_JSON):
            with suppress(ValueError, RecursionError):
                values[key] = str(json.loads(str(value)))
    return values


def keys_of(properties: Properties, path: Path, holder: str) -> dict[str, Any]:
    """An object's properties. `holder` names it in errors."""
    keys = unescaped(properties)
    for key in _NESTED:
        if isinstance(keys.get(key), str):
            keys[key] = parsed(f"{key} = {keys[key].strip()}", path, f"the property {quoted(key)} of {holder}")[key]
    return keys


def parsed(text: str, path: Path, place: str) -> dict[str, Any]:
    try:
        return Document.parse(str(path), text).data
    except InputError as error:
        problem = error.problems[0]
        line = f", at its line {problem.line}" if problem.line else ""
        raise InputError(Problem(str(path), f"{place} is not valid TOML{line}: {problem.message}")) from error

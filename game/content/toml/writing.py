"""Values as TOML text."""

import json
import re
from datetime import date, time
from typing import Any


def written(value: Any) -> str:
    """A value as inline TOML."""
    if isinstance(value, dict):
        return (
            "{ " + ", ".join(f"{written_key(key)} = {written(item)}" for key, item in value.items()) + " }"
            if value
            else "{}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(written, value)) + "]"
    if isinstance(value, float | date | time):
        return str(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def written_key(key: str | int) -> str:
    return str(key) if re.fullmatch(r"[A-Za-z0-9_-]+", str(key)) else written(key)


def dotted_key(path: tuple[str | int, ...]) -> str:
    """Without the path's indexes, which a header leaves to its place in the file."""
    return ".".join(written_key(step) for step in path if isinstance(step, str))


def section(header: str, values: dict[str, Any]) -> str:
    return f"\n{header}\n" + "".join(f"{written_key(key)} = {_in_lines(value)}\n" for key, value in values.items())


def _in_lines(value: Any) -> str:
    """A list of tables has a line for each."""
    if isinstance(value, list | tuple) and value and all(isinstance(item, dict) for item in value):
        return "[\n" + "".join(f"  {written(item)},\n" for item in value) + "]"
    return written(value)


def sections(path: tuple[str, ...], values: dict[str, Any], depth: int) -> str:
    """With a header for each table down to `depth` below `path`, so that more can be added by hand."""
    inner = {key: value for key, value in values.items() if depth and isinstance(value, dict)}
    own = {key: value for key, value in values.items() if key not in inner}
    text = section(f"[{dotted_key(path)}]", own) if own or not values else ""
    return text + "".join(sections((*path, key), value, depth - 1) for key, value in inner.items())

"""Reads a map, tileset or template, in XML or JSON, as the values of Tiled's JSON format."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.parsers import expat

from game.base.problems import InputError, Problem
from game.base.reading import decode_text, read_bytes

MAX_NESTING = 64
MAX_ELEMENTS = 500_000
MAX_POINTS = 1_000_000
MAX_XML_CELLS = 2 * 1024 * 1024

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"layers", "chunks", "tilesets", "tiles", "objects", "wangtiles", "colors"}  # only children fill these
_SHAPES = ("ellipse", "point", "text", "capsule")


def read_source(path: Path) -> dict[str, Any]:
    """The content decides the format, since `.json` and `.xml` say nothing."""
    data = read_bytes(path)
    if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        _limit_elements(path, data.replace(b"\0", b""))
        # An editor that saves as UTF-16 leaves the declaration saying UTF-8, so there the bytes decide.
        root = _parse_xml(path, decode_text(path, data) if b"\0" in data[:4] else data)
        return _values(root) | {"type": root.tag}
    text = decode_text(path, data)
    if text.count("[") + text.count("{") > 2 * MAX_ELEMENTS:
        raise InputError(Problem(str(path), f"has more than the limit of {2 * MAX_ELEMENTS:,} lists and tables."))
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            Problem(str(path), f"this is neither XML nor valid JSON: {error.msg.lower()}.", error.lineno, error.colno)
        ) from error
    except ValueError as error:
        raise InputError(Problem(str(path), "has a number too long to read.")) from error
    if not isinstance(value, dict):
        raise InputError(Problem(str(path), "is not a Tiled file."))
    return value


def _limit_elements(path: Path, data: bytes) -> None:
    """Counted first, because parsing them would be slow."""
    cells = sum(map(data.count, (b"<tile gid", b"<tile/>", b"<tile />")))
    if cells > MAX_XML_CELLS or data.count(b"<") - data.count(b"</") - cells > MAX_ELEMENTS:
        limit = f"{MAX_ELEMENTS:,} elements or {MAX_XML_CELLS:,} XML cells"
        raise InputError(Problem(str(path), f"passes the limit of {limit}. Save its layers as CSV."))


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    children: list["_Element"] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    gids: list[str] = field(default_factory=list)  # of the oldest encoding, which has an element for each cell


def _parse_xml(path: Path, data: bytes | str) -> _Element:
    """Straight from expat, so that limits stop a hostile file before it is held in memory."""
    parser = expat.ParserCreate()
    stack = [_Element("", {}, 0)]
    points = 0

    def refuse(message: str) -> None:
        raise InputError(Problem(str(path), message, parser.CurrentLineNumber, parser.CurrentColumnNumber + 1))

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal points
        points += attributes.get("points", "").count(",")
        if points > MAX_POINTS:
            refuse(f"has more than the limit of {MAX_POINTS:,} points in its polygons and lines.")
        parent = stack[-1]
        if tag == "tile" and parent.tag in ("data", "chunk"):
            parent.gids.append(attributes.get("gid", "0"))
            stack.append(parent)
        else:
            stack.append(_Element(tag, attributes, parser.CurrentLineNumber))
            parent.children.append(stack[-1])
        if len(stack) > MAX_NESTING:
            refuse(f"is nested deeper than the limit of {MAX_NESTING}.")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: stack.pop()
    parser.CharacterDataHandler = lambda text: stack[-1].text.append(text)
    parser.EntityDeclHandler = lambda *_: refuse("declares an XML entity, which Tiled never does. Remove it.")
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError(
            Problem(
                str(path), f"this is not valid XML: {expat.ErrorString(error.code)}.", error.lineno, error.offset + 1
            )
        ) from error
    except LookupError as error:
        raise InputError(Problem(str(path), "declares an unknown encoding. Save it as UTF-8.", 1)) from error
    return stack[0].children[0]


def _values(element: _Element) -> dict[str, Any]:
    values: dict[str, Any] = {key: text for key, text in element.attributes.items() if key not in _LISTS}
    values["line"] = element.line
    for child in element.children:
        tag = child.tag
        if tag in ("tileoffset", "grid") or (element.tag, tag) == ("tile", "objectgroup"):
            values[tag] = _values(child)
        elif tag in _LAYER_TYPES:
            values.setdefault("layers", []).append(_values(child) | {"type": _LAYER_TYPES[tag]})
        elif tag == "properties":
            values["properties"] = [_property(entry) for entry in child.children]
        elif tag in ("data", "chunk"):
            cells = _values(child) | {"data": child.gids or "".join(child.text)}
            if tag == "chunk":
                values.setdefault("chunks", []).append(cells)
            else:
                values |= cells
        elif tag == "image":
            values |= {"image": child.attributes.get("source"), "transparentcolor": child.attributes.get("trans", "")}
            values |= {f"image{side}": child.attributes.get(side, 0) for side in ("width", "height")}
        elif tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.attributes.get("points", "0,0").split())
            values[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif tag == "animation":
            values[tag] = [frame.attributes for frame in child.children]
        elif tag in _SHAPES:
            values[tag] = True
        elif tag in ("wangsets", "terraintypes"):
            values["wangsets" if tag == "wangsets" else "terrains"] = [_values(entry) for entry in child.children]
        elif element.tag == "template":
            values[tag] = _values(child)
        elif tag in ("tileset", "tile", "object", "wangtile", "wangcolor"):
            values.setdefault("colors" if tag == "wangcolor" else f"{tag}s", []).append(_values(child))
    return values


def _property(element: _Element) -> dict[str, Any]:
    kind = element.attributes.get("type", "string")
    value = element.attributes.get("value", "".join(element.text))
    entry: dict[str, Any] = {"name": element.attributes.get("name", ""), "type": kind, "value": value}
    entry["line"] = element.line
    if kind == "class":
        entry["members"] = [_property(member) for child in element.children for member in child.children]
    elif kind == "list":
        entry["value"] = [_property(item) for item in element.children]
    return entry


def whole(values: dict[str, Any], key: str, default: int | None = None) -> int:
    """A size or a place, which Tiled keeps in 32 bits. Without a default it is required."""
    value = int(values[key] if default is None else values.get(key, default))
    if abs(value) >= 2**31:
        raise ValueError(f"its {key} is too large")
    return value


def number(values: dict[str, Any], key: str) -> float:
    return float(values.get(key) or 0)


def flag(values: dict[str, Any], key: str, default: bool) -> bool:
    return values.get(key, default) not in (False, "0", "false")


def typed(entry: dict[str, Any]) -> Any:
    """A property's value as its own type."""
    value = entry.get("value")
    match entry.get("type"):
        case "int" | "object":
            return int(float(value or 0))
        case "float":
            return float(value or 0)
        case "bool":
            return value in (True, "true", "1")
        case "class" if entry.get("members") is not None:
            return {member["name"]: typed(member) for member in entry["members"]}
        case "list":
            return [typed(item) for item in value or ()]
    return value

import copy
import json
import re
from pathlib import Path

import pytest

from game.content import InputError, load_level
from tests.content.tiled.maps import objects, prop, tmx, warnings

_SHAPE = {"id": 1, "x": 0, "y": 0, "rotation": 0, "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 9}], "visible": True}
_PROPERTIES = [{"name": "wood", "type": "int", "value": 5}, {"name": "l", "type": "list", "value": [{"type": "float"}]}]
_TILE = {"id": 0, "terrain": [0], "image": "a.png", "imagewidth": 4, "width": 4, "objectgroup": {"objects": [_SHAPE]}}
_TILESET = {
    **{"firstgid": 1, "name": "t", "tilewidth": 4, "tileheight": 4, "tilecount": 1, "margin": 0, "tiles": [_TILE]},
    **{"tileoffset": {"x": 0}, "grid": {"orientation": "isometric", "height": 4}, "terrains": [{"name": "sand"}]},
    **{"wangsets": [{"colors": [{}], "wangtiles": [{"tileid": 0, "wangid": [1]}]}], "tileproperties": {"0": {}}},
    **{"objectalignment": "top", "properties": {"a": 1}, "propertytypes": {"a": "int"}},
}
MAP = {
    **{"type": "map", "orientation": "isometric", "width": 2, "height": 1, "tilewidth": 64, "tileheight": 32},
    **{"infinite": False, "properties": _PROPERTIES, "tilesets": [_TILESET]},
    "layers": [
        {"type": "tilelayer", "name": "floor", "width": 2, "offsetx": 0, "encoding": "csv", "data": [1, 1]},
        {"type": "tilelayer", "chunks": [{"x": 0, "y": 0, "width": 1, "height": 1, "data": [1]}]},
        {"type": "group", "layers": [{"type": "objectgroup", "name": "collision", "objects": [_SHAPE, {"gid": 1}]}]},
    ],
}


def changed(place, value):
    holder = values = json.loads(json.dumps(MAP))
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = copy.copy(value)
    Path("a.tmj").write_text(json.dumps(values))
    return Path("a.tmj")


def places(values):
    for key, value in values.items() if isinstance(values, dict) else enumerate(values):
        yield (key,)
        if isinstance(value, dict | list):
            yield from ((key, *inner) for inner in places(value))


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (("width",), None, "in this map, width must be a whole number, not null."),
        (("layers", 0, "width"), "two", 'in the layer "floor", width must be a whole number, not "two".'),
        (("tilesets", 0, "tiles", 0, "id"), None, 'in the tile of the tileset "t", id must be a whole number'),
        (("properties", 0, "value"), [], 'in the property "wood", value must be a number, not [].'),
        (("layers",), 7, "layers must be a list of tables, not 7."),
    ],
)
def test_a_value_of_the_wrong_type_is_named_with_its_place(place, value, words):
    with pytest.raises(InputError, match=re.escape(words)):
        load_level(changed(place, value))


def test_a_null_that_tiled_reads_as_zero_opens_with_a_warning():
    assert 'layer "floor", offsetx is null' in warnings(changed(("layers", 0, "offsetx"), None))[0]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (objects('<object x="1,5"/>'), 'x must be a number of at most 12 digits, not "1,5"'),
        (objects('<object><polygon points="1;2"/></object>'), "polygon must be a list of points"),
        (objects(prop("n", "many", "int")), 'value must be a number, not "many"'),
    ],
)
def test_xml_is_held_to_the_same_types_with_a_line(body, words):
    with pytest.raises(InputError, match=f"a.tmx:4: .*{words}"):
        load_level(tmx(body))


def test_an_unknown_encoding_is_named_and_an_unknown_attribute_is_ignored():
    path = tmx("", more='layers="1"')
    assert load_level(path).terrain.walkable.all()
    path.write_text('<?xml version="1.0" encoding="csv"?>' + path.read_text())
    with pytest.raises(InputError, match="unknown encoding"):
        load_level(path)


@pytest.mark.long
@pytest.mark.parametrize("value", [None, "x", True, [[]], {"a": None}, float("nan"), -1e300], ids=repr)
def test_no_value_anywhere_gets_a_traceback_or_pythons_own_words(value):
    refusals = []
    for place in places(MAP):
        try:
            load_level(changed(place, value))
        except InputError as error:
            refusals.append(str(error))
    assert len(refusals) > 20
    assert not [text for text in refusals if re.search(r"NoneType|\w\(\)|literal|convert|object (is|has)", text)]

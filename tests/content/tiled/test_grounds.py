from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest

from game.content import InputError, load_level
from tests.content.tiled.maps import FLOOR, layer, picture, prop, tile, tmx, warnings

RULES = """
grounds.snow = { symbol = "*" }
grounds.snowy_forest = { symbol = "Y", walkable = false }
grounds.obstacle = { symbol = "o" }
grounds.sea = { symbol = "s", water = true }
grounds.chasm = { symbol = "x", solid = false }
grounds."雪" = { symbol = "雪" }
"""


def with_rules(body, tiles="", rules=RULES, **more):
    own = f'<properties><property name="rules" value={quoteattr(rules)}/></properties>'
    return tmx(own + body, tiles, **more)


def middle(path):
    return load_level(path).terrain.ground_at((2, 0)).name


@pytest.mark.parametrize(
    ("text", "ground"),
    [
        ("Snow", "snow"),
        ("deep snow 2", "snow"),
        ("snowy_forest", "snowy_forest"),
        ("Old SnowyForests", "snowy_forest"),
        ("forest", "forest"),
        ("sea", "sea"),
        ("lake", "water"),
        ("obstacle", "obstacle"),
        ("chasm", "chasm"),
        ("雪", "雪"),
        ("snow and sand", "grass"),
    ],
)
def test_a_class_a_layer_or_a_property_names_any_ground_of_the_rules(text, ground):
    assert middle(with_rules(layer(), tile(more=f'class="{text}"'))) == ground
    assert middle(with_rules(layer(text))) == ground
    assert middle(with_rules(layer(), tile(prop("ground", text, "string")))) == ground


def test_the_side_file_names_a_packs_ground(cli):
    cli("pack", "new", ".")
    assert middle(tmx(layer(), side='layers.props.ground = "seam"')) == "seam"
    with pytest.raises(InputError, match=r'a\.tilehold\.toml:1.*Did you mean "snow"'):
        load_level(tmx(layer(), side='layers.props.ground = "snov"'))


def test_what_can_be_walked_on_is_blocked_and_what_is_closed_is_bridged():
    snow = FLOOR.replace("floor", "snow")
    assert middle(with_rules(layer("Collision"), floor=snow)) == "rock"
    assert middle(with_rules(layer("snowy forest") + layer("Collision"))) == "snowy_forest"
    assert middle(with_rules(layer(), tile(prop("walkable", "true")), floor=snow)) == "snow"
    bridged = with_rules(layer(), tile(prop("walkable", "true")), floor=FLOOR.replace("floor", "sea"))
    assert picture(bridged) == "##.## ##.## ##.##"


def test_where_rock_can_be_walked_on_a_blocked_cell_is_another_ground():
    assert middle(with_rules(layer("Collision"), rules="grounds.rock.walkable = true")) == "forest"


def test_advice_names_the_ground_as_the_side_file_does():
    assert 'ground = "snowy_forest"`' in warnings(with_rules(layer("Above snowy forest")))[0]
    Path("a.tilehold.toml").write_text('layers."Above snowy forest".ground = "snowy_forest"')
    assert middle("a.tmx") == "snowy_forest"

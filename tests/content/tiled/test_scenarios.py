import json
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest

from game.content import InputError, load_level
from game.content.opening import open_draft
from game.content.scenario.conditions import CONDITION_KINDS, Area
from tests.content.tiled.maps import objects, tmx, warnings
from tests.content.tiled.trips import facts, tiled_program

AWKWARD = r" <a> & \"b\" 'c' \\ \r\n\ttab \u0000\u0007\u007f\u0085\u00a0\u2028\uffff é 雪 \U0001f600 ]]> "
ENEMY = '{ model = "runner", enemy = true, health = 9, speed = 2, weapon = { damage = 1, range = 1, reload = 1 } }'
STORY = f"""
pack = "frontier"
name = "{AWKWARD}"
about = ""
briefing = "One.\\n\\nTwo \\"é\\"."
ending = "\\n"
stock = {{ fur = 3, coal = "2", people = 1 }}
buildings = [
  {{ Kind = " Keep ", at = ["0", 0.0], name = "keep", health = 999 }},
  {{ kind = "camp", at = [9, 3] }},
  {{ kind = "tower", at = [8, 0], turn = 1, side = "enemy", name = "Bell\\u0007 é" }},
]
units = [
  {{ kind = "hero", at = [4, 1], name = "Hero" }},
  {{ kind = "villager", at = [5, 1], name = "villager" }},
  {{ kind = "villager", at = [6, 1], name = "<Ünï> \\"雪\\"", side = "neutral", health = 3 }},
  {{ kind = "wolf", at = [7, 4] }},
]
raids = [{{ night = 2, from = [11, 0], units = {{ wolf = 2, raider = 1 }}, delay = 1.125 }}]
goals = [
  {{ kind = "stock", coal = 9, fur = 8, optional = true }},
  {{ kind = "stock", coal = 9, wood = 8, text = "{AWKWARD}" }},
  {{ kind = "survive", nights = 3, last_day = 4 }},
  {{ kind = "population", people = 9 }},
  {{ kind = "build", building = "house", count = 2 }},
  {{ kind = "destroy" }},
  {{ kind = "destroy", at = [10, 4] }},
  {{ kind = "destroy", who = "wolf" }},
  {{ kind = "reach", at = [5, 5] }},
  {{ kind = "reach", at = [5, 5], to = [5, 5] }},
  {{ kind = "enter", at = [6, 5], to = [3, 2], count = 2 }},
  {{ kind = "enter", at = [3, 5], to = [6, 5], who = "keep" }},
  {{ kind = "escort", at = [3, 5], to = [6, 2], who = "<ünï> \\"雪\\"" }},
  {{ kind = "protect", who = "hero" }},
  {{ kind = "health", who = "keep", percent = 80 }},
  {{ kind = "time", seconds = 0.15, after = "trigger" }},
  {{ kind = "fired", trigger = "first" }},
  {{ kind = "any", of = [{{ kind = "moved" }}, {{ kind = "not", of = {{ kind = "alive", who = "enemy" }} }}] }},
  {{ kind = "all", of = [{{ kind = "dies", who = "wolf" }}, {{ kind = "night" }}], text = "[Both]" }},
  {{ kind = "day", day = 9 }},
]
hints = [{{ text = "{AWKWARD}", when = {{ kind = "moved" }} }}, {{ text = "b", until = "house" }}]

[map]
ground = '''
............
............
......**....
x_..........
............
............
'''

[[triggers]]
name = "trigger"
when = {{ kind = "day", day = 2 }}
do = {{ kind = "say", text = "{AWKWARD}", speaker = "Hero" }}

[[triggers]]
name = "First"
repeat = true
when = {{ kind = "enter", at = [4, 4], to = [5, 5], who = "Hero" }}
do = [
  {{ kind = "ground", at = [6, 2], ground = "chasm" }},
  {{ kind = "goal", goal = {{ kind = "survive", nights = 5 }} }},
  {{ kind = "spawn", unit = "wolf", at = [3, 3], name = "Grey" }},
]

[[triggers]]
when = {{ kind = "score", points = 500 }}
do = {{ kind = "lose" }}

[[triggers]]
when = {{ kind = "destroy" }}
do = [{{ kind = "unlock", building = "tower" }}, {{ kind = "win" }}]

[rules]
resources = {{ coal = {{ label = "c\\uffff" }}, fur = {{}} }}
grounds = {{ snow = {{ symbol = "*", pace_percent = 50 }}, chasm = {{ symbol = "x", solid = false }} }}
units.wolf = {ENEMY}
"""
CLASHES = """
stock = { pack = 1, do = 2, all = 3, wood = 4 }
buildings = [{ kind = "keep", at = [0, 0] }, { kind = "raid", at = [4, 0] }]
raids = [{ night = 1, from = [5, 2], units = { night = 2 } }]
goals = [{ kind = "stock", all = 5, do = 6, corner = 7 }]
triggers = [{ when = { kind = "stock", do = 9 }, do = { kind = "win" } }]
map.ground = "......\\n......\\n......"
[rules]
resources = { pack = {}, do = {}, all = {}, corner = {} }
"""


def test_the_story_has_every_kind_of_condition():
    assert [kind for kind in CONDITION_KINDS if f'kind = "{kind}"' not in STORY] == []


@pytest.mark.long
@pytest.mark.parametrize(("ours", "theirs"), [("tmx", ""), ("tmj", ""), ("tmj", "tmx"), ("tmx", "json")])
def test_a_story_comes_back_whole(cli, ours, theirs):
    Path("a.toml").write_text(STORY, "utf-8")
    assert cli("convert", "a.toml", f"a.{ours}")[0] == 0
    if theirs:
        tiled_program("tiled", "--export-map", theirs, f"a.{ours}", f"b.{theirs}")
    saved = f"b.{theirs}" if theirs else f"a.{ours}"
    assert warnings(Path(saved)) == []
    assert cli("convert", saved, "b.toml")[0] == 0
    assert facts(saved) == facts("b.toml") == facts("a.toml")
    assert load_level("b.toml").rules.origin.id == "frontier"


@pytest.mark.parametrize("building", ["raid", "trigger"])
def test_rules_may_use_the_words_of_the_maps_properties_and_classes(cli, building):
    text = CLASHES.replace('"raid"', f'"{building}"') + f'buildings.{building} = {{ model = "house", health = 5 }}'
    Path("a.toml").write_text(f"{text}\nunits.night = {ENEMY}")
    assert cli("convert", "a.toml", "a.tmx")[0] == 0
    assert facts("a.tmx") == facts("a.toml")


def properties(**values):
    types = {bool: "bool", int: "int", str: "string"}
    texts = {key: quoteattr(value if isinstance(value, str) else json.dumps(value)) for key, value in values.items()}
    listed = (f'<property name="{key}" type="{types[type(values[key])]}" value={texts[key]}/>' for key in values)
    return f"<properties>{''.join(listed)}</properties>"


def thing(kind, box=(0, 0, 1, 1), label="", /, **values):
    x, y, width, height = (cells * 32 for cells in box)
    place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<object id="7" name="{label}" class="{kind}" {place}>{properties(**values)}</object>'


def drawn(*things, **settings):
    return tmx(properties(**settings) + objects("".join(things), "things"))


MILLER = thing("villager", (4, 2, 1, 1), "Miller", side="neutral", health=4)
GREETING = thing("trigger", (2.8, 0.9, 9, 1.3), "Meet", do='{ kind = "say", text = "Hello." }')


def test_a_story_is_drawn_in_tiled():
    escort = thing("goal", (0, 0, 2, 3), kind="escort", who="miller", optional=True)
    more = '[[triggers]]\nwhen = { kind = "fired", trigger = "meet" }\ndo = { kind = "win" }'
    level = load_level(drawn(MILLER, thing("hero", (0, 0, 1, 1), "guard"), GREETING, escort, tilehold=2, triggers=more))
    assert [(unit.name, unit.health, unit.side) for unit in level.units] == [("Miller", 4, "neutral"), ("", 0, "")]
    assert (level.goals[0].area, level.goals[0].optional) == (Area(0, 0, 1, 2), True)
    assert [(one.name, one.when.kind, one.when.area) for one in level.triggers] == [
        ("meet", "reach", Area(3, 1, 4, 1)),
        ("", "fired", None),
    ]


@pytest.mark.parametrize("settings", [{}, {"tilehold": 1}])
def test_another_map_keeps_its_names_and_properties_to_itself(settings):
    goal = thing("goal", (1, 1, 3, 2), kind="reach", text="Go")
    path = drawn(MILLER, GREETING, goal, pack="forest art", briefing=3, triggers="many", **settings)
    draft = open_draft(path)
    assert (draft.level.units[0].name, draft.level.units[0].side, draft.level.units[0].health) == ("", "", 0)
    assert (draft.level.goals[0].area, draft.level.triggers, draft.level.briefing) == (Area(2, 2, 2, 2), (), "")
    assert "tilehold = 2" in draft.imported.summary and "objects' names" in draft.imported.summary


def test_a_converted_map_has_the_oldest_format_that_holds_it():
    assert load_level(drawn(thing("hero"), tilehold=2)).source["format"] == 1
    assert load_level(drawn(MILLER, tilehold=2)).source["format"] == 2


def test_a_misspelt_property_is_ignored_and_a_wrong_value_leaves_its_object_out():
    trigger = thing("trigger", do='{ kind = "win" }', hwo="hero")
    path = drawn(thing("hero", helth=3), thing("guard", side="ours"), trigger, tilehold=2)
    level = load_level(path)
    assert ([unit.kind for unit in level.units], len(level.triggers)) == (["hero"], 1)
    assert [text.split(":")[0] for text in warnings(path)] == ["ignored", "left out", "ignored"]
    assert 'Did you mean "health"? It is the object with the id 7.' in warnings(path)[0]


@pytest.mark.parametrize(
    ("things", "settings", "words"),
    [
        ([thing("trigger", do="[{ kind = }]")], {}, 'property "do" of the object with the id 7 is not valid TOML'),
        ([thing("goal", kind="enter", corner="up")], {}, "id 7, corner must be one of"),
        ([], {"pack": "frontear"}, 'property "pack".*Did you mean "frontier"'),
        ([], {"triggers": "x = 1"}, r"start each with \[\[triggers"),
        ([], {"triggers": "[[triggers]]"}, '"when" is missing'),
        ([], {"hints": "[[hints"}, 'property "hints" is not valid TOML'),
        ([], {"rules": "grounds.snow.pace_percent = 50"}, '"symbol" is missing'),
        ([], {"tilehold": 3}, "newer"),
    ],
)
def test_a_mistake_names_the_map_and_its_place(things, settings, words):
    with pytest.raises(InputError, match=rf"a\.tmx.*{words}"):
        load_level(drawn(*things, **{"tilehold": 2} | settings))

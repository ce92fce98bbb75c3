"""An edit to a level's text gives the data that the same edit to its data gives, however the text is spelled."""

import datetime
import tomllib
from random import Random

import numpy as np
import pytest

from game.content.draft import Draft
from game.editor.change import Change
from game.editor.document.history import History
from game.editor.toml_edits import Editable
from game.terrain import COLOURED, Terrain
from tests.editor.spelling import Speller, is_table_list
from tests.support.worlds import RULES

LISTS = ("buildings", "units", "raids", "goals")
TEXTS = ("", "keep", "two\nlines\n", "\nit's", 'a "b" \\ # c', "'''", '"""', "é\u00a0\t[x]", " ends'")


def random_level(random):
    def some(table):
        spelling = [str.lower, str.lower, str.upper, str.capitalize]
        return {random.choice(spelling)(key): value for key, value in table.items() if random.random() < 0.8}

    def grid(width, height, cells, gap=""):
        indent = random.choice(["", "  ", "\t", "\u00a0"])
        rows = [indent + gap.join(random.choices(cells, k=width)) + random.choice(["", " "]) for _ in range(height)]
        return random.choice(["", "\n"]) + "\n".join(rows) + random.choice(["", "\n", "\n  "])

    def entry():
        units = some({"raider": random.randrange(20), "a.b c": 2})
        return some({"kind": random.choice(TEXTS), "at": [random.randrange(9), 1], "units": units})

    width = random.randint(1, 5)
    height = random.randint(1, 4)
    land = {"heights": grid(width + 1, height + 1, "01aB"), "colours": grid(width, height, ["-", "80A0ff"], "  ")}
    odd = [1.5, True, float("inf"), datetime.date(2001, 2, 3), [[1], []], {}]
    return {random.choice(["map", "Map"]): {"ground": grid(width, height, ".:~Tt")} | some(land)} | some(
        {
            "name": random.choice(TEXTS),
            "stock": some({"wood": 5, "food": 0}),
            "rules": some({"units": some({"guard": some({"health": 9})}), "odd": random.choice(odd)}),
            **{key: [entry() for _ in range(random.randrange(5))] for key in LISTS},
        }
    )


def walk(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(item, (*path, step))


def at(data, path):
    return at(data[path[0]], path[1:]) if path else data


def lowered(path):
    return tuple(step.lower() if isinstance(step, str) else step for step in path)


def without_empty_lists(data):
    return {key: value for key, value in data.items() if value != []}


def remove(random, text, data):
    paths = [path for path, _ in walk(data) if path]
    entries = [path for path in paths if len(path) == 2 and isinstance(path[1], int)]
    choices = entries if entries and random.random() < 0.5 else paths
    going = random.sample(choices, min(random.choice([1, 1, 2, 6]), len(choices)))
    for path in reversed([path for path in paths if path in going]):
        del at(data, path[:-1])[path[-1]]
    return Editable(text).remove(map(lowered, going)), going


def replace(random, text, data):
    keys = [(path, old) for path, old in walk(data) if path and isinstance(path[-1], str)]
    path, old = random.choice(keys or [(("name",), None)])
    value = random.choice([7, [3, 4], random.choice(TEXTS), f"{random.choice(TEXTS)}{old}"[:30]])
    at(data, path[:-1])[path[-1]] = value
    in_place = isinstance(old, list) and value == [3, 4] and [type(item) for item in old] == [int, int]
    return Editable(text).set(lowered(path), value), [path] if isinstance(old, dict | list) and not in_place else []


def add(random, text, data):
    path, table = random.choice([(path, value) for path, value in walk(data) if isinstance(value, dict)])
    key = random.choice(["new", "new.key "]) + str(random.getrandbits(32))
    value = random.choice([3, [1, 2], {"x": 1}, random.choice(TEXTS)])
    deeper = random.random() < 0.3
    table[key] = {"inner": value} if deeper else value
    return Editable(text).set((*lowered(path), key, *(["inner"] if deeper else [])), value), []


def append(random, text, data):
    name = random.choice(LISTS)
    key = next((key for key in data if key.lower() == name), name)
    if data.get(key, []) != [] and not is_table_list(data[key]):
        return text, []
    entries = [{"kind": "wall", "at": [number, 0], "units": {"raider": 1}} for number in range(random.randint(1, 3))]
    data[key] = data.get(key, []) + entries
    return Editable(text).append(name, entries), []


def change_land(random, terrain):
    width, height = random.choice([(terrain.width, terrain.height), (random.randint(1, 6), random.randint(1, 6))])

    def grid(old, more, values):
        new = np.resize(old, (height + more, width + more))
        return np.array([[random.choice([cell, cell, *values]) for cell in row] for row in new], old.dtype)

    colours = None if terrain.colours is None else grid(terrain.colours, 0, [0, COLOURED | 0x123456])
    return Terrain(grid(terrain.ground, 0, [1, 2]), grid(terrain.heights, 1, [0, 11]), terrain.grounds, colours)


def check_edits(seed):
    random = Random(seed)
    data = random_level(random)
    speller = Speller(random)
    text = speller.document(data)
    assert tomllib.loads(text) == data
    comments = speller.comments
    for _ in range(3):
        text, gone = random.choice([remove, remove, replace, add, append])(random, text, data)
        read = tomllib.loads(text)
        assert without_empty_lists(read) == without_empty_lists(data), seed
        kept = [comment for comment, owner in comments.items() if not any(owner[: len(path)] == path for path in gone)]
        assert [comment for comment in kept if comment not in text] == [], seed
        comments = {} if gone else comments  # their paths have shifted
        data = read


def check_land(seed):
    random = Random(seed)
    speller = Speller(random)
    draft = Draft(speller.document(random_level(random)), RULES)
    terrain = change_land(random, draft.level.terrain)
    history = History(draft)
    history.apply(Change(terrain=terrain))
    changed = history.draft
    for grid in ("ground", "heights", "colours"):
        assert np.array_equal(getattr(changed.level.terrain, grid), getattr(terrain, grid)), seed
    assert changed.level.source | {"map": None} == draft.level.source | {"map": None}, seed
    assert [comment for comment in speller.comments if comment not in changed.text] == [], seed


@pytest.mark.long
@pytest.mark.parametrize("check", [check_edits, check_land])
def test_an_edit_changes_what_was_asked_and_keeps_the_comments(check):
    for seed in range(200):
        check(seed)

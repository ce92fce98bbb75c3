"""An edit that reads only a part of the text gives what editing and reading all of it gives."""

import tomllib
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from game.base.problems import InputError
from game.content.draft import Draft
from game.content.level_text import grid_rows
from game.content.scenario.conditions import Area
from game.content.toml.document import count_pieces
from game.editor.change import Change
from game.editor.document.history import History
from game.editor.things import Things
from game.editor.toml_edits import Editable
from game.terrain import COLOURED, Terrain
from tests.editor.spelling import Speller
from tests.support.worlds import RULES

SIDE = 20
ALL = Area(-9, -9, 99, 99)


def tile(random):
    return [random.choice([*range(SIDE - 1), SIDE]), random.randrange(SIDE - 1)]  # some are off the map


def entry(random, table):
    named = {"name": random.choice(["Ann", "Bo"])} if random.random() < 0.1 else {}
    return {
        "buildings": lambda: {"kind": random.choice(["wall", "farm", "bridge", "gate"]), "at": tile(random), **named},
        "units": lambda: {"kind": random.choice(["guard", "raider"]), "at": tile(random), "health": 3, **named},
        "decorations": lambda: {"model": random.choice(["oak", "pine"]), "at": tile(random)},
        "raids": lambda: {"night": 1, "from": tile(random), "units": {"raider": 2}},
        "triggers": lambda: {"when": {"kind": "dies", "who": "Ann"}, "do": [{"kind": "win"}, {"kind": "lose"}]},
    }[table]()


TABLES = ("buildings", "units", "decorations", "raids", "triggers")


def random_text(random):
    ground = np.array(random.choices(range(6), [20, 2, 2, 1, 1, 1], k=SIDE * SIDE)).reshape(SIDE, SIDE)
    data = {"map": {"ground": "\n".join(grid_rows(ground, ".:~T^_")) + "\n"}, "stock": {"wood": 3}}
    data |= {table: [entry(random, table) for _ in range(random.choice([0, 1, 3, 25]))] for table in TABLES}
    return Speller(random).document(data)


def random_land(random, terrain):
    grids = {key: getattr(terrain, key) for key in ("ground", "heights", "colours")}
    key = random.choice(list(grids))
    grid = grids[key] = np.zeros(terrain.ground.shape, np.uint32) if grids[key] is None else grids[key].copy()
    x, y = tile(random)
    grid[y : y + 3, x : x + 4] = COLOURED | 0x80A040 if key == "colours" else random.randrange(5)
    return Terrain(grounds=terrain.grounds, **grids)


def random_change(random, history):
    data = history.reading.text.data
    paths = [(table, number) for table in TABLES for number in range(len(data.get(table, ())))]
    some = random.sample(paths, min(random.choice([1, 2, 8]), len(paths)))
    table = random.choice(TABLES)
    of_table = [path for path in paths if path[0] == table]
    key = random.choice(["at", "from", "turn", "health"])
    return random.choice(
        [
            Change(removed=random.choice([some, of_table])),
            Change(removed=some[1:], added={table: [entry(random, table)] * 2}, values={(*some[0], "turn"): 1}),
            Change(values={(*path, key): random.choice([tile(random), 2, None]) for path in some}),
            Change(values={("stock", "stone"): 4, ("name",): "New", some[0]: entry(random, some[0][0])}),
            Change(values={random.choice([("stock",), (table,)]): None}),
            Change(values={(*path, "do", 9): {"kind": "win"} for path in some if path[0] == "triggers"}),
            Change(swapped=tuple(random.sample(of_table, 2)) if len(of_table) > 1 else None),
            Change(terrain=random_land(random, history.reading.level.terrain)),
        ]
    )


def edited_whole(text, change):
    in_order = sorted(change.values.items(), key=lambda item: len(item[0]) < 2 or not isinstance(item[0][1], int))
    for path, value in in_order:
        text = Editable(text).set(path, value)
    text = Editable(text).swap(*change.swapped) if change.swapped else text
    for table, entries in change.added.items():
        text = Editable(text).append(table, entries)
    return Editable(text).remove(change.removed)


def summary(history):
    reading = history.reading
    world, things = reading.world, Things(reading.listings)
    terrain = world.terrain
    drawn = {}
    for thing in things.of("buildings") + things.of("units"):
        if key := things.id_of(thing):
            assert things.with_id(key) == thing
            unit, building = world.unit(key), world.buildings.get(key)
            where = (building.at, building.turn, world.health_of(building)) if building else unit.tolist()[1:]
            drawn[thing.path] = world.kind_with_id(key).name, world.name_of(key).lower(), where
    assert len(drawn) == len(world.buildings) + len(world.units)
    return {
        "data": {key: value for key, value in reading.text.data.items() if key != "map"},
        "pieces": reading.text.pieces,
        "land": [
            None if grid is None else grid.tolist() for grid in (terrain.ground, terrain.heights, terrain.colours)
        ],
        "things": things.within(ALL),
        "red": things.misplaced(ALL),
        "drawn": drawn,
        "decorations": [replace(each, entry=0) for each in world.level.decorations],
        "scenario": (world.level.raids, world.level.triggers, world.level.stock),
    }


def refused_by_the_reader(draft):
    level = draft.level
    kept = {(table, each.entry) for table in ("buildings", "units") for each in getattr(level, table)}
    things = Things(History(draft).reading.listings)
    return [thing for thing in things.of("buildings") + things.of("units") if thing.path not in kept]


@pytest.mark.long
@pytest.mark.parametrize("seeds", [range(start, start + 20) for start in (0, 20)])
def test_edits_undo_and_redo_equal_a_whole_edit_and_a_fresh_reading(seeds):
    for seed in seeds:
        random = Random(seed)
        history = History(Draft(random_text(random), RULES))
        texts = [history.draft.text]
        for _ in range(5):
            change = random_change(random, history)
            history.apply(change)
            text = history.draft.text
            if change.terrain is None:
                assert text == edited_whole(texts[-1], change), seed
            else:
                assert np.array_equal(Draft(text, RULES).level.terrain.heights, change.terrain.heights), seed
            texts += [text] if text != texts[-1] else []
            assert summary(history) == summary(History(Draft(text, RULES))), seed
            assert history.reading.text.pieces == count_pieces(text)
        red = [thing for thing in summary(history)["red"] if thing.table != "raids"]
        assert red == refused_by_the_reader(Draft(texts[-1], RULES)), seed
        for text in texts[-2::-1]:
            history.undo()
            assert history.draft.text == text, seed
        history.redo()
        assert summary(history) == summary(History(Draft(texts[:2][-1], RULES))), seed


def walls(count, form):
    land = f"map.ground = '''\n{('.' * 200 + chr(10)) * 200}'''\n"
    places = [[number % 200, number // 200] for number in range(count)]
    if form == "inline":
        return land + "buildings = [" + ", ".join(f'{{ kind = "wall", at = {at} }}' for at in places) + "]\n"
    pair = '[[buildings]]\nkind = "wall"\nat = {0}\n[[decorations]]\nmodel = "oak"\nat = {0}\n'
    return land + "".join(pair.format(at) for at in places)


@pytest.mark.parametrize("form", ["inline", "interleaved"])
def test_an_edit_parses_only_what_is_near_it(monkeypatch, form):
    history = History(Draft(walls(1000, form), RULES))
    terrain = history.reading.level.terrain
    parsed = []
    parse = tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text, **options: parsed.append(len(text)) or parse(text, **options))
    history.apply(Change(removed=[("buildings", number) for number in range(500, 520)]))
    history.apply(
        Change(values={("buildings", 7, "at"): [9, 90]}, added={"buildings": [{"kind": "wall", "at": [9, 99]}]})
    )
    history.apply(Change(terrain=replace(terrain, ground=np.eye(200, dtype=np.uint8))))
    history.undo()
    assert len(history.reading.world.buildings) == 981
    assert max(parsed) < len(history.draft.text) / 20


def test_a_list_that_was_emptied_takes_new_entries():
    history = History(Draft(walls(2, "inline"), RULES))
    history.apply(Change(removed=[("buildings", 0), ("buildings", 1)]))
    history.apply(Change(added={"buildings": [{"kind": "wall", "at": [9, 9]}]}))
    assert history.draft.document.data["buildings"] == [{"kind": "wall", "at": [9, 9]}]


def test_an_edit_past_a_limit_is_refused_and_changes_nothing():
    history = History(Draft('map.ground = "..."', RULES))
    with pytest.raises(InputError, match="at most 200 hints"):
        history.apply(Change(added={"hints": [{"text": "Hi"}] * 201}))
    with pytest.raises(InputError, match="would pass the limit of 400,000"):
        history.apply(Change(values={("about",): "," * 400_000}))
    assert (history.draft.text, history.can_undo) == ('map.ground = "..."', False)


def test_hundreds_of_drowned_walls_stay_in_the_level_and_open_again():
    history = History(Draft(walls(400, "inline"), RULES))
    terrain = history.reading.level.terrain
    history.apply(Change(terrain=replace(terrain, ground=np.full_like(terrain.ground, RULES.ground_numbers["water"]))))
    reading = History(Draft(history.draft.text, RULES)).reading
    assert len(reading.world.buildings) == len(Things(reading.listings).misplaced(Area(0, 0, 199, 199))) == 400

"""What is brought up to date after an edit equals what is made afresh, and costs only what was touched."""

from dataclasses import replace

import numpy as np
import pytest

from game.content.looks import Look
from game.content.things import Decoration
from game.geometry.view import View
from game.scene import town as town_module
from game.scene.builder import SceneBuilder
from game.scene.preview import Preview
from game.sim.entities import Building, rows_of
from game.sim.systems.rents import rents
from game.sim.world import World
from tests.support.worlds import FRONTIER, block, level_text, meadow, parse_level, raid, rolling_heights

SIDE = 24
KINDS = (
    "wall",
    "wall",
    "road",
    "road",
    "road",
    "house",
    "house",
    "well",
    "market",
    "gate",
    "bridge",
    "tower",
    "sawmill",
)


def start(random):
    buildings = [("keep", (10, 10))]
    units = [("guard", (x, 2)) for x in range(2, 12)]
    level = parse_level(level_text(meadow(SIDE, SIDE), None, buildings, units, more=raid((0, 0), raider=1)), FRONTIER)
    return World.start(replace(level, terrain=replace(level.terrain, heights=rolling_heights(random, SIDE, SIDE, 2))))


def edited(random, world):
    """Things land on water, on cliffs, on each other and over the edge."""
    level, buildings, units = world.level, dict(world.buildings), world.units
    x, y = random.integers(-1, SIDE, 2).tolist() if random.random() < 0.5 else random.integers(7, 15, 2).tolist()
    keys = list(buildings)
    match random.integers(8):
        case 0 | 1 | 2:
            side = str(random.choice(["", "", "", "enemy", "neutral"]))
            kind = level.rules.building_kind(str(random.choice(KINDS)), side)
            tiles = block(x, y, *random.permutation([1, random.integers(1, 9) if kind.dragged else 2]))
            buildings |= {key: Building(key, kind, at, 0, side) for key, at in enumerate(tiles, world.next_id)}
        case 3:
            for key in set(random.choice(keys, 2).tolist()) - {keys[0]}:
                del buildings[key]
            units = rows_of(units, random.random(len(units)) < 0.9)
        case 4:
            key = int(random.choice(keys))
            buildings[key] = replace(buildings.pop(key), at=(x, y), turn=int(random.integers(4)))
        case 5:
            kept = [each for each in level.decorations if random.random() < 0.9]
            new = [
                Decoration(Look(str(random.choice(["pine", "crate"]))), at, offset=tuple(random.uniform(-1, 1, 2)))
                for at in block(x, y, 3, 3)
            ]
            level = replace(level, decorations=(*new[:4], *kept, *new[3:]))
        case _:
            ground, heights = level.terrain.ground.copy(), level.terrain.heights.copy()
            ground[y : y + 2, x : x + 3] = random.integers(6)
            heights[x : x + 3, y : y + 2] = random.integers(8, 18)
            level = replace(level, terrain=replace(level.terrain, ground=ground, heights=heights))
    after = world.edited(level, buildings, units)
    if random.random() < 0.2:
        after.damage[int(random.choice(list(buildings)))] = int(random.integers(1, 30))
    return after


def drawn(builder, world):
    assert builder.take_terrain(world.terrain)
    built = builder.build(world, Preview(all_raids=True))
    scene, bodies = built.scene, built.bodies
    objects = [scene.objects[name] for name in ("mesh", "id", "tint", "axes", "origin")]
    arrays = (
        scene.casters,
        scene.standing,
        scene.decorations,
        *objects,
        scene.marks,
        scene.effects,
        bodies.ids,
        bodies.low,
        bodies.high,
    )
    return [array.tobytes() for array in arrays], built.tags


def facts(layout):
    arrays = layout.occupants, layout.weights, layout.relief, layout.boxes, layout.towers, layout.tower_arms
    return [array.tobytes() for array in arrays], layout.armed, layout.heart, rents(layout)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_a_scene_after_any_edits_equals_a_fresh_one(frontier_art, seed):
    random = np.random.default_rng(seed)
    world = start(random)
    earlier = [world]
    builder = SceneBuilder(frontier_art, world.terrain)
    for _ in range(30):
        for _ in range(random.integers(1, 5)):
            world = edited(random, world)
        if random.random() < 0.15:  # an undo
            old = earlier[random.integers(len(earlier))]
            world = world.edited(old.level, old.buildings, old.units)
        earlier.append(world)
        fresh = world.copy(keep_cache=False)
        assert facts(world.layout) == facts(fresh.layout)
        builder.reset_animation()
        assert drawn(builder, world) == drawn(SceneBuilder(frontier_art, world.terrain), fresh)


def test_an_edit_looks_only_at_the_buildings_beside_it(frontier_art, monkeypatch):
    walls = [("wall", (x, y)) for x, y in block(0, 0, 60, 60) if y % 3 == 0]
    world = World.start(parse_level(level_text(meadow(60, 60), None, walls), FRONTIER))
    builder = SceneBuilder(frontier_art, world.terrain)
    builder.build(world, Preview(all_raids=True))
    asked = []
    joins_to = town_module.joins_to
    monkeypatch.setattr(town_module, "joins_to", lambda wall, *rest: asked.append(wall.at) or joins_to(wall, *rest))
    kept = {key: wall for key, wall in world.buildings.items() if wall.at != (30, 30)}
    builder.build(world.edited(world.level, kept, world.units), Preview(all_raids=True))
    assert set(asked) == {(29, 30), (31, 30)}


def test_of_many_names_those_in_view_are_shown(frontier_art):
    named = "".join(f'[[units]]\nkind = "guard"\nat = [{x}, 1]\nname = "guard {x}"\n' for x in range(120))
    world = World.start(parse_level(level_text(meadow(120, 3), more=named), FRONTIER))
    camera = View(world.terrain.centre((110, 1)), (400, 300)).camera
    tags = SceneBuilder(frontier_art, world.terrain).build(world, camera=camera).tags
    assert "Guard 110" in [tag.line.text for tag in tags]
    assert len(tags) < 20

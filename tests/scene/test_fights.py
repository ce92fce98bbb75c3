"""What units, shots and abilities show of frontier's mechanics."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from game.content.rules import SUBTILE
from game.picking.policy import pick_thing
from game.record import saves
from game.render.renderer import Renderer
from game.scene.posing import UNIT_SCALE
from game.sim.commands.kinds import Cast, ChooseBoon, EndDay, Equip, Move
from game.terrain import STEP
from tests.render.test_fast_paths import assert_plain
from tests.scene.watching import Watcher, field
from tests.support.worlds import FRONTIER, block, do, ids_of, raid

WALL = [("gate" if y == 8 else "wall", (10, y)) for y in range(16)]
WALKWAY = FRONTIER.buildings["wall"].walkway * STEP


@pytest.mark.parametrize("row", [7, 8], ids=["wall", "gate"])
def test_an_archer_climbs_smoothly_and_is_ringed_and_picked_on_top(frontier_art, row):
    session = field(WALL, [("archer", (8, row))])
    watcher = Watcher(frontier_art, session)
    (archer,) = ids_of(session.world, "archer")
    do(session, Move((archer,), (10, row)))
    heights = [watcher.box(archer)[0][1] for _ in watcher.ticks(4)]
    assert session.world.on_walkways().any() and (heights[0], heights[-1]) == (0, pytest.approx(WALKWAY))
    assert np.abs(np.diff(heights)).max() < WALKWAY / 2
    rings = watcher.shapes(watcher.look(selected=[archer]).marks, "ring")["origin"]
    assert rings[:, 1].max() == pytest.approx(WALKWAY)
    low, high = watcher.box(archer)
    ((x, y),) = watcher.frame().camera.project_many(np.array([low + (high - low) * (0.5, 0.7, 0.5)]))
    assert pick_thing(watcher.view.shown, (int(x), int(y))).object == archer


def test_an_arrow_leaves_from_the_top_of_the_wall(frontier_art):
    session = field(WALL, [("archer", (8, 7))], raid((20, 7), brute=1))
    do(session, Move(ids_of(session.world, "archer"), (10, 7)), EndDay())
    watcher = Watcher(frontier_art, session)
    watcher.until(lambda: len(session.world.arrows) and session.world.on_walkways().any())
    (arrow,) = watcher.models(watcher.look(between=0).effects, "arrow")
    assert arrow["origin"][1] > WALKWAY + 0.2


def test_a_flier_is_announced_in_the_air_and_flaps_over_the_trees(frontier_art):
    session = field(more=raid((15, 7), harpy=1), forest=block(9, 4, 3, 7))
    watcher = Watcher(frontier_art, session)
    chevrons = watcher.shapes(watcher.look().marks, "chevron")["origin"]
    trees = frontier_art.figure("pine").high[1]
    in_forest = (np.abs(chevrons[:, ::2] - (10.5, 7.5)) < (1, 3)).all(axis=1)
    assert in_forest.any() and (chevrons[in_forest, 1] > trees).all()
    do(session, EndDay())
    watcher.until(lambda: any(watcher.place(key)[0] < 11 for key in ids_of(session.world, "harpy")))
    (harpy,) = ids_of(session.world, "harpy")
    assert watcher.box(harpy)[0][1] > trees
    lifts = np.array([watcher.limb(scene, harpy, "harpy", "flap")["axes"][:, 1, 2] for scene in watcher.ticks(0.6)])
    assert np.ptp(lifts[:, 0]) > UNIT_SCALE and lifts[:, 0] == pytest.approx(-lifts[:, 1])


@pytest.mark.parametrize(
    ("kind", "model", "more"),
    [
        ("ballista", "bolt", ""),
        ("oil_pot", "oil", ""),
        (
            "sling",
            "stone",
            '[rules.buildings.sling]\nmodel = "tower"\nhealth = 50\n'
            'weapon = { damage = 1, range = 4, reload = 1, arrows = true, missile = "stone" }\n',
        ),
    ],
)
def test_a_shot_has_its_weapons_model_and_the_towns_own_warns_nobody(frontier_art, kind, model, more):
    session = field([(kind, (10, 8))], [("brute", (12, 8))], more, night=True)
    watcher = Watcher(frontier_art, session)
    scene = watcher.until(lambda: len(session.world.arrows))
    assert len(watcher.models(scene.effects, model)) == 1 and not len(watcher.models(scene.effects, "arrow"))
    assert not len(watcher.shapes(scene.marks, "rim"))


def test_a_warlord_raises_his_weapon_over_a_ring_that_fills(frontier_art):
    session = field(units=[("guard", (10, 8)), ("warlord", (11, 8))], night=True)
    watcher = Watcher(frontier_art, session)
    (warlord,) = ids_of(session.world, "warlord")
    watcher.until(lambda: len(session.world.arrows))
    aim = np.array(session.world.arrows[["aim_x", "aim_y"]][0].tolist()) / SUBTILE
    weapon = FRONTIER.units["warlord"].weapon
    width = 2 * weapon.splash / SUBTILE
    filled = []
    raised = []
    for scene in watcher.ticks((weapon.windup - 1) / 20):
        rim = watcher.shapes(scene.marks, "rim")[0]
        assert (*rim["origin"][::2], rim["axes"][0, 0]) == pytest.approx((*aim, width))
        filled.append(watcher.shapes(scene.marks, "pool")["axes"][-1, 0, 0])
        raised.append(watcher.limb(scene, warlord, "warlord", "strike")["axes"][0, 1, 0])
        assert not len(watcher.shapes(scene.effects, "star")) and not len(watcher.models(scene.effects, "arrow"))
    assert (np.diff(filled) > 0).all() and filled[-1] == pytest.approx(width) and max(raised) > 0.9 * UNIT_SCALE
    scene = watcher.until(lambda: not len(session.world.arrows))
    assert len(watcher.shapes(scene.effects, "chip"))


@pytest.mark.parametrize("yaw", range(0, 360, 45))
def test_a_raids_banner_shows_its_cloth_from_every_side(frontier_art, yaw):
    watcher = Watcher(frontier_art, field(more=raid((10, 8), raider=1)))
    watcher.view.controller.view = replace(watcher.view.view, yaw=yaw)
    frame = watcher.frame()
    x, y = map(int, frame.camera.project((10.5, 0.8, 8.5)))
    red, green, _ = frame.rgb()[y, x - 30 : x + 30].astype(int).T
    assert np.count_nonzero(red > 2 * green) > 20


def cast(art, key):
    session = field([("wall", (9, 9))], [("hero", (7, 8)), ("guard", (10, 6)), ("brute", (10, 8))])
    world = session.world
    world.units["health"][1] = 5
    world.damage[world.layout.building_at((9, 9)).id] = 10
    other = next(ability.key for ability in FRONTIER.units["hero"].abilities if ability.key != key)
    do(session, Equip((key, other)), EndDay())
    watcher = Watcher(art, session)
    do(session, Cast(world.leader_id(), (10, 8), 0))
    watcher.look()
    return watcher


def test_each_ability_looks_different_and_only_the_stunned_see_stars(frontier_art):
    looks = set()
    for ability in FRONTIER.units["hero"].abilities:
        watcher = cast(frontier_art, ability.key)
        effects = watcher.look(0.3).effects
        looks.add(frozenset(effects[effects["unlit"]][["mesh", "tint"]].tolist()))
        assert bool(len(watcher.shapes(effects, "star"))) == bool(ability.stun)
        assert bool(len(watcher.shapes(effects, "plus"))) == bool(ability.heal)
    assert len(looks) == len(FRONTIER.units["hero"].abilities) and all(looks)


def siege():
    buildings = [*WALL[:4], ("ballista", (10, 4)), *WALL[5:11], ("oil_pot", (10, 11)), *WALL[12:], ("house", (13, 10))]
    enemies = {name: 4 for name, kind in FRONTIER.units.items() if kind.enemy}
    session = field(buildings, [("archer", (9, 7)), ("knight", (8, 9))], raid((17, 8), **enemies))
    do(session, Move(ids_of(session.world, "archer"), (10, 7)))
    return session


@pytest.mark.long
def test_through_a_boon_and_a_siege_each_frame_equals_a_full_redraw_and_a_save_shows_the_same(frontier_art):
    session = siege()
    watcher = Watcher(frontier_art, session, zoom=48)
    builder = watcher.view.builder
    session.world.offer = ("oak_palisades",)
    do(session, ChooseBoon("oak_palisades"), EndDay())
    renderer = Renderer(2)
    kept = 0
    for tick, scene in enumerate(watcher.ticks(60)):
        if tick % 40 < 2:
            watcher.view.controller.pan(7, -3)
            assert_plain(renderer.draw(scene, watcher.view.view.camera), scene)
            kept += renderer.redrawn < 1
        if tick > 200 and session.world.ruins and len(session.world.arrows):
            break
    assert kept and session.world.ruins and len(session.world.arrows)
    watcher.frame()
    assert watcher.view.builder is builder
    builder.reset_animation()
    loaded = saves.decode_save(Path("siege.save"), saves.encode_save(session.snapshot()))
    assert (watcher.frame().rgb() == watcher.fresh_picture(loaded.world)).all()

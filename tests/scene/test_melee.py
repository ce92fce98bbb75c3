"""How blows, falls and collapses are shown."""

import numpy as np
import pytest

from game.picking.policy import pick_thing
from game.render import ids
from game.sim.commands.kinds import Cast
from tests.scene.watching import Watcher, field
from tests.support.worlds import FRONTIER, do, ids_of, raid

TOUGH = "[rules.units.raider]\nhealth = 900\n"


def drawn_at(watcher, key):
    low, high = watcher.box(key)
    return (low + high)[::2] / 2


def collapsing(scene):
    return scene.effects[scene.effects["id"] & ~np.uint32(ids.NUMBER_MASK) == ids.BUILDING]


def duel(art, calm=False):
    session = field(units=[("guard", (10, 8)), ("raider", (12, 8))], more=TOUGH, night=True)
    watcher = Watcher(art, session, zoom=160)
    watcher.view.reduced_motion = watcher.view.builder.reduced_motion = calm
    watcher.until(lambda: (session.world.units["health"] < session.world.full_health()).all())
    list(watcher.ticks(1))
    return watcher, *ids_of(session.world, "guard"), *ids_of(session.world, "raider")


def test_two_who_fight_lunge_at_each_other_with_sparks_between_them_and_are_picked_where_drawn(frontier_art):
    watcher, guard, raider = duel(frontier_art)
    gaps, sparks = [], []
    for scene in watcher.ticks(2):
        left, right = drawn_at(watcher, guard)[0], drawn_at(watcher, raider)[0]
        gaps.append(right - left)
        sparks += [left < x < right for x in watcher.shapes(scene.effects, "burst")["origin"][:, 0]]
        frame = watcher.frame()
        for key in (guard, raider):
            pixels = np.argwhere(frame.ids == ids.UNIT + key)[:, ::-1]
            middle = frame.camera.project(tuple(np.mean(watcher.box(key), axis=0)))
            assert np.abs(pixels.mean(axis=0) - middle).max() < 20
            assert pick_thing(watcher.view.shown, tuple(pixels[0].tolist())).object == key
    assert min(gaps) > 0.25 and np.ptp(gaps) > 0.15 and sparks and all(sparks)


def test_with_reduced_motion_they_stand_their_ground_and_nothing_flashes(frontier_art):
    watcher, guard, _ = duel(frontier_art, calm=True)
    places = []
    for scene in watcher.ticks(2):
        places.append(drawn_at(watcher, guard))
        assert not len(watcher.shapes(scene.effects, "burst")) and not scene.objects["tint"].any()
    assert np.ptp(places, axis=0).max() < 0.02


@pytest.mark.parametrize("calm", [False, True])
def test_a_shock_wave_throws_the_living_out_and_back_and_the_dead_down(frontier_art, calm):
    session = field(units=[("hero", (6, 8)), ("brute", (11, 8)), ("runner", (10, 9))], night=True)
    watcher = Watcher(frontier_art, session)
    watcher.view.builder.reduced_motion = calm
    watcher.look()
    (brute,) = ids_of(session.world, "brute")
    do(session, Cast(session.world.leader_id(), (10, 8), 0))
    watcher.look()
    scene = watcher.look(0.15)
    assert len(watcher.shapes(scene.effects, "wave")) and bool(len(watcher.shapes(scene.effects, "chip"))) != calm
    assert (drawn_at(watcher, brute)[0] > 11.8) != calm
    body = watcher.models(watcher.look(0.5).effects, "runner")[0]
    assert drawn_at(watcher, brute) == pytest.approx((11.5, 8.5))
    assert body["axes"][1, 1] == pytest.approx(0, abs=1e-6) and (body["origin"][2] > 10) != calm
    assert not len(watcher.models(watcher.look(2).effects, "runner"))


def test_those_who_surround_the_hero_leave_him_in_sight(frontier_art):
    brutes = [("brute", tile) for tile in ((12, 8), (12, 10), (10, 10), (11, 11))]
    session = field(units=[("hero", (10, 8)), *brutes], more="[rules.units.hero]\nhealth = 9000\n", night=True)
    watcher = Watcher(frontier_art, session, zoom=120)
    hero = ids.UNIT + session.world.leader_id()
    alone = np.count_nonzero(watcher.frame().ids == hero)
    list(watcher.ticks(4))
    seen = [np.count_nonzero(watcher.frame().ids == hero) for _ in watcher.ticks(1.5)]
    assert session.world.leader()["health"] < 9000 and np.mean(seen) > 0.75 * alone


def test_a_blow_on_a_building_throws_chips_where_it_lands_and_nothing_covers_the_building(frontier_art):
    session = field(units=[("brute", (4, 7))], more=raid((6, 7), brute=1), night=True)
    watcher = Watcher(frontier_art, session, at=(3, 7))
    scene = watcher.until(lambda: session.world.damage)
    chips = watcher.shapes(scene.effects, "chip")["origin"][:, ::2]
    strikers = np.array([drawn_at(watcher, key) for key in ids_of(session.world, "brute")])
    assert len(chips) and np.linalg.norm(chips[:, None] - strikers, axis=2).min(axis=1).max() < 1
    assert not len(collapsing(scene))


def test_a_destroyed_building_sinks_in_dust_and_rubble(frontier_art):
    more = "[rules.buildings.farm]\nhealth = 1\n"
    session = field(
        [("farm", (9, 7))], more=more + "[[raids]]\nnight = 1\nfrom = [14, 8]\nunits = { runner = 1 }\n", night=True
    )
    watcher = Watcher(frontier_art, session)
    watcher.until(lambda: session.world.ruins)
    scenes = [watcher.look(0.3) for _ in range(3)]
    heights = [collapsing(scene)["origin"][0, 1] for scene in scenes]
    assert (np.diff(heights) < 0).all()
    assert all(len(watcher.shapes(scene.effects, shape)) for scene in scenes for shape in ("cloud", "chip"))
    assert not len(collapsing(watcher.look(1)))


def test_only_enemies_the_hero_and_the_selected_show_through_what_hides_them(frontier_art):
    kinds = ["hero", "guard", "archer", "villager", "raider"]
    session = field(units=[(kind, (8 + number, 8)) for number, kind in enumerate(kinds)])
    keys = {ids_of(session.world, kind)[0]: kind for kind in kinds}
    parts = Watcher(frontier_art, session).look(selected=ids_of(session.world, "archer")).objects
    showing = set((parts["id"] & ids.NUMBER_MASK)[parts["outline"] > 0].tolist())
    assert {keys[key] for key in showing} == {"hero", "archer", "raider"}


def test_every_enemy_has_a_colour_of_its_own_that_shows_by_night(frontier_art):
    means = []
    for kind in FRONTIER.unit_kinds:
        if kind.enemy:
            meshes = [part.mesh for part in frontier_art.figure(kind.look).model.parts]
            triangles = np.concatenate([mesh.triangles for mesh in meshes])
            areas = np.linalg.norm(np.cross(*(triangles[:, 1:] - triangles[:, :1]).swapaxes(0, 1)), axis=1)
            colours = np.concatenate([mesh.colours for mesh in meshes])[:, None] >> (16, 8, 0) & 255
            means.append(np.average(colours, axis=0, weights=areas))
    means = np.array(means)
    assert (means[:, :2].max(axis=1) > 120).all() and (np.ptp(means, axis=1) > 40).all()
    gaps = np.linalg.norm(means[:, None] - means, axis=2)[np.triu_indices(len(means), 1)]
    assert gaps.min() > 25

"""What buildings show of frontier's mechanics."""

from dataclasses import replace

import numpy as np
import pytest

from game.base.lines import Tone
from game.picking.policy import pick_place, pick_thing
from game.render import ids
from game.scene.preview import Preview
from game.sim.commands.kinds import Build, Demolish, EndDay, Move, Rebuild, Undo, Upgrade
from game.sim.entities import Building
from game.sim.systems.rents import rents
from game.sim.world import DAY
from tests.scene.watching import Watcher, field
from tests.support.worlds import FRONTIER, block, do, game, ids_of, meadow, raid

WALL = [("gate" if y == 8 else "wall", (10, y)) for y in range(16)]


def key_at(session, tile):
    return session.world.layout.building_at(tile).id


def test_a_house_rises_as_its_next_model_and_undo_takes_it_back(frontier_art):
    session = field([("house", (10, 8))])
    watcher = Watcher(frontier_art, session)
    before = watcher.frame().rgb().copy()
    watcher.view.builder.paused = True  # so that the smoke stays as it is
    do(session, Build("market", (11, 8)), Build("chapel", (8, 6)))
    grown = FRONTIER.buildings["house"].look_at_rent(rents(session.world.layout)[key_at(session, (10, 8))]).model
    assert grown != "house"
    assert watcher.models(watcher.look().objects, grown)["axes"][0, 1, 1] < 0.5
    standing = watcher.look(1).standing
    assert (len(watcher.models(standing, grown)), len(watcher.models(standing, "house"))) == (1, 0)
    do(session, Undo(), Undo())
    watcher.look()
    assert (watcher.frame().rgb() == before).all()


def test_a_ghost_is_the_home_that_it_would_become(frontier_art):
    watcher = Watcher(frontier_art, field([("market", (11, 8)), ("chapel", (8, 6))]))
    ghost = watcher.look(preview=Preview(ghosts=[([Building(0, FRONTIER.buildings["house"], (10, 8))], Tone.GOOD)]))
    do(watcher.session, Build("house", (10, 8)))
    watcher.look()
    standing = watcher.look(1).standing
    built = standing[standing["id"] == ids.BUILDING + key_at(watcher.session, (10, 8))]
    assert ghost.ghosts["mesh"].tolist() == built["mesh"].tolist() != list(frontier_art.figure("house").meshes)


def test_an_upgrade_swaps_the_model_stays_joined_to_the_wall_and_aims(frontier_art):
    session = field([("wall", (10, 7)), ("tower", (10, 8))], [("brute", (10, 15))])
    watcher = Watcher(frontier_art, session)
    wall = watcher.models(watcher.look().standing, "wall").tobytes()
    do(session, Upgrade((10, 8), "ballista"))
    watcher.look()
    scene = watcher.look(1)
    assert len(watcher.models(scene.standing, "ballista")) and not len(watcher.models(scene.standing, "tower"))
    assert watcher.models(scene.standing, "wall").tobytes() == wall
    (bow,) = watcher.limb(scene, key_at(session, (10, 8)), "ballista", "aim")
    assert bow["axes"][:, 0] == pytest.approx([0, 0, 1], abs=1e-6)


def test_a_towers_crew_is_seen_once_there_are_people_for_it(frontier_art):
    session = field([("tower", (10, 8))], stock={"wood": 100})
    watcher = Watcher(frontier_art, session)
    assert len(watcher.models(watcher.look().standing, "tower")) == 1
    session.world.lodgers += FRONTIER.buildings["tower"].crew
    assert len(watcher.models(watcher.look().standing, "tower")) == 2


def test_a_ruin_covers_its_footprint_is_picked_as_its_tiles_and_goes_when_rebuilt(frontier_art):
    session = field()
    watcher = Watcher(frontier_art, session)
    bare = watcher.frame().rgb().copy()
    session.world.ruins = (("barracks", 9, 7, 1),)
    frame = watcher.frame()
    rubble = {divmod(ids.split(key)[1], 24)[::-1] for key in np.unique(frame.ids) if ids.split(key)[0] == ids.SCENERY}
    assert rubble == set(block(9, 7, 2, 3)) and (frame.rgb() != bare).any()
    for tile in rubble:
        ((x, y),) = frame.camera.project_many(np.array([session.world.terrain.centre(tile)]))
        for method in (pick_place, pick_thing):
            hit = method(watcher.view.shown, (int(x), int(y)))
            assert (hit.tile, hit.object) == (tile, None)
    assert watcher.look().standing is watcher.look().standing
    do(session, Rebuild(None))
    assert not len(watcher.models(watcher.look().standing, "ruin"))


def test_doors_open_for_a_friend_and_shut_behind_him(frontier_art):
    session = field(WALL, [("guard", (6, 8))])
    watcher = Watcher(frontier_art, session)
    gate = key_at(session, (10, 8))
    (guard,) = ids_of(session.world, "guard")
    shut = watcher.limb(watcher.look(), gate, "gate", "door")
    do(session, Move((guard,), (15, 8)))
    openings = passing = 0
    for scene in watcher.ticks(6):
        doors = watcher.limb(scene, gate, "gate", "door")
        openings += watcher.view.builder.fittings.doors_opened
        if abs(watcher.place(guard)[0] - 10.5) < 0.25:
            passing += 1
            assert np.abs((doors["axes"][:, :, 0] * shut["axes"][:, :, 0]).sum(axis=1)).max() < 0.1
            low, high = watcher.box(guard)
            assert low[1] == 0 and high[1] < 0.75
    assert passing and openings == 1 and doors.tobytes() == shut.tobytes()


def test_doors_stay_shut_to_a_raider(frontier_art):
    session = field(WALL, more=raid((13, 8), raider=1), night=True)
    watcher = Watcher(frontier_art, session)
    gate = key_at(session, (10, 8))
    shut = watcher.limb(watcher.look(), gate, "gate", "door")["axes"]
    for scene in watcher.ticks(4):
        assert (watcher.limb(scene, gate, "gate", "door")["axes"] == shut).all()
    assert session.world.damage


def test_a_torched_house_burns_and_smokes_until_the_raiders_are_gone(frontier_art):
    session = field([("farm", (10, 9))], more=raid((16, 7), raider=1), night=True)
    watcher = Watcher(frontier_art, session)
    scene = watcher.until(lambda: len(session.world.arrows))
    assert len(watcher.models(scene.effects, "torch")) and not len(watcher.shapes(scene.effects, "flame"))
    scene = watcher.until(lambda: session.world.damage)
    flames = watcher.shapes(scene.effects, "flame")["origin"][:, ::2]
    assert len(flames) and (np.abs(flames - (11, 10)) < 1).all() and len(watcher.shapes(scene.effects, "cloud"))
    lit = redness(watcher, (12.4, 10))
    session.world.remove_units(session.world.units_that("enemy"))
    assert not len(watcher.shapes(watcher.look().effects, "flame")) and redness(watcher, (12.4, 10)) < lit - 15


def redness(watcher, place):
    frame = watcher.frame()
    x, y = frame.camera.project((place[0], 0, place[1]))
    return int(frame.rgb()[int(y), int(x), 0])


@pytest.mark.parametrize(("night", "calm"), [(False, False), (True, False), (True, True)])
def test_a_ruin_smoulders_by_night_without_redrawing_what_stands(frontier_art, night, calm):
    session = field(night=night)
    session.world.ruins = (("barracks", 9, 7, 1),)
    watcher = Watcher(frontier_art, session)
    watcher.view.builder.reduced_motion = calm
    first, second = watcher.look(0.2), watcher.look(0.2)
    for layer, shape in (("effects", "flame"), ("effects", "cloud"), ("marks", "halo")):
        before, after = (watcher.shapes(getattr(scene, layer), shape)["axes"] for scene in (first, second))
        assert bool(len(before)) == night and (before != after).any() == (night and not calm)
    assert second.stands_as(first)


def test_neighbouring_homes_differ_and_keep_their_form_when_rebuilt(frontier_art):
    session = field([("house", tile) for tile in block(7, 8, 6, 2)])
    watcher = Watcher(frontier_art, session)

    def street():
        watcher.look()
        homes = watcher.models(watcher.look(1).standing, "house")
        return homes["mesh"][np.lexsort(homes["origin"].T)].reshape(2, 6)

    before = street()
    assert np.diff(before, axis=0).all() and np.diff(before, axis=1).all() and len(np.unique(before)) >= 6
    do(session, Demolish(((9, 8),)), Build("house", (9, 8)))
    assert (street() == before).all()


def heights_seen(watcher, places):
    """Of what is drawn, from straight above."""
    watcher.view.controller.view = replace(watcher.view.view, pitch=85)
    frame = watcher.frame()
    x, y = frame.camera.project_many(np.insert(np.array(places, float), 1, 0.75, axis=1)).astype(int).T
    return frame.points()[y, x, 1]


def test_a_thick_wall_has_a_level_top_with_stakes_only_round_its_edge(frontier_art):
    tiles = block(9, 7, 3, 3)
    watcher = Watcher(frontier_art, field([("gate" if x == 10 else "wall", (x, y)) for x, y in tiles]))
    inside = [(x, y) for x in np.arange(9.55, 11.5, 0.1) for y in np.arange(7.55, 9.5, 0.1)]
    assert heights_seen(watcher, inside) == pytest.approx(0.75, abs=0.03)
    assert (heights_seen(watcher, [(9.17, 8.5), (11.83, 8.5)]) > 0.85).all()


def test_walls_that_touch_at_a_corner_are_linked(frontier_art):
    watcher = Watcher(frontier_art, field([("wall", (10, 8)), ("wall", (11, 9))]))
    assert heights_seen(watcher, [(11, 9), (9.95, 7.95)]) == pytest.approx([0.75, 0], abs=0.03)


@pytest.mark.parametrize("kind", ["house", "barracks", "tower"])
def test_damage_shows_more_at_each_stage_is_picked_as_its_building_and_goes_when_mended(frontier_art, kind):
    session = field([(kind, (10, 8))])
    watcher = Watcher(frontier_art, session, at=(10, 8))
    whole = watcher.frame().rgb().copy()
    key = key_at(session, (10, 8))
    counts = []
    for share in (0.2, 0.45, 0.7, 0.95):
        session.world.damage[key] = int(FRONTIER.buildings[kind].health * share)
        standing = watcher.look().standing
        counts.append([len(watcher.models(standing, f"damage_{name}")) for name in ("hole", "crack", "rubble")])
        assert watcher.look().standing is standing
    assert (np.diff(np.sum(counts, axis=1)) > 0).all() and counts[0][0] == 0 and min(counts[-1]) > 0
    holes = watcher.models(standing, "damage_hole")["origin"]
    ((x, y),) = watcher.frame().camera.project_many(holes[:1].astype(float))
    assert pick_thing(watcher.view.shown, (int(x), int(y))).object == key
    session.world.damage.clear()
    assert (watcher.frame().rgb() == whole).all()


@pytest.mark.parametrize("command", [Build("house", (10, 8)), EndDay()])
def test_what_falls_in_classic_leaves_rubble_until_it_is_built_over_or_the_next_dusk(art, command):
    raids = raid((12, 8), raider=1) + raid((23, 0), 2, raider=1)
    session = game(meadow(24, 16), None, [("keep", (0, 6)), *(("wall", (10, y)) for y in range(16))], more=raids)
    watcher = Watcher(art, session)
    do(session, Demolish(((10, 15),)), Build("wall", (10, 15)), EndDay())
    assert not len(watcher.models(watcher.look().standing, "ruin"))
    session.world.damage[key_at(session, (10, 8))] = session.world.rules.buildings["wall"].health - 1
    watcher.until(lambda: session.world.layout.building_at((10, 8)) is None)
    session.world.remove_units(session.world.units_that("enemy"))
    watcher.until(lambda: session.world.phase == DAY)
    rubble = watcher.models(watcher.look(5).standing, "ruin")
    assert set(rubble["id"].tolist()) == {ids.SCENERY + 8 * 24 + 10} and not session.world.ruins
    do(session, command)
    assert not len(watcher.models(watcher.look().standing, "ruin"))

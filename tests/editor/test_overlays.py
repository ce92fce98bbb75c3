from pathlib import Path

import numpy as np
import pytest

from game.content.opening import open_draft
from game.design import raid_ways
from game.editor.open_level import OpenLevel
from game.editor.overlays import land
from game.editor.overlays.catalogue import OVERLAYS
from game.editor.overlays.near import Near
from game.editor.overlays.part import Overlays
from game.record.opening import shipped_levels
from game.scene.preview import Preview
from game.sim.entities import Building
from game.sim.sight import building_sight, unit_sight
from game.sim.survey import sites_for
from game.sim.systems import burning
from tests.editor.steps import edit, example_pack, look_at
from tests.support.worlds import block, frontier, level_text, meadow, raid

MAP = np.s_[110:400, 240:660]
RIDGE = meadow(24, 16, rock=block(10, 6, 1, 5))
HOUSES = [("house", (8, 3)), ("house", (4, 14))]


def outpost(buildings=(), more=""):
    return 'pack = "frontier"\n' + level_text(RIDGE, None, [("keep", (1, 1)), *buildings], stock={}, more=more)


def switch(window, *names):
    for name in names if window.screen.state.docked == "overlays" else ("Overlays", *names):
        window.press_button(name)
    window.frames(3)
    return window


def drawn(window):
    preview = Preview()
    [part] = (part for part in window.screen._parts if isinstance(part, Overlays))
    part.add_to(preview, window.screen.viewport.pointer())
    return preview


def tiles_under(*marks):
    return {tuple(tile) for tile in np.concatenate(marks)["origin"][:, ::2].astype(int).tolist()}


def flames(window):
    return {(int(tag.point[0]), int(tag.point[2])): tag.line.text for tag in drawn(window).tags if tag.flame}


def changed_pixels(window, name, by=0):
    switch(window).hover((450, 260))
    before = window.picture()[MAP].astype(int)
    switch(window, name).hover((450, 260))
    return (abs(window.picture()[MAP] - before) > by).any(axis=2).sum()


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in OVERLAYS if name != "Burning"])
def test_each_overlay_shows(window, name):
    window.navigator.edit(OpenLevel.open(shipped_levels()["sandbox" if name == "Tower cover" else "1-first-steps"]))
    window.frames()
    assert changed_pixels(window, name) > 300


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in OVERLAYS if name not in ("Tower cover", "Burning")])
def test_each_overlay_shows_on_snow(window, name):
    look_at(edit(window, path=example_pack() / "one.toml"), (14, 14) if name == "Raid routes" else (9, 14))
    assert changed_pixels(window, name, 40) > 300


def test_tower_cover_is_what_the_tower_sees(window):
    layout = switch(edit(window, outpost([("tower", (8, 8))])), "Tower cover").world.layout
    covered = tiles_under(*drawn(window).marks)
    assert covered == {tile for tower in layout.armed for tile in building_sight(layout, tower).tiles}
    assert (4, 8) in covered and (12, 8) not in covered


def test_sight_follows_the_cursor_and_the_chosen_kind(window):
    world = switch(edit(window, outpost()), "Sight").world
    tower = building_sight(world.layout, Building(0, world.rules.buildings["tower"], (8, 8)))
    window.hover(window.pixel((8, 8)))
    assert tiles_under(*drawn(window).marks) == {*tower.tiles, *tower.hidden} and (12, 8) in tower.hidden
    switch(window, "Sight of", "Option: Archer").hover(window.pixel((7, 5)))
    archer = unit_sight(world.layout, world.rules.units["archer"], (7, 5))
    assert tiles_under(*drawn(window).marks) == {*archer.tiles, *archer.hidden}
    assert drawn(window).lines[0].text.startswith(f"Archer here: sees {len(archer.tiles)} tiles")


def test_burning_is_shown_for_a_night_for_triggers_or_for_all(window):
    ambush = '[[triggers]]\nwhen = { kind = "day", day = 2 }\n'
    ambush += 'do = { kind = "raid", from = [2, 15], units = { raider = 2 } }\n'
    edit(window, outpost(HOUSES, raid((23, 2), raider=3) + raid((23, 2), 2, brute=1) + ambush))
    assert changed_pixels(window, "Burning", 40) > 3000
    assert flames(window) == {(8, 3): "Will burn", (4, 14): "Will burn"}
    assert list(flames(switch(window, "Raids of", "Option: Night 1"))) == [(8, 3)]
    assert list(flames(switch(window, "Raids of", "Option: Triggers"))) == [(4, 14)]
    assert not flames(switch(window, "Raids of", "Option: Night 2"))


def test_a_house_burns_exactly_on_the_land_that_is_shown():
    walls = [("wall", tile) for tile in block(12, 0, 1, 16)]
    Path("a.toml").write_text(outpost(walls, raid((23, 2), raider=3)))
    shown = raid_ways.run_searches(open_draft(Path("a.toml")), 1, [raid_ways.what_burns])[raid_ways.what_burns].land
    fates = set()
    for x, y in [(x, y) for x in (6, 9, 14, 17, 21) for y in range(4, 12)]:
        layout = frontier(RIDGE, None, [("keep", (1, 1)), *walls, ("house", (x, y))], more=raid((23, 2), raider=3))
        danger = burning.danger(layout.world.layout, 1)
        fate = raid_ways.WILL_BURN if danger.exposed else raid_ways.MAY_BURN if danger.behind_walls else 0
        assert shown[y, x] == fate, (x, y)
        fates.add(fate)
    assert len(fates) == 3


def test_the_last_search_shows_until_the_next_is_in_and_edits_queue_no_more(window, monkeypatch):
    switch(edit(window, outpost(HOUSES, raid((23, 2), raider=3))), "Burning")
    searched = []
    with monkeypatch.context() as slow:
        slow.setattr(window.shell.background, "step", lambda: False)
        start = window.shell.background.start
        slow.setattr(window.shell.background, "start", lambda *call: searched.append(call[0]) or start(*call))
        for tile in ((8, 3), (1, 1)):
            window.click(window.pixel(tile, 0.3))
            window.key("delete")
        assert not window.world.layout.heart and (8, 3) in flames(window)
    window.frames(8)
    assert searched.count(raid_ways.run_searches) == 1 and (8, 3) not in flames(window)


def test_an_overlay_far_from_the_corner_is_the_whole_maps_cut_to_the_view(art):
    rocks = np.random.default_rng(0).integers(0, 160, (2000, 2)).tolist()
    world = frontier(meadow(160, 160, rock=rocks)).world
    sites = sites_for(world.terrain, world.rules.buildings["house"])
    shown = tiles_under(*land.buildable(Near(art, world, (100, 96)), None).marks)
    assert shown == {(x, y) for x, y in block(60, 56, 81, 81) if sites[y, x]}


def test_an_edit_keeps_the_triggers_outlines(window):
    trigger = '[[triggers]]\nwhen = { kind = "reach", at = [5, 9] }\ndo = { kind = "win" }\n'
    [outline] = drawn(edit(window, outpost(HOUSES, trigger))).marks
    window.click(window.pixel((8, 3), 0.3))
    window.key("delete")
    assert len(window.world.buildings) == 2 and drawn(window).marks[0] is outline


def test_the_panel_closes_and_its_overlays_stay(window):
    switch(edit(window, outpost()), "Grid")
    window.press_button("Close")
    assert not window.screen.state.docked and drawn(window).grid

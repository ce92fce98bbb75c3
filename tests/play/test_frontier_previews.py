"""What ghosts and panels promise, against what then happens."""

import numpy as np

from game.base.lines import Tone
from game.sim.commands.kinds import Build
from game.sim.sight import building_sight
from game.sim.systems import burning, economy
from tests.support.worlds import FRONTIER, block, do, frontier, meadow, raid, standing


def filled(window, tone):
    """The tiles that the last frame filled with that tone."""
    marks = np.concatenate(window.screen.preview.marks)
    fills = marks[(marks["mesh"] == window.shell.graphics.art.marks["tile"]) & (marks["tint"] == tone)]
    return set(map(tuple, fills["origin"][:, ::2].astype(int).tolist()))


def tags(window):
    return [tag.line.text for tag in window.screen.viewport.world_view.tags]


def point(window, tool, tile):
    window.press_button(tool)
    window.hover(window.pixel(tile))


def test_a_towers_ghost_shows_the_tiles_that_it_then_sees_and_the_route_among_them(window):
    land = meadow(24, 20, rock=block(13, 6, 1, 3))
    window.play(frontier(land, buildings=[("keep", (2, 9))], more=raid((23, 10), raider=3)), (11, 8), zoom=40)
    point(window, "Tower", (11, 8))
    seen, hidden, said = filled(window, Tone.GOOD), filled(window, Tone.SHADOW), window.said
    window.click(window.position)
    sight = building_sight(window.world.layout, window.world.layout.building_at((11, 8)))
    assert (seen, hidden) == (set(sight.tiles), set(sight.hidden))
    assert (15, 7) in hidden
    assert f"Covers {sum(y == 10 for _, y in seen)} tiles" in said
    point(window, "Chapel", (9, 8))
    promised = window.said
    window.click(window.position)
    now = building_sight(window.world.layout, window.world.layout.building_at((11, 8)))
    assert f"Hides {len(seen) - len(now.tiles)} tiles from 1 tower" in promised


def test_a_towers_ghost_warns_when_it_takes_workers_or_finds_no_crew(window):
    crew = FRONTIER.buildings["tower"].crew
    stock = {"wood": 200, "stone": 200, "people": crew}
    town = [("keep", (2, 9)), ("sawmill", (6, 4))]
    window.play(frontier(meadow(20, 20, forest=block(5, 1, 4, 2)), buildings=town, stock=stock), (10, 10), zoom=40)
    wood = economy.forecast(window.world).income["wood"]
    point(window, "Tower", (10, 10))
    said = window.said
    window.click(window.position)
    assert f"Takes workers: {economy.forecast(window.world).income['wood'] - wood} wood" in said
    window.hover(window.pixel((13, 9)))
    assert "No crew" in window.said
    assert "No crew" not in tags(window)
    window.click(window.position)
    assert "No crew" in tags(window)


def test_a_house_shows_its_pluses_and_minuses_and_a_market_the_houses_that_gain(window):
    rules = {rule.kind: rule for rule in FRONTIER.buildings["house"].rent.neighbours}
    town = [("keep", (1, 1)), ("well", (9, 10)), ("sawmill", (12, 7))]
    window.play(frontier(meadow(22, 22), buildings=town), (10, 10), zoom=40)
    point(window, "House", (10, 10))
    assert sorted(tags(window)) == [f"{rules[name].amount:+}" for name in ("well", "sawmill")]
    assert f"{rules['sawmill'].amount} sawmill" in window.said
    assert f"market within {rules['market'].reach}" in window.said
    window.click(window.position)
    gold = economy.forecast(window.world).income["gold"]
    point(window, "Market", (10, 13))
    promised, reach = tags(window), filled(window, Tone.GOOD)
    window.click(window.position)
    assert promised == [f"+{economy.forecast(window.world).income['gold'] - gold} gold"]
    assert (10, 10) in reach
    assert len(reach) == (2 + 2 * rules["market"].reach) ** 2


def test_what_will_burn_is_foretold_and_marked_and_a_wall_shows_what_it_saves(window):
    window.play(frontier(meadow(26, 7), buildings=[("keep", (1, 2))], more=raid((25, 3), raider=3)), (13, 3), zoom=36)
    point(window, "House", (9, 5))
    assert "At risk of burning tonight" in window.said
    window.click(window.position)
    window.press_button("Wall")
    assert "Will burn" in tags(window)
    window.down(window.pixel((16, 0)))
    window.hover(window.pixel((16, 6)))
    assert "Saves 1 house from torches, until they break through" in window.said
    window.up()
    assert not burning.danger(window.world.layout, 1).exposed
    assert [text for text in tags(window) if "burn" in text] == ["May burn"]


def test_pointing_at_an_upgrade_shows_the_sight_that_a_click_gives(window):
    session = frontier(meadow(24, 24), buildings=[("keep", (1, 1))])
    do(session, Build("tower", (12, 12)))
    window.play(session, (12, 12), zoom=40).click(window.pixel((12, 12), 0.5))
    before = filled(window, Tone.GOOD)
    window.hover(window.shell.gui.shown["Upgrade to ballista"].center)
    window.frames()
    promised = filled(window, Tone.GOOD)
    window.click(window.position)
    assert standing(window.world, "ballista") == [(12, 12)]
    assert (
        before < promised == set(building_sight(window.world.layout, window.world.layout.building_at((12, 12))).tiles)
    )
    assert "Upgrade to oil pot" not in window.shell.gui.shown


def test_a_wall_says_whether_raiders_will_be_held_up_or_come_another_way(window):
    land = meadow(24, 22, rock=block(12, 0, 1, 3) + block(12, 4, 1, 11) + block(12, 16, 1, 6))
    more = raid((23, 3), raider=3) + "[rules.buildings.wall]\nhealth = 5000\n"
    window.play(frontier(land, buildings=[("keep", (1, 2))], more=more), (12, 9), zoom=36)
    point(window, "Wall", (12, 3))
    assert "Raiders will turn aside and come another way" in window.said
    window.click(window.position)
    window.hover(window.pixel((12, 15)))
    assert "Raiders will be held up by the wall" in window.said


def test_the_workplace_that_runners_come_for_is_marked_and_is_struck_first(window):
    buildings = [("keep", (2, 9)), ("farm", (8, 2)), ("farm", (16, 14))]
    window.play(frontier(meadow(24, 20), buildings=buildings, more=raid((23, 10), runner=4)), (11, 8), zoom=40)
    (mark,) = (tag for tag in window.screen.viewport.world_view.tags if tag.line.text == "Target of 4 runners")
    marked = window.world.layout.building_at((int(mark.point[0]), int(mark.point[2])))
    window.key("n")
    for _ in range(40):
        if not window.world.damage:
            window.wait(0.5)
    assert set(window.world.damage) == {marked.id}

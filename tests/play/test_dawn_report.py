import pytest

from game.play.dawn_card import report_rows
from game.record import slots
from game.record.archive import read_archive, write_archive
from game.sim.commands.kinds import Build, Rebuild, Repair
from game.sim.systems import economy
from game.words.amounts import describe_goods
from tests.play.test_alerts import until
from tests.support.worlds import block, do, frontier, game, meadow, raid, standing

FRAIL = """
[rules.buildings.farm]
health = 1
[rules.units.guard]
health = 1
[rules.buildings.keep]
health = 9000
[rules.units.raider]
prefers = ["farm"]
"""


def hard_night(window, rules):
    more = raid((28, 5), raider=3) + raid((28, 5), 2, raider=1) + FRAIL
    town = [("keep", (2, 3)), ("farm", (14, 4)), ("house", (2, 12)), ("house", (4, 12))]
    units = [("guard", (24, 5)), ("guard", (21, 5)), ("hero", (6, 4))]
    return window.play(rules(meadow(30, 16), buildings=town, units=units, more=more), (8, 6))


def report(window):
    rules = window.world.rules
    return [row.in_words(rules).text for row in report_rows(window.screen.watch.reckoning, rules)]


def card(window):
    gui = window.shell.gui
    close = gui.shown.get("Close the report")
    return close and gui.covered[close.collidelist(gui.covered)]


def until_morning(window):
    window.press_button("4×")
    until(window, lambda: window.world.day == 2)
    window.frames()


@pytest.mark.long
@pytest.mark.parametrize("rules", [game, frontier])
def test_the_report_names_each_loss_at_the_price_that_mending_it_takes(window, rules):
    session = hard_night(window, rules).screen.session
    expected = economy.forecast(session.world).income["food"]
    window.key("n")
    until_morning(window)
    world = session.world
    said = report(window)
    rebuilding = session.plan(Rebuild() if world.ruins else Build("farm", (14, 4))).cost
    retraining = {name: 2 * amount for name, amount in world.rules.units["guard"].cost.items()}
    lost = expected - window.screen.watch.reckoning.report.gathered["food"]
    assert f"Farm: {describe_goods(rebuilding, world.rules)}" in said
    assert f"2 guards: {describe_goods(retraining, world.rules)}" in said
    assert lost > 0 and f"Income lost: -{lost} food" in said
    assert said[0].startswith("Earned: +")


def test_repairs_add_up_to_repair_all(window):
    session = frontier(meadow(30, 16), buildings=[("keep", (2, 3)), ("tower", (9, 9)), ("house", (2, 12))])
    do(session, Build("wall", (12, 2), (12, 6)))
    session.world.damage = dict.fromkeys(session.world.buildings, 20)
    window.play(session).key("n")
    until_morning(window)
    damaged = window.screen.watch.reckoning.damaged
    assert sorted((loss.kind.name, loss.count) for loss in damaged)[-1] == ("wall", 5)
    assert sum(loss.cost.get("wood", 0) for loss in damaged) == session.plan(Repair()).cost["wood"]


@pytest.mark.long
def test_the_report_keeps_to_the_side_lets_play_go_on_and_can_be_opened_again(window):
    hard_night(window, game).key("n")
    until_morning(window)
    assert card(window).right < window.size[0] // 4 and not window.messages
    window.key("1")
    window.click(window.pixel((9, 8)))
    assert (9, 8) in standing(window.world, "house") and card(window)
    window.press_button("Close the report")
    assert card(window) is None
    window.press_button("Dawn report")
    assert card(window)
    window.key("n")
    assert card(window) is None and "Dawn report" not in window.shell.gui.shown


def quick_saved_after_the_losses(window, rules):
    hard_night(window, rules).key("n")
    until(window, lambda: window.world.tally.get("buildings lost"))
    window.key("f5")
    until_morning(window)
    return report(window)


def rewrite_quick_save(change):
    path = slots.save_path(slots.QUICK)
    change(data := read_archive(path))
    write_archive(path, data)


@pytest.mark.long
@pytest.mark.parametrize("rules", [game, frontier])
def test_a_save_in_mid_night_changes_nothing_in_the_report(window, rules):
    unbroken = quick_saved_after_the_losses(window, rules)
    window.key("f9")
    until_morning(window)
    assert report(window) == unbroken and any(row.startswith("Income lost") for row in unbroken)


@pytest.mark.long
def test_after_a_save_without_its_losses_the_report_gives_only_what_the_world_shows(window):
    quick_saved_after_the_losses(window, frontier)
    rewrite_quick_save(lambda data: data.pop("losses"))
    window.key("f9")
    until_morning(window)
    said = report(window)
    price = describe_goods(window.screen.session.plan(Rebuild()).cost, window.world.rules)
    assert said[said.index("Still in ruins") + 1] == f"Farm: {price}"
    assert "3 lost before the save" in said and not any(row.startswith("Income lost") for row in said)


@pytest.mark.parametrize(
    "losses",
    [7, {"own": [[True, "guard", "", ""]]}, {"razed": [[True, "farm", "up", ""]]}, {"income_at_dusk": [["tin", 1]]}],
)
def test_a_save_with_impossible_losses_is_refused(window, losses):
    hard_night(window, game).key("f5")
    rewrite_quick_save(lambda data: data.update(losses=losses))
    window.key("f9")
    assert "damaged" in window.messages[-1]


@pytest.mark.long
def test_the_report_waits_for_the_boon_cards_and_its_button_puts_them_aside(window):
    session = hard_night(window, frontier).screen.session
    window.key("n")
    until_morning(window)
    session.world.offer = tuple(session.world.rules.boons)[:3]
    window.wait(45)
    assert "Look at the map" in window.shell.gui.shown and card(window) is None
    window.press_button("Look at the map")
    assert card(window)
    window.press_button("Choose a boon")
    window.press_button("Dawn report")
    assert card(window) and "Look at the map" not in window.shell.gui.shown


@pytest.mark.long
@pytest.mark.parametrize("scale", [100, 150])
def test_the_longest_report_shares_its_side_with_the_selection(window, scale):
    names = ("tower", "house", "well", "wall", "gate", "ballista", "oil_pot", "farm", "market", "chapel", "barracks")
    town = [("keep", (1, 1)), *zip(names, [(4 * x, 4 * y) for x, y in block(1, 1, 4, 3)], strict=False)]
    session = frontier(meadow(24, 20), buildings=town, units=[("hero", (10, 2))])
    session.world.damage = dict.fromkeys(session.world.buildings, 20)
    window.shell.settings.interface_scale = scale
    window.resize((1280, 720))
    window.play(session).click(window.pixel((10, 2), 0.3))
    window.key("n")
    until_morning(window)
    place = card(window)
    gui = window.shell.gui
    assert "Stop (G)" in gui.shown and all(place.contains(gui.covered[n]) for n in place.collidelistall(gui.covered))


def test_ruins_add_up_to_rebuild_all(window):
    session = frontier(meadow(30, 16), buildings=[("keep", (2, 3))])
    session.world.ruins = (("wall", 9, 9, 0), ("gate", 9, 10, 0), ("house", 12, 3, 0), ("tower", 14, 9, 0))
    window.play(session).key("n")
    until_morning(window)
    listed = window.screen.watch.reckoning.other_ruins
    assert sum(loss.cost.get("wood", 0) for loss in listed) == session.plan(Rebuild()).cost["wood"] == 10

import math

import pytest

from game.sim.commands.consequences import foresee
from game.sim.commands.kinds import Attack, Build, Cast, Demolish, EndDay, Move, Stop, Undo
from game.sim.entities import tile_of
from game.sim.events import EventType
from game.sim.systems import raids
from game.words.events import describe_event
from game.words.reasons import describe_reason
from tests.play.test_alerts import until
from tests.support.window import RIGHT
from tests.support.worlds import (
    block,
    do,
    game,
    goal,
    ids_of,
    meadow,
    raid,
    standing,
    tiles_of,
    units_of,
    until_dawn,
    wait,
)

KEEP = [("keep", (2, 6))]
RING = [("wall", tile) for tile in block(0, 4, 7, 7) if tile not in block(1, 5, 5, 5)]


def siege(buildings=(), units=(), more="", **attackers):
    return game(meadow(30, 15), buildings=KEEP + list(buildings), units=units, more=raid((28, 7), **attackers) + more)


def night(session, each_tick=None):
    do(session, EndDay())
    return until_dawn(session, each_tick)


def destroyed(session):
    return [event.building for event in session.take_events() if event.what is EventType.DESTROYED]


def test_an_undefended_keep_falls_even_when_sealed_in():
    session = siege(RING, raider=2)
    night(session)
    assert [building.kind.name for building in destroyed(session)] == ["wall", "keep"]
    assert (session.world.outcome, describe_reason(session.plan(EndDay()).refusal)) == ("lost", "The level is lost.")


@pytest.mark.parametrize(
    "defence",
    [
        {"buildings": [("tower", (7, 5)), ("tower", (7, 9))]},
        {"units": [("guard", (8, 6)), ("guard", (8, 8))]},
        {"units": [("hero", (8, 7))]},
    ],
)
def test_the_night_ends_when_the_last_raider_falls(defence):
    session = siege(**defence, raider=3)
    night(session)
    assert (session.world.day, session.world.phase, session.world.outcome, tiles_of(session.world, "raider")) == (
        2,
        "day",
        "playing",
        [],
    )
    assert "slain: 3" in next(
        describe_event(e, session.world.level)[1].text for e in session.take_events() if e.what is EventType.DAWN
    )


def test_nothing_is_built_or_demolished_at_night():
    session = siege([("house", (0, 0))], raider=1)
    do(session, EndDay())
    assert all(
        "dawn" in describe_reason(session.plan(command).refusal)
        for command in (Build("wall", (9, 9)), Demolish(((0, 0),)))
    )


@pytest.mark.parametrize(
    ("kind", "length", "breaks"),
    [("raider", 4, False), ("raider", 13, True), ("brute", 4, True), ("runner", 13, False)],
)
def test_raiders_weigh_going_round_against_breaking_through_as_the_ghost_foretold(kind, length, breaks):
    session, trodden = game(meadow(30, 29), buildings=[("keep", (2, 13))], more=raid((12, 14), **{kind: 1})), set()
    wall = Build("wall", (8, 14 - length), (8, 14 + length))
    (foretold,) = foresee(session.world, session.plan(wall)).approaches
    do(session, wall)
    night(session, lambda: trodden.update(tiles_of(session.world, kind)))
    assert destroyed(session) == list(foretold.breaks)
    assert len(foretold.breaks) == 1 + breaks
    assert all(min(math.dist(tile, step) for step in foretold.tiles) <= 3 for tile in trodden)
    assert all(min(math.dist(tile, step) for step in trodden) <= 3 for tile in foretold.tiles)


def test_runners_go_for_the_farms_first():
    session = siege([("farm", (14, 0))], runner=4)
    night(session)
    assert [building.kind.name for building in destroyed(session)] == ["farm", "keep"]


def test_brutes_shrug_off_towers_and_fall_to_guards():
    towers, guards = siege([("tower", (6, 4))], brute=2), siege(units=[("guard", (8, y)) for y in (6, 7, 8)], brute=2)
    night(towers), night(guards)
    assert (towers.world.outcome, guards.world.outcome) == ("lost", "playing")


def test_after_two_minutes_raiders_break_straight_through_a_maze():
    walls = [("wall", (x, y)) for x in range(7, 27, 2) for y in range(15) if y != (0 if x % 4 == 1 else 14)]
    session = siege(walls, more="[rules.night]\nbreach_percent = 1000\n", raider=3)
    do(session, EndDay())
    wait(session, 119)
    assert destroyed(session) == []
    until_dawn(session)
    assert (destroyed(session)[0].kind.name, session.world.outcome) == ("wall", "lost")


def test_running_in_circles_cant_stall_the_night():
    session = siege(units=[("hero", (20, 5))], more="[rules.units.hero]\nhealth = 99999\n", raider=3)
    laps = iter([(20, 10), (16, 10), (16, 5), (20, 5)] * 200)

    def run_on():
        if session.ticks % 20 == 0 and session.world.outcome == "playing" and ids_of(session.world, "hero"):
            do(session, Move(ids_of(session.world, "hero"), next(laps)))

    assert 120 < night(session, run_on) < 200
    assert session.world.outcome == "lost"


def test_the_raiders_only_bridge_cant_be_demolished_but_a_second_one_can():
    ground = meadow(30, 15, water=block(15, 0, 1, 15))
    session = game(ground, buildings=[*KEEP, ("bridge", (15, 7))], more=raid((28, 7), raider=1))
    assert "must stay open" in describe_reason(session.plan(Demolish(((15, 7),))).refusal)
    do(session, Build("bridge", (15, 2)), Demolish(((15, 7),)))
    assert (15, 2) in raids.approaches(session.world.layout, 1)[0].tiles


def test_a_raid_with_no_way_in_withdraws():
    session = game(meadow(30, 15, rock=block(15, 0, 1, 15)), buildings=KEEP, more=raid((28, 7), raider=1))
    assert night(session) == pytest.approx(120, abs=1)


def test_guards_return_to_their_posts_and_those_who_hold_never_leave():
    session, held = siege(units=[("guard", (12, 4)), ("hero", (12, 10))], raider=1), set()
    do(session, Stop(ids_of(session.world, "hero"), hold=True))
    night(session, lambda: held.update(tiles_of(session.world, "hero")))
    wait(session, 5)
    assert (session.world.day, tiles_of(session.world, "guard"), held) == (2, [(12, 4)], {(12, 10)})


def test_archers_shoot_over_a_wall_and_swords_dont_reach_through_it():
    session = game(
        meadow(9, 1), buildings=[("wall", (4, 0))], units=[("guard", (3, 0)), ("raider", (5, 0)), ("archer", (1, 0))]
    )
    wait(session, 12)
    assert (units_of(session.world, "guard")["health"].tolist(), tiles_of(session.world, "raider")) == ([80], [])


def test_a_fallen_hero_returns_at_dawn():
    session = siege(
        [("tower", (7, 6)), ("tower", (7, 8))], [("hero", (26, 7))], "[rules.units.hero]\nhealth = 1\n", raider=2
    )
    night(session)
    assert EventType.FELL in [
        event.what for event in session.take_events() if event.unit_kind is session.world.rules.units["hero"]
    ]
    assert math.dist(tiles_of(session.world, "hero")[0], (3, 7)) < 3


def test_the_ability_hurts_enemies_where_it_is_aimed_and_then_cools_down():
    units = [("hero", (0, 0)), ("runner", (5, 0)), ("runner", (6, 1)), ("runner", (9, 0)), ("villager", (5, 1))]
    session = game(meadow(12, 3), units=units)
    assert "too far" in describe_reason(session.plan(Cast(1, (9, 0))).refusal)
    do(session, Cast(1, (5, 0)))
    assert [tile_of(unit) for unit in session.world.units] == [(0, 0), (9, 0), (5, 1)]
    assert "ready in 15 s" in describe_reason(session.plan(Cast(1, (5, 0))).refusal)


def test_a_fight_ends_undo():
    session = game(meadow(20, 5), units=[("hero", (0, 0)), ("runner", (19, 4))])
    do(session, Build("house", (3, 3)), Attack((1,), 2))
    wait(session, 10)
    assert (tiles_of(session.world, "runner"), describe_reason(session.plan(Undo()).refusal)) == (
        [],
        "There is nothing to undo.",
    )


def test_goals_combine_and_stay_met():
    goals = goal("stock", wood=1000) + goal("build", building='"house"', count=2) + goal("population", people=6)
    goals += goal("reach", at=[9, 0]) + goal("destroy") + goal("survive", nights=1)
    session = game(
        meadow(30, 15), buildings=[*KEEP, ("camp", (20, 7))], units=[("hero", (8, 2)), ("raider", (19, 6))], more=goals
    )
    wait(session, 1)
    do(session, Build("house", (0, 0)), Build("house", (1, 0)), Move(ids_of(session.world, "hero"), (9, 0)))
    wait(session, 2)
    assert session.world.goals_met == (0, 1, 2, 3)
    assert "too close" in describe_reason(session.plan(Build("tower", (17, 7))).refusal)
    do(session, Attack(ids_of(session.world, "hero"), 2))
    wait(session, 40)
    assert (standing(session.world, "camp"), session.world.outcome) == ([], "playing")
    night(session)
    assert session.world.outcome == "won"


@pytest.mark.parametrize(("wood", "outcome"), [(12, "won"), (13, "lost")])
def test_a_last_day_includes_the_dawn_that_ends_it(wood, outcome):
    session = game(meadow(9, 9), buildings=KEEP, stock={}, more=goal("stock", wood=wood, last_day=2))
    night(session)
    assert session.world.outcome == "playing"
    night(session)
    assert session.world.outcome == outcome


@pytest.mark.long
def test_the_night_can_be_paused_and_hurried(window):
    window.play(siege(raider=1)).press_button("End the day")
    counts = []
    for button in ("Pause", "1×", "2×", "4×"):
        window.press_button(button)
        before = window.world.night_ticks
        window.wait(1)
        counts.append(window.world.night_ticks - before)
    assert counts == [0, 20, 40, 80]


def test_right_click_attacks_and_f_casts_at_the_cursor(window):
    window.play(game(meadow(30, 30), units=[("hero", (10, 15)), ("brute", (15, 15)), ("runner", (13, 7))])).key("space")
    window.hover(window.pixel((15, 15)))
    window.key("f")
    assert units_of(window.world, "brute")["health"].tolist() == [126]
    window.click(window.pixel((13, 7), 0.3), RIGHT)
    window.key("space")
    window.wait(6)
    assert tiles_of(window.world, "runner") == []


@pytest.mark.long
def test_retry_from_dawn_is_one_click(window):
    session = game(meadow(12, 9), buildings=[("keep", (2, 3))], more=raid((6, 4), night=2, brute=9))
    window.play(session).key("n")
    window.wait(0.5)
    window.key("n")
    window.key("t"), window.key("t")
    until(window, lambda: window.menu)
    assert (window.world.outcome, window.menu.title) == ("lost", "Defeat")
    window.press_button("Retry from dawn")
    assert (window.world.day, window.world.phase, standing(window.world, "keep")) == (2, "day", [(2, 3)])

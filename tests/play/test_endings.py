from pathlib import Path

import pytest

from game.shell.settings import load_settings
from game.sim.commands.kinds import Build, EndDay
from game.ui.badges import StarState
from tests.support.packs import write_pack
from tests.support.scenarios import a, scenario, scenario_text, trigger
from tests.support.worlds import do, frontier, game, goal, meadow, raid, standing, until_dawn

KEEP = ("keep", (8, 3))
NOTHING = {"wood": 0}
WEAK_TOWERS = "[rules.buildings.tower]\nweapon = { damage = 1 }\n"
SURVIVE = a("survive", nights=1)
STARRED = [SURVIVE, a("build", building="house", optional=True), a("stock", wood=9999, optional=True)]


def said(window):
    return [line.text for line in window.menu.lines if line.text]


def press(window, name):
    window.hover((1, 1))
    window.press_button(name)


def pass_night(window):
    window.key("n")
    window.wait(0.5)


def lose(window, session):
    """The fight is over before the window sees it."""
    while session.world.outcome == "playing":
        do(session, EndDay())
        until_dawn(session)
    window.shell.settings.reduced_motion = True
    window.play(session).frames()
    assert window.menu.title == "Defeat"
    return said(window)


def campaign(*levels, base="classic", rules=None):
    names = [f"{number}.toml" for number in range(len(levels))]
    manifest = f'name = "Tale"\nbase = "{base}"\nlevels = {names}\n'
    unused = dict.fromkeys(("palette.toml", "models/mine.toml", "one.toml", "two.toml"))
    folder = write_pack(
        "tale", unused | {"pack.toml": manifest, "rules.toml": rules, **dict(zip(names, levels, strict=True))}
    )
    return [folder / name for name in names]


@pytest.mark.long
def test_victory_shows_stars_earned_held_and_missing_and_leads_on(window):
    first, _ = campaign(scenario_text(goals=STARRED, ending="Peace."), scenario_text(name="Last", goals=[SURVIVE]))
    window.drop(first)
    window.key("1")
    window.click(window.pixel((6, 3)))
    for house in (StarState.EARNED, StarState.HELD):
        pass_night(window)
        assert [state for state, _ in window.menu.above[0].stars] == [StarState.EARNED, house, StarState.MISSING]
        assert said(window) == ["Peace."] and "Campaign map" in window.shell.gui.shown
        if house is StarState.EARNED:
            press(window, "Restart level")
    window.key("return")
    pass_night(window)
    assert "The campaign is won!" in said(window)[-1] and "Next level" not in window.shell.gui.shown
    assert load_settings().won == ["tale/0", "tale/1"]


@pytest.mark.long
def test_victory_names_what_its_stars_unlock_and_the_score(window):
    rules = "[score]\nnight = 1500\n[boons.masons]\nstars = 1\n[boons.deep_woods]\nstars = 2\n"
    window.drop(campaign(scenario_text(goals=STARRED), base="frontier", rules=rules)[0])
    pass_night(window)
    score, unlocked, coming = window.menu.below
    assert score.figures[0] == ("1,500", "score") and "1 more star unlocks Deep woods" in coming.line.text
    assert "Masons" in [entry.title for entry in unlocked.entries]


@pytest.mark.long
@pytest.mark.parametrize("reduced", [False, True])
def test_the_town_is_framed_beside_the_banner_and_play_goes_on_from_the_old_view(window, reduced):
    window.shell.settings.reduced_motion = reduced
    places = [(30, 30), (36, 28), (27, 36)]
    session = game(
        meadow(44, 44), None, list(zip(("keep", "house", "farm"), places, strict=True)), more=goal("survive", nights=1)
    )
    window.play(session, look_at=(3, 3))
    before = window.view
    pass_night(window)
    window.wait(2)
    for place in places:
        assert window.shell.gui.area.collidepoint(window.pixel(place))
        assert not window.shell.gui.covers(window.pixel(place)) and not window.menu.place.collidepoint(
            window.pixel(place)
        )
    assert (window.view.yaw == before.yaw) is reduced
    press(window, "Keep playing")
    assert (window.menu, window.view) == (None, before)
    pass_night(window)
    assert (window.menu, [dawn.world.day for dawn in session.history.dawns]) == (None, [1, 2, 3])


def test_a_result_that_was_closed_can_be_shown_again(window):
    pass_night(window.play(scenario(goals=[SURVIVE])))
    window.key("escape")
    window.key("escape")
    window.press_button("Show the result")
    assert window.menu.title == "Victory"


@pytest.mark.long
def test_defeat_names_who_did_it_from_where_and_their_answer(window):
    session = frontier(meadow(20, 9), None, [KEEP], stock=NOTHING, more=raid((19, 4), brute=3, runner=1))
    fall, damage, answer, lesson = lose(window, session)
    assert fall.startswith("The keep fell to 3 brutes and 1 runner") and fall.endswith("east side.")
    assert damage.startswith("Brutes from the east did 9")
    assert session.world.rules.units["brute"].answer in answer
    assert lesson == "The town had no towers that night."
    assert [series.values for series in window.menu.below[0].series[:5]] == [[4], [0], [0], [1], [0]]


@pytest.mark.long
@pytest.mark.parametrize(
    ("tower", "stock", "wounded", "lesson"),
    [
        ((13, 2), NOTHING, 0, "1 tower began the night with no crew, unable to shoot."),
        ((0, 0), {"people": 4}, 0, "No tower covered the route that was shown from the east."),
        ((13, 2), {"people": 4, "wood": 900, "stone": 900}, 0, "Left unspent at dusk: 900 wood, 900 stone, enough"),
        ((13, 2), {"people": 4, "wood": 60}, 0, "Left unspent at dusk: 60 wood, enough for 30 walls."),
        ((13, 2), {"people": 4}, 50, "The keep began the night unrepaired, at 50% of its health."),
        ((13, 2), {"people": 4}, 0, None),
    ],
)
def test_defeat_tells_only_the_faults_that_held(window, tower, stock, wounded, lesson):
    session = frontier(meadow(20, 9), None, [KEEP, ("tower", tower)], stock=stock, more=raid((19, 4), brute=6))
    if wounded:
        keep = session.world.layout.heart
        session.world.damage[keep.id] = keep.kind.health // 2
    told = lose(window, session)[3:]
    assert [text[: len(lesson or "")] for text in told] == ([lesson] if lesson else [])


def test_a_missed_goal_says_how_near_it_was_and_who_went_hungry(window):
    session = scenario(stock={"wood": 5, "people": 60}, goals=[a("stock", wood=500, last_day=2)])
    assert lose(window, session) == [
        "Time ran out: hold 500 wood by day 2.",
        f"You had reached {session.world.stock['wood']} of 500.",
        f"{session.world.hungry} people had no food at dawn, and couldn't work.",
    ]


def test_a_keep_that_a_trigger_floods_is_blamed_on_nobody(window):
    razing = trigger(a("night", night=1), a("ground", at=[0, 0], to=[2, 2], ground="water"))
    session = scenario(units=[a("brute", at=[3, 3])], triggers=[razing])
    assert lose(window, session)[0] == "The keep has fallen."


@pytest.mark.long
def test_an_endless_game_leads_with_its_score(window, monkeypatch):
    asked = []
    monkeypatch.setattr(type(window.navigator), "show_menu", lambda self, name: asked.append(name))
    more = raid((19, 4), 3, brute=6) + "[rules.score]\nnight = 700\n"
    lose(window, frontier(meadow(20, 9), None, [KEEP], more=more))
    assert window.menu.above[0].figures == [("1,400", "score"), ("2", "nights held"), ("1,400", "best score")]
    press(window, "Endless")
    assert asked == ["endless"]


@pytest.mark.long
def test_defeat_and_the_pause_menu_go_back_to_any_dawn(window):
    lose(window, game(meadow(20, 9), None, [KEEP], more=raid((19, 4), 4, brute=12)))
    press(window, "Earlier dawns")
    assert [choice.name for choice in window.menu.choices] == ["Day 4", "Day 3", "Day 2", "Day 1"]
    assert "1000 wood" in window.menu.choices[-1].note and "people" in window.menu.choices[-1].note
    press(window, "Day 3")
    assert (window.world.day, window.world.outcome) == (3, "playing")
    for key in ("f5", "f9", "escape"):
        window.key(key)
    press(window, "Earlier dawns")
    assert len(window.menu.choices) == 3
    press(window, "Day 1")
    assert (window.world.day, window.screen.session.history.nights) == (1, ())


@pytest.mark.long
def test_restarting_asks_only_when_there_is_something_to_lose(window):
    window.play(scenario()).key("escape")
    press(window, "Restart level")
    assert window.menu is None
    window.key("1")
    window.click(window.pixel((6, 3)))
    for answer, left in (("Back", [(6, 3)]), ("Restart", [])):
        while window.menu is None:
            window.key("escape")
        press(window, "Restart level")
        press(window, answer)
        assert standing(window.world, "house") == left


@pytest.mark.parametrize("size", [(1280, 720), (640, 400)])
def test_the_fullest_pause_menu_fits_and_opens_the_bestiary(window, size):
    window.play(scenario(briefing="Hold.", raids=[{"night": 5, "from": [19, 3], "units": {"raider": 1}}])).resize(size)
    pass_night(window)
    window.key("escape")
    gui = window.shell.gui
    assert "Next" not in gui.shown and gui.area.contains(window.menu.place)
    assert {"Briefing", "Earlier dawns", "Campaign map", "Quit"} <= gui.shown.keys()
    window.press_button("Bestiary")
    assert window.menu.title == "Bestiary"


def briefed(window, **keys):
    Path("a.toml").write_text(scenario_text(briefing="Hold the hill. " * 8, goals=STARRED, **keys))
    window.resize((1280, 720))
    window.drop("a.toml")
    assert "Begin" in window.shell.gui.shown
    return window


@pytest.mark.long
def test_the_briefing_costs_no_click(window):
    gui = briefed(window).shell.gui
    assert [entry.star is not None for entry in window.menu.below[0].entries] == [False, True, True]
    assert window.menu.place.bottom < gui.shown["House"].top and not window.menu.place.collidepoint(
        window.pixel((1, 1))
    )
    window.press_button("House")
    window.click(window.pixel((6, 3)))
    assert (window.menu, standing(window.world, "house")) == (None, [(6, 3)])
    briefed(window).click(window.pixel((4, 1), 0.4))
    assert (window.menu, window.screen.player.selection.ids) == (None, [window.world.leader_id()])


@pytest.mark.parametrize("key", ["return", "escape"])
def test_keys_close_the_briefing_and_a_click_on_it_reaches_nothing_under_it(window, key):
    briefed(window)
    for place in list(window.shell.gui.shown.values()):
        if window.menu.place.contains(place) and place != window.shell.gui.shown["Begin"]:
            window.click(place.center)
    assert (window.menu.title, window.screen.pace.speed, window.screen.player.selection.ids) == ("a", 1, [])
    window.key(key)
    assert window.menu is None


def chapter(without, **units):
    raids = [{"night": 1, "from": [19, 3], "units": units}]
    return scenario_text(briefing="Hold.", raids=raids, rules={"town": {"without": without}})


def new_in(window, path):
    window.drop(path)
    return [entry.title for part in window.menu.below[:-1] if part.heading == "New here" for entry in part.entries]


@pytest.mark.long
def test_the_briefing_shows_what_no_earlier_level_had(window):
    levels = campaign(
        chapter(["barracks", "ballista", "well"], raider=1),
        "not a level [",
        chapter([], catapult=1) + "#" * 200_000,
        chapter(["barracks", "well"], raider=1, brute=1),
        chapter(["armoury", "bowyer", "ballista"], brute=1, harpy=1),
        base="frontier",
    )
    assert new_in(window, levels[0]) == []
    assert new_in(window, levels[3]) == ["Ballista", "Brute"]
    assert window.world.rules.units["brute"].answer in window.menu.below[0].entries[1].text
    assert new_in(window, levels[4]) == ["Barracks", "Well", "Guard", "Harpy"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("end", "lesson"),
    [(8, "The town lost 1 wall, on its east side."), (2, "No wall closed the route that was shown from the east.")],
)
def test_defeat_tells_where_the_wall_broke_or_that_it_was_open(window, end, lesson):
    session = frontier(meadow(20, 9), None, [KEEP, ("tower", (11, 0))], more=raid((19, 4), brute=1) + WEAK_TOWERS)
    do(session, Build("wall", (14, 0), (14, end)))
    assert lesson in lose(window, session)


def test_a_campaign_briefing_names_the_difficulty(window):
    (level,) = campaign(scenario_text(briefing="Hold.", raids=[{"night": 1, "from": [19, 3], "units": {"raider": 1}}]))
    window.shell.settings.difficulty = "hard"
    window.drop(level)
    assert window.menu.below[-1].line.text.startswith("Hard.")


@pytest.mark.long
def test_a_lost_campaign_level_can_be_retried_with_smaller_raids(window):
    (level,) = campaign(scenario_text(goals=[SURVIVE], raids=[{"night": 1, "from": [19, 3], "units": {"brute": 10}}]))
    window.drop(level)
    lose(window, window.screen.session)
    press(window, "Retry on Easy")
    assert (window.world.day, window.world.outcome, window.world.setting.raids[0].units) == (1, "playing", {"brute": 7})
    lose(window, window.screen.session)
    assert not any(name.startswith("Retry on") for name in window.shell.gui.shown)


@pytest.mark.long
def test_defeat_tells_of_a_town_that_stopped_growing(window):
    raids = "".join(raid((19, 4), night, runner=night) for night in range(1, 5)) + raid((19, 4), 5, brute=20)
    town = [KEEP, ("tower", (13, 2)), ("tower", (13, 6))]
    session = frontier(meadow(20, 9), None, town, stock={"people": 4}, more=raids)
    assert any(text.startswith("In three days raids grew from 1 to 4, but income") for text in lose(window, session))

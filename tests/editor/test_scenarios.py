"""Editing a level that has names, sides, conditions and triggers."""

import copy
import tomllib
from pathlib import Path

import pytest

from game.content.toml.writing import written
from game.editor.overlays.catalogue import OVERLAYS
from game.editor.trigger_places import trigger_places
from tests.editor.steps import edit, example_pack, look_at, text_of
from tests.support.levels import DELL, DELL_PATH
from tests.support.worlds import raid

TRIGGER = """
# The story
[[triggers]]
name = "wake"
when = { kind = "enter", at = [8, 1], to = [9, 2] }  # the glade
do = [
  { kind = "goal", goal = { kind = "reach", at = [8, 8] } },
  { kind = "spawn", unit = "raider", at = [9, 11], count = 2 },
]

[[hints]]
text = "Go."
"""
AREA = '\n[[goals]]\nkind = "enter"\nat = [7, 7]  # south\nto = [5, 5]\n'
NESTED = '\n[[goals]]\nkind = "any"\nof = [{ kind = "reach", at = [5, 4] }, { kind = "reach", at = [8, 6] }]\n'
FLAG = 1.1  # the height of its cloth


def press(window, *buttons):
    for button in buttons:
        window.press_button(button)


def test_what_stands_in_an_area_is_placed_and_erased_without_it(window):
    press(edit(window, DELL + AREA), "Buildings", "Wall")
    window.click(window.pixel((7, 7)))
    assert len(window.world.level.buildings) == 3
    window.key("x")
    window.drag(window.pixel((7, 7)), window.pixel((7, 5)))
    assert (len(window.world.level.buildings), len(window.world.level.goals)) == (2, 1)


def test_a_part_of_a_goal_is_moved_and_deleted_by_itself(window):
    edit(window, DELL + NESTED).drag(window.pixel((8, 6)), window.pixel((8, 7)))
    assert text_of(window) == DELL + NESTED.replace("[8, 6]", "[8, 7]")
    window.key("delete")
    assert [part.at for part in window.world.level.goals[0].parts] == [(5, 4)]
    window.click(window.pixel((5, 4), FLAG))
    window.key("delete")
    assert "goals" not in text_of(window)


def test_a_goal_that_a_trigger_adds_is_never_touched(window):
    text = DELL + '[[goals]]\nkind = "reach"\nat = [8, 4]\n' + TRIGGER
    edit(window, text).drag(window.pixel((8, 8), FLAG), window.pixel((9, 8), FLAG))
    window.key("delete")
    window.key("x")
    window.click(window.pixel((8, 8)))
    assert text_of(window) == text


@pytest.mark.parametrize(("side", "welcome"), [("town", "guard"), ("enemy", "raider")])
def test_a_gate_takes_only_units_of_its_side(window, side, welcome):
    press(edit(window, DELL + f'[[buildings]]\nkind = "gate"\nat = [8, 4]\nside = "{side}"\n'), "Units")
    for kind in ("Guard", "Raider"):
        window.press_button(kind)
        window.click(window.pixel((8, 4)))
    assert [unit.kind for unit in window.world.level.units[1:]] == [welcome]
    assert not window.navigator.open_level.draft.document.problems


@pytest.mark.long
def test_triggers_are_shown_on_the_map(window):
    example_pack()
    edit(window, path=Path("frost/two.toml"))
    assert [(place.area, place.text) for place in trigger_places(window.world.level)] == [
        ((18, 5, 20, 7), "Trigger 1: becomes ice"),
        ((13, 2, 13, 2), "King: spawns Pale King"),
        ((9, 0, 9, 0), "Trigger 3: raid of 8 ice wights"),
    ]
    pictures = [edit(window, DELL + more).picture()[70:440, 230:760] for more in ("", TRIGGER)]
    assert (pictures[0] != pictures[1]).any(axis=2).sum() > 3000


def click_finding(window, words):
    [number] = (n for n, finding in enumerate(window.screen.findings, 1) if words in finding.message)
    window.press_button(f"Finding {number}")


def test_a_finding_about_a_trigger_goes_to_its_area_and_selects_nothing(window):
    text = DELL + raid((8, 1), raider=1) + TRIGGER.replace('"raider"', '"raidr"')
    click_finding(edit(window, text), "raidr")
    window.key("delete")
    assert (window.view.target, text_of(window)) == ((8.5, 0, 1.5), text)
    assert "Action 2: unit" in window.shell.gui.shown


def with_each_value_wrong(data):
    """Copies, with one value of each entry after another replaced."""

    def paths(value, path):
        yield path
        if isinstance(value, dict | list) and not (isinstance(value, list) and isinstance(value[0], int)):
            for step in value if isinstance(value, dict) else range(len(value)):
                yield from paths(value[step], (*path, step))

    wrong = ["?", [999_999, -5], {}, [], 0]
    for number, path in enumerate(path for key in data for path in paths(data[key], (key,))):
        changed = holder = copy.deepcopy(data)
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = wrong[1 if path[-1] in ("at", "to", "from") else number % len(wrong)]
        yield changed


@pytest.mark.long
def test_a_level_with_any_one_mistake_can_be_edited(window):
    data = tomllib.loads(DELL + raid((9, 4), raider=2) + AREA + NESTED + TRIGGER)
    land = {"map": data.pop("map")}
    press(edit(window, DELL), "Overlays", *OVERLAYS, "Overlays")
    look_at(window, (6, 6))
    for changed in with_each_value_wrong(data):
        text = "".join(f"{key} = {written(value)}\n" for key, value in (changed | land).items())
        DELL_PATH.write_text(text)
        window.wait(0.5)
        for button in ("Finding 1", "Goals") if window.screen.findings else ():
            window.press_button(button)
            window.key("return")
            window.shell.screens.close_menus()
            window.frames()
        assert text_of(window) == text

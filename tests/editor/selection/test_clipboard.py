import json
import zlib
from base64 import b64encode
from pathlib import Path

import pygame
import pytest

from game.content.level_file import MAX_GOALS
from game.editor.selection import clipboard
from game.terrain import Ground
from tests.editor.selection.steps import click, entries, field, paste, places, select_region, selected
from tests.editor.selection.test_things import CAPTIVE, WALLS
from tests.editor.steps import edit, example_pack, text_of
from tests.support.worlds import block, goal, level_text, meadow, raid


@pytest.fixture(autouse=True)
def nothing_copied(window, monkeypatch):
    pygame.scrap.put_text("")
    monkeypatch.setattr(clipboard, "_own_copy", "")


def copy_all(window):
    window.key("ctrl+a")
    window.key("ctrl+c")


def test_a_copy_is_turned_in_hand_keeps_name_health_and_side_and_is_one_undo(window):
    before = text_of(field(window, WALLS, more=CAPTIVE))
    copy_all(window)
    window.press_button("Paste selection")
    window.hover(window.pixel((9, 9)))
    window.key("r")
    assert [b.at for b in window.preview.ghosts[0][0]] == block(11, 8, 1, 3) and text_of(window) == before
    click(window, (9, 9))
    assert selected(window) == [(8, 9), *block(11, 8, 1, 3)]
    assert entries(window, "units")[1] == {"kind": "guard", "at": [8, 9], "name": "Ada", "health": 5, "side": "neutral"}
    window.key("ctrl+z")
    assert text_of(window) == before


def test_a_paste_that_is_refused_stays_in_hand_until_escape(window):
    copy_all(field(window, [("house", (4, 4))], water=[(8, 8)]))
    paste(window, (8, 8))
    assert "Water is in the way." in window.messages and window.screen.tool.carried
    window.key("escape")
    click(window, (6, 6))
    assert places(window) == [(4, 4)]


def test_walls_pasted_over_walls_are_not_doubled(window):
    copy_all(field(window, WALLS))
    paste(window, (6, 4))
    assert places(window) == block(4, 4, 4, 1)


def test_a_keep_is_cut_and_pasted_but_never_doubled(window):
    field(window, [("keep", (3, 3))], [("guard", (6, 4))]).key("ctrl+a")
    window.key("ctrl+x")
    assert places(window) == []
    paste(window, (8, 9))
    paste(window, (3, 3))
    assert (places(window), places(window, "units")) == ([(7, 8)], [(3, 3), (10, 9)])
    assert "Left out the keep. There is already a keep, at 7,8." in window.said


def test_a_paste_past_a_limit_is_refused_whole(window):
    before = text_of(field(window, WALLS, more=goal("reach", at=[5, 6]) * MAX_GOALS))
    copy_all(window)
    paste(window, (9, 9))
    assert text_of(window) == before and f"{MAX_GOALS}" in window.messages[-1] and "goals" in window.messages[-1]


@pytest.mark.long
def test_in_another_pack_grounds_go_by_name_and_what_is_lacking_is_told(window):
    ground = meadow(14, 14, sand=[(4, 3)]).replace(".:..", "*:=Y")
    more = raid((7, 6), raider=2, ice_wight=1) + '[[decorations]]\nmodel = "snowy_pine"\nat = [3, 6]\n'
    edit(
        window, level_text(ground, None, [("mine", (3, 4)), ("house", (6, 5))], more=more), example_pack() / "one.toml"
    )
    select_region(window, (3, 3), (7, 6))
    window.key("ctrl+c")
    field(window, water=block(0, 0, 14, 14))
    paste(window, (5, 4))
    assert window.world.terrain.ground[3, 3:7].tolist() == [Ground.GRASS, Ground.SAND, Ground.GRASS, Ground.FOREST]
    assert (places(window), places(window, "decorations")) == ([(6, 5)], [])
    assert entries(window, "raids") == [{"night": 1, "from": [7, 6], "units": {"raider": 2}}]
    assert "lacks: mine, snowy_pine, ice_wight." in window.said and "Snow becomes grass" in window.said


def test_what_is_larger_than_the_map_is_cut_off_at_its_edge(window):
    field(window, [("house", (0, 0)), ("house", (6, 6))], sand=block(0, 0, 14, 14)).press_button("Select region")
    copy_all(window)
    edit(window, level_text(meadow(8, 8)), Path("small.toml"))
    paste(window, (4, 4))
    assert (window.world.terrain.ground == Ground.SAND).all() and places(window) == [(4, 4)]
    assert "Left out 1 thing beyond the edge of the map." in window.messages


def test_it_travels_as_text_and_outlasts_words_that_are_copied(window):
    copy_all(field(window, WALLS))
    from_another_editor = pygame.scrap.get_text()
    copy_all(field(window, [("house", (4, 4))]))
    pygame.scrap.put_text("Ada")
    paste(window, (8, 4))
    pygame.scrap.put_text(from_another_editor)
    paste(window, (8, 8))
    assert places(window) == [(4, 4), (7, 8), (8, 4), (8, 8), (9, 8)]


def packed(data):
    return "Tilehold selection 1:" + b64encode(zlib.compress(json.dumps(data).encode())).decode()


def test_nothing_or_damaged_text_is_not_pasted(window):
    before = text_of(field(window, WALLS))
    window.key("ctrl+v")
    assert window.messages == ["There is nothing to paste. Copy something first."]
    copy_all(window)
    house = ["buildings", "house", [0, 0], None, 0, "", {"kind": "house"}]
    for text in (
        pygame.scrap.get_text()[:-30],
        packed([]),
        packed({"things": []}),
        packed({"things": [["hints", *house[1:]]]}),
        packed({"things": [[*house[:-1], {"name": "\ud800"}]]}),
        packed({"things": [], "land": {"size": [2, 2], "grounds": [], "ground": "", "heights": "", "colours": ""}}),
    ):
        window.shell.notices.messages.update(60)
        pygame.scrap.put_text(text)
        paste(window, (9, 9))
        assert "damaged" in window.messages[-1] and text_of(window) == before

"""Decorations, from a level's file to the screen."""

import numpy as np
import pytest

from game.api import Game
from game.base.problems import InputError
from game.content import load_level
from game.geometry.view import View
from game.picking.backends import buffer
from game.record.opening import open_game
from game.render import ids
from game.scene.pack_art import art_for
from game.sim.commands.kinds import Build, Undo
from game.view.world_view import Graphics, WorldView
from tests.support.levels import DELL, DELL_PATH
from tests.support.worlds import do, game, meadow

PINE = '\n[[decorations]]\nmodel = "pine"\nat = [8, 3]\nscale = 1.5\nturn = 30\noffset = [0.2, 0]\ntint = "#ff0000"\n'


def test_they_change_no_hash_and_are_kept_in_a_save():
    DELL_PATH.write_text(DELL)
    plain = Game.open(DELL_PATH).state()["hash"]
    DELL_PATH.write_text(DELL + PINE)
    Game.open(DELL_PATH).save("a.save")
    assert Game.open("a.save").state()["hash"] == plain
    assert open_game(DELL_PATH.with_name("a.save")).world.level.decorations == load_level(DELL_PATH).decorations != ()


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("[8, 3]", "[80, 3]", "off the map"),
        ("1.5", "0", "scale must be"),
        ("[0.2, 0]", "[3, 0]", "fractions of a tile"),
        ('"pine"', '""', "must name a model"),
        ("turn", "trun", 'Did you mean "turn"'),
    ],
)
def test_a_mistake_has_its_place(right, wrong, said):
    DELL_PATH.write_text(DELL + PINE.replace(right, wrong))
    with pytest.raises(InputError, match=rf"dell\.toml:\d+:\d+: .*{said}"):
        load_level(DELL_PATH)


def test_an_unknown_model_is_a_warning_and_a_stand_in(cli):
    DELL_PATH.write_text(DELL + PINE.replace("pine", "pinne") * 2)
    status, out, err = cli("check", DELL_PATH)
    assert status == 0 and (out + err).count('there is no model "pinne"') == 1
    assert "pinne" in art_for(load_level(DELL_PATH).rules).notice


def test_one_is_drawn_picked_and_kept_on_the_canvas_until_a_building_takes_its_tile():
    session = game(meadow(12, 12), buildings=[("keep", (0, 0))], stock={"wood": 50}, more=PINE)
    graphics = Graphics(art_for(session.world.rules).art)
    view = WorldView(graphics, session.world, View((8.5, 0, 3.5), (320, 240), zoom=64))

    def its_pixels():
        view.prepare(session.world)
        return np.argwhere(view.render().ids == ids.SCENERY + 3 * 12 + 8)

    y, x = its_pixels()[0]
    assert buffer(view.shown, (int(x), int(y)))[0].tile == (8, 3)
    red, green, _ = view.render().rgb()[tuple(its_pixels().T)].mean(axis=0)
    assert red > green and graphics.renderer.redrawn == 0
    do(session, Build("house", (8, 3)))
    assert not len(its_pixels())
    do(session, Undo())
    assert len(its_pixels())

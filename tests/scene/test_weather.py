from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from game.content import load_level
from game.content.landscapes import WEATHER_KINDS, Weather
from game.geometry.view import View
from game.record.opening import open_game
from game.scene.weather import weather_parts
from game.view.world_view import Graphics, WorldView
from tests.support.levels import DELL, DELL_PATH

VIEW = View((6.5, 0, 6.5), (640, 360))


@pytest.fixture
def specks(art):
    DELL_PATH.write_text(DELL)
    terrain = load_level(DELL_PATH).terrain

    def made(kind="snow", view=VIEW, clock=3.0, darkness=0.0, **keys):
        landscape = replace(art.landscape("meadow"), weather=(Weather(kind, (0xFFFFFF,), **keys),))
        return weather_parts(art, landscape, terrain, view.camera, clock, darkness)

    return made


@pytest.mark.parametrize("kind", WEATHER_KINDS)
@pytest.mark.parametrize("perspective", [False, True])
def test_small_specks_fill_every_quarter_of_the_view_at_every_zoom(specks, kind, perspective):
    for zoom in (8, 20, 64, 256):
        view = replace(VIEW, zoom=zoom, yaw=zoom, perspective=perspective)
        made = specks(kind, view)
        places = view.camera.project_many(made["origin"])
        seen = ((places >= 0) & (places < view.viewport)).all(axis=1) & (made["opacity"] > 0)
        assert len(np.unique(places[seen] // (320, 180), axis=0)) == 4
        widths = np.linalg.norm(made["axes"][seen, :, 2], axis=1) * view.camera.pixels_per_unit(made["origin"][seen])
        assert widths.max() < 16 and not made["id"].any()


def test_specks_stay_where_they_are_in_the_world_as_the_view_moves(specks):
    before = specks()
    for view in (VIEW.panned(30, 10), replace(VIEW, yaw=70), replace(VIEW, zoom=66)):
        after = specks(view=view)
        stayed = np.isclose(before["origin"], after["origin"], atol=1e-4).all(axis=1)
        assert stayed.mean() > 0.85


def test_it_follows_from_the_clock_and_snow_falls(specks):
    first, later, again = (specks(clock=clock) for clock in (3.0, 3.05, 3.0))
    assert first.tobytes() == again.tobytes()
    assert (later["origin"][:, 1] < first["origin"][:, 1]).mean() > 0.95


def test_its_amount_and_its_hours(specks):
    assert [len(specks(percent=percent)) for percent in (0, 50)] == [0, len(specks()) // 2]
    assert [len(specks(when="night")), len(specks(when="day", darkness=1.0))] == [0, 0]
    assert specks(when="night", darkness=0.5)["opacity"].max() < specks(when="night", darkness=1.0)["opacity"].max()


def test_it_stops_in_a_pause_goes_with_reduced_motion_and_changes_no_pick(art):
    Path("a.toml").write_text('landscape = "mountain"\n' + DELL)
    world = open_game(Path("a.toml")).world
    shown = WorldView(Graphics(art), world, VIEW)

    def frame(**keys):
        shown.prepare(world, **keys)
        made = shown.render()
        return made.rgb().copy(), [made.at(i, j) for i in range(0, 640, 16) for j in range(0, 360, 16)]

    snowing, picks = frame()
    assert (frame(seconds=1, paused=True)[0] == snowing).all() and shown.still
    shown.reduced_motion = True
    clear, clear_picks = frame()
    assert (clear != snowing).any() and clear_picks == picks

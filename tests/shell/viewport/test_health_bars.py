import numpy as np
import pytest

from game.base.lines import Tone
from game.sim.commands.kinds import EndDay
from game.ui import theme
from tests.support.worlds import do, game, ids_of, meadow, raid


def shows_over(window, key, tone):
    """Whether a run of that colour lies just over its head."""
    bodies = window.screen.viewport.world_view.shown.bodies
    (row,) = np.flatnonzero(bodies.ids == key)
    x, _, y = (bodies.low[row] + bodies.high[row]) / 2
    i, j = map(int, window.view.camera.project((x, bodies.high[row, 1], y)))
    return (window.picture()[j - 30 : j, i - 30 : i + 30] == theme.colour(tone)[:3]).all(axis=2).sum() > 8


@pytest.mark.parametrize(
    ("kind", "share", "tone", "shown"),
    [
        ("raider", 0.4, Tone.BAD, False),
        ("brute", 0.9, Tone.BAD, True),
        ("brute", 1, Tone.BAD, False),
        ("guard", 0.9, Tone.GOOD, False),
        ("guard", 0.4, Tone.WARNING, True),
        ("hero", 1, Tone.GOLD, True),
    ],
)
def test_a_bar_shows_only_where_it_tells_something(window, kind, share, tone, shown):
    session = game(meadow(30, 30), units=[(kind, (15, 15))])
    session.world.units["health"] = session.world.full_health() * share
    window.play(session, (15, 15), zoom=96)
    assert shows_over(window, *ids_of(session.world, kind), tone) == shown


def test_a_small_unit_is_selected_by_a_click_beside_it_and_then_has_a_bar(window):
    session = game(meadow(30, 30), units=[("guard", (15, 15))])
    window.play(session, (15, 15), zoom=64)
    x, y = window.pixel((15, 15), above=0.25)
    window.click((x + 13, y))
    window.hover((x + 200, y))
    assert shows_over(window, *ids_of(session.world, "guard"), Tone.GOOD)


def test_a_building_has_a_bar_while_it_is_attacked_and_not_for_old_damage(window):
    buildings = [("keep", (2, 2)), ("farm", (15, 15))]
    session = game(meadow(30, 30), buildings=buildings, more=raid((20, 16), runner=1))
    farm = session.world.layout.building_at((15, 15)).id
    session.world.damage[farm] = 1
    window.play(session, (15, 15), zoom=64)
    assert not shows_over(window, farm, Tone.GOOD)
    do(session, EndDay())
    for _ in range(60):
        window.wait(0.25)
        if window.world.damage[farm] > 1:
            break
    assert shows_over(window, farm, Tone.GOOD)

"""What is in the air, and where an enemy's blow is going to fall."""

from functools import lru_cache

import numpy as np

from game.base.arrays import Array, Floats
from game.base.lines import Tone
from game.content.looks import ARROW
from game.content.rules import SUBTILE, Rules
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.footing import flight_heights, walkway_heights
from game.scene.marks import marks
from game.scene.posing import carried_over, swing_about
from game.scene.posing_kernels import Poses
from game.scene.town import Town
from game.sim.entities import rows_of
from game.sim.world import World

_MISSILE_SCALE = 1.0
_HAND = 0.32  # above the feet
_CHEST = 0.25
_FLAT_ARC = 0.5
_LOBBED_ARC = 1.5
_WARNING = 0xFFD9A8  # pale, since many enemies are red
_THROUGH_A_CROWD = 3.0  # towards the camera, so that those who stand in a ring don't hide it
_WEAPON = np.dtype([("flies", np.bool_), ("splash", np.float64), ("arc", np.float64), ("hidden_missile", np.bool_)])


@lru_cache(maxsize=2)
def _weapons(rules: Rules) -> Array:
    """As `rules.weapons` is ordered."""
    torches = [kind.torch for kind in rules.unit_kinds]
    rows = [
        (w.arrows, w.splash / SUBTILE, _LOBBED_ARC if w.splash or w in torches else _FLAT_ARC, w.is_plain and w.missile)
        if w
        else (True, 0, _FLAT_ARC, False)
        for w in rules.weapons
    ]
    return np.array(rows, _WEAPON)


def missile_parts(art: Art, world: World, town: Town, poses: Poses, between: float) -> Array:
    if not len(world.arrows):
        return joined([])
    weapons = _weapons(world.rules)
    arrows = rows_of(world.arrows, weapons["flies"][world.arrows["weapon"]])
    numbers = _weapon_numbers(world, arrows)
    start = _starts(world, town, arrows)
    end = carried_over(town.ids, (town.low + town.high) / 2, arrows["target"], start)
    end = carried_over(poses.ids, poses.feet + np.array([0, _CHEST, 0]), arrows["target"], end)
    if (splashing := weapons["splash"][numbers] > 0).any():
        x, y = _aims(arrows[splashing]).T
        end[splashing] = np.stack([x, world.terrain.surface(x, y) + 0.2, y], axis=1)
    length = np.linalg.norm(end - start, axis=1)
    bulge = length * weapons["arc"][numbers]
    done = _progress(arrows, between)
    origins = start + (end - start) * done[:, None]
    origins[:, 1] += bulge * done * (1 - done)
    dx, rise, dy = (end - start).T
    # A unit's id keeps them bright by night.
    parts = instances(0, origins, turned(np.arctan2(dy, dx), _MISSILE_SCALE), opacity=255, id=ids.UNIT)
    swing_about(parts, np.zeros(3), np.arctan2(rise + bulge * (1 - 2 * done), np.hypot(dx, dy)))
    made = []
    for number in set(numbers.tolist()):
        weapon = world.rules.weapons[number]
        for mesh in art.figure(weapon.look if weapon else ARROW).meshes:
            made.append(parts[(numbers == number) & (length > 0)])
            made[-1]["mesh"] = mesh
    return joined(made)


def warning_marks(art: Art, world: World, between: float) -> list[Array]:
    """A ring where each enemy's splash will land, which is full when it does."""
    if not world.arrows["enemy"].any():
        return []
    coming = world.arrows[world.arrows["enemy"] != 0]
    places = _aims(coming)
    size = 2 * _weapons(world.rules)["splash"][coming["weapon"]]
    filled = size * _progress(coming, between)
    rims = joined([marks(art, "rim", places, _WARNING, 255, size), marks(art, "rim", places, _WARNING, 200, filled)])
    rims["bias"] = _THROUGH_A_CROWD
    return [
        marks(art, "pool", places, Tone.BAD, 55, size, layer=2),
        marks(art, "pool", places, Tone.BAD, 125, filled, layer=3),
        rims,
    ]


def _weapon_numbers(world: World, arrows: Array) -> Array:
    """The table calls every plain weapon 0, so one that has a missile of its own is found by its owner."""
    numbers = arrows["weapon"].copy()
    if _weapons(world.rules)["hidden_missile"].any():
        for row in np.flatnonzero(numbers == 0).tolist():
            if (kind := world.kind_with_id(int(arrows["source"][row]))) and kind.weapon and kind.weapon.arrows:
                numbers[row] = world.rules.weapon_number(kind)
    return numbers


def _starts(world: World, town: Town, arrows: Array) -> Floats:
    places = np.column_stack([arrows["x"], arrows["y"]]) / SUBTILE
    x, y = places.T
    heights = world.terrain.surface(x, y) + _HAND
    for trait, lift in (("climbs", walkway_heights), ("flies", flight_heights)):
        if (able := world.units_that(trait)).any():
            lifted = carried_over(world.units["id"], able, arrows["source"], np.zeros(len(arrows), bool))
            heights[lifted] += lift(world.layout, places[lifted])
    return np.stack([x, carried_over(town.ids, town.muzzles, arrows["source"], heights), y], axis=1)


def _aims(arrows: Array) -> Floats:
    return np.column_stack([arrows["aim_x"] / SUBTILE, arrows["aim_y"] / SUBTILE])


def _progress(arrows: Array, between: float) -> Floats:
    return np.asarray(np.clip((arrows["age"] + between) / arrows["flight"], 0, 1))

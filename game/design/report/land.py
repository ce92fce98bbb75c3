"""Pictures of the level: as the game shows it, and as a pale plan from above."""

import numpy as np

from game.base.arrays import Array
from game.base.problems import InputError
from game.content.packs.finding import built_in_base, pack_or_its_base
from game.content.palette import Palette, colour_of
from game.content.rules import Rules
from game.render.renderer import Renderer
from game.scene.builder import SceneBuilder
from game.scene.framing import whole_map
from game.scene.level_art import LevelArt
from game.scene.pack_art import art_for
from game.sim.world import World

_LARGEST_DRAWN = 256  # tiles a side; a larger map would take seconds to light, and is shown from above


def palette_for(rules: Rules) -> Palette:
    try:
        return pack_or_its_base(rules.origin).palette
    except InputError:  # which is among the findings
        return built_in_base(rules.origin).palette


def picture(world: World) -> Array:
    if max(world.terrain.ground.shape) > _LARGEST_DRAWN:
        from_above = plan(world)
        from_above[world.layout.occupants > 0] = 105
        return from_above
    builder = SceneBuilder(
        art_for(world.level.rules).art, world.terrain, LevelArt().of(world.level), world.level.landscape
    )
    return Renderer().draw(builder.build(world).scene, whole_map(world.terrain, (1280, 720)).camera).rgb()


def plan(world: World) -> Array:
    """A pixel a tile. High ground is paler, and steep ground and what blocks the way are darker."""
    terrain = world.terrain
    rules = world.level.rules
    palette = {**palette_for(rules), **art_for(rules).art.landscape(world.level.landscape).colours}
    colours = np.array([colour_of(ground.colour, palette) for ground in world.rules.grounds])[terrain.ground]
    if terrain.colours is not None:
        colours = np.where(terrain.colours != 0, terrain.colours, colours)
    heights = terrain.heights.astype(float)
    corners = np.stack([heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]])
    level = corners.mean(axis=0)
    light = 142 + 20 * (level - level.min()) / max(np.ptp(level), 1) - 12 * np.minimum(np.ptp(corners, axis=0), 4)
    light[terrain.where(lambda ground: not ground.walkable and not ground.water)] -= 18
    rgb = np.stack([colours >> shift & 255 for shift in (16, 8, 0)], axis=-1) * 0.42 + light[..., None]
    rgb[~terrain.solid] = 255
    return np.asarray(rgb.clip(0, 255), np.uint8)

"""Small jobs that between them call every kernel, with the types that play uses.

Each needs few kernels of any other, so that processes can share them. As a program, this runs those that its standard
input names.
"""

import gc
import signal
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game.base.texture import Texture
from game.content.level_file import read_level
from game.content.packs.pack import classic_rules
from game.content.toml.document import Document
from game.geometry.view import View
from game.picking import pick_ground
from game.record.session import Session, Snapshot
from game.render import bake, project
from game.render.blending import ComposeOptions
from game.render.canvas import Backdrop, repaint
from game.render.compose import compose, new_compose_scratch
from game.render.filling import fill_bands
from game.render.lens import camera_lens
from game.render.meshes import joined
from game.render.pipeline import Pipeline
from game.render.raster import CELL, new_buffers
from game.render.ripples import Ripples
from game.render.scene import Scene, seen_through
from game.render.shade import NO_SHADING
from game.render.shapes import Shapes
from game.render.textures import NO_TEXTURES, TexturePacker
from game.scene.builder import SceneBuilder
from game.scene.daylight import light_at
from game.scene.land.surface import build_land
from game.scene.pack_art import stand_in_art
from game.scene.posing_kernels import pose_limbs
from game.sim import shots
from game.sim.commands.kinds import Move
from game.sim.navigation import search, straighten
from game.sim.navigation.steps import in_wide_line
from game.sim.sight import unit_sight
from game.sim.systems import burning, targeting
from game.sim.world import World

_CAMERA = View((1, 0, 1), (64, 64)).camera


class Stage(NamedTuple):
    run: Callable[[], None]
    kernel: Callable[..., Any]  # one that no other stage calls
    seconds: float  # that it takes to compile, roughly


def _world() -> World:
    rules = classic_rules()
    walker = next(name for name, kind in rules.units.items() if not kind.enemy)
    data = {"map": {"ground": "..T\n.~."}, "units": [{"kind": walker, "at": [0, y]} for y in (0, 1)]}
    return World.start(read_level(Document("warm-up", data), rules, ""))


def _bare_scene() -> Scene:
    art = stand_in_art()
    return Scene(build_land(_world().terrain, art), art.meshes, light_at(0), (0, 0))


def _fill() -> None:
    scene = _bare_scene()
    pipeline = Pipeline(scene.land, scene.meshes)
    window = (0, 0, CELL, CELL)
    buffers = new_buffers(CELL, CELL)
    batch = pipeline.batch((0, CELL))
    taken = np.zeros(1, np.int64)
    fill_bands(buffers, window, batch, pipeline.spans)
    repaint(buffers, window, batch, Backdrop((0, 0), (0.0, 1.0)), NO_SHADING, taken, pipeline.spans)
    options = ComposeOptions(False, False, (0, 0, 0), 0, Ripples(0, 0, 0))
    compose(buffers, window, batch, (0,) * 5, NO_SHADING, options, buffers.colour, taken, new_compose_scratch(CELL))


def _project() -> None:
    scene = _bare_scene()
    pipeline = Pipeline(scene.land, scene.meshes)
    pipeline.begin(lens := camera_lens(_CAMERA), scene.light)
    pipeline.add_land()
    seen_through(lens, scene, joined([]))


def _pose() -> None:
    world = _world()
    SceneBuilder(stand_in_art(), world.terrain).build(world)


def _bake() -> None:
    heights = np.zeros((3, 3), np.float32)
    light = np.zeros((3, 3), np.int16)
    bake.sunlit(heights, np.zeros((3, 3), np.uint16), 1, (0, 0), (0.0, 0.0), (1.0, 0.0), light)
    bake.softened(light, 1)
    bake.spread(heights, *(np.zeros((rows, 1), np.float32) for rows in (3, 3, 1)))
    Shapes(joined([])).differing_from(Shapes(joined([])))


def _search() -> None:
    _world().layout.enemies.route((0, 0), (1, 0))


def _march() -> None:
    session = Session(Snapshot(_world()))
    session.submit(Move((1, 2), (1, 0)))
    session.submit(Move((1,), (1, 0)))


def _fight() -> None:
    Session(Snapshot(_world())).tick()


def _aim() -> None:
    world = _world()
    in_wide_line(world.layout.enemies.weights, (128, 128), (128, 128))
    unit_sight(world.layout, world.kind_of(world.units[0]), (0, 0))
    burning.first_in_reach(world.layout, None, np.zeros((1, 2), np.int64), world.layout.boxes)
    pick_ground(world.terrain, _CAMERA.ray((32, 32)))
    textures = TexturePacker(NO_TEXTURES)
    textures.add(Texture(np.zeros((1, 1, 4), np.uint8)))
    textures.packed()


# In the order that they are begun: the long ones early, so that all processes end together.
STAGES = {
    "fill": Stage(_fill, compose, 7),
    "project": Stage(_project, project.project_instances, 6),
    "pose": Stage(_pose, pose_limbs, 3),
    "search": Stage(_search, search.settle, 1.5),
    "fight": Stage(_fight, targeting.engage, 4),
    "aim": Stage(_aim, shots.judge_tiles, 2),
    "march": Stage(_march, straighten.march, 1.5),
    "bake": Stage(_bake, bake.sunlit, 1),
}
FOR_A_PICTURE = ("fill", "project", "pose", "search", "bake")


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to report
    gc.disable()  # compiling makes millions of objects, and collecting would take a tenth of its time
    for line in sys.stdin:
        STAGES[line.strip()].run()
        print(flush=True)


if __name__ == "__main__":
    _serve()

"""A crowd of detailed, animated models against one of our own."""

import shutil
import tempfile
from pathlib import Path

from game.content.opening import open_draft
from game.geometry.view import View
from game.record.session import Session, Snapshot
from game.scene.pack_art import load_art
from game.sim.commands.kinds import Move
from game.sim.world import World
from game.view.world_view import Graphics, WorldView
from tests.benchmarks.hills import placed
from tests.benchmarks.timing import medians
from tests.support.outside import DATA
from tests.support.packs import write_pack
from tests.support.worlds import block, do, ids_of

KNIGHT = DATA / "models" / "kaykit-adventurers" / "Knight.glb"
SIZE = (1280, 720)


class March:
    """200 guards who walk to and fro in view, drawn as `model` if there is one."""

    def __init__(self, folder, zoom, model=None):
        ground = "\n".join(["." * 96] * 96)
        level = f"name = 'March'\n[map]\nground = '''\n{ground}\n'''\n" + placed(
            "units", "guard", block(40, 41, 14, 15)[:200]
        )
        manifest = 'name = "March"\nbase = "classic"\nlevels = ["one.toml"]\n'
        write_pack(folder, {"pack.toml": manifest, "one.toml": level, "two.toml": None})
        if model:
            shutil.copy(model, Path(folder, "models", "guard.glb"))
        self.session = Session(Snapshot(World.start(open_draft(Path(folder, "one.toml")).sound_level())))
        world = self.session.world
        self.view = WorldView(Graphics(load_art(world.rules)), world, View((48, 0, 48), SIZE, zoom=zoom))
        self._ticks = 0

    def tick(self):
        world = self.session.world
        if self._ticks % 20 == 0:
            step = -3 if self._ticks % 40 else 3
            for key in ids_of(world, "guard"):
                unit = world.unit(key)
                do(self.session, Move((key,), (int(unit["x"]) // 256 + step, int(unit["y"]) // 256)))
        self._ticks += 1
        self.view.before_tick(world)
        self.session.tick()

    def frame(self):
        self.view.prepare(self.session.world, seconds=0.05)
        return self.view.render()


def against_guards(art):
    with tempfile.TemporaryDirectory() as folder:
        for zoom in (64, 16):
            both = March(Path(folder, f"knights{zoom}"), zoom, KNIGHT), March(Path(folder, f"guards{zoom}"), zoom)
            knights, guards = medians(
                200, *(each.frame for each in both), before_each_round=lambda both=both: [each.tick() for each in both]
            )
            assert both[0].session.world.units["walking"].mean() > 0.8
            note = f"{knights:.2f} ms against {guards:.2f} ms; at most 2"
            yield f"knights_over_guards_zoom_{zoom}", knights / guards, note

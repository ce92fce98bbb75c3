"""A replay must give one hash, whatever runs it."""

import os
import subprocess
import sys
from pathlib import Path

from game.geometry.view import View
from game.record.replays import Playback, read_replay
from game.render.renderer import Renderer
from game.scene.builder import SceneBuilder
from game.scene.pack_art import load_art
from game.sim.hashing import world_hash
from tests.support.outside import ROOT


def hashes_apart(replays, python=sys.executable, hash_seed=0, threads=1):
    """From a process of their own."""
    command, settings = (
        [python, "-m", __name__, str(threads), *map(os.path.abspath, replays)],
        {"PYTHONHASHSEED": str(hash_seed)},
    )
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | settings, text=True).split()


def _hash_while_watched(path, threads):
    playback, renderer = Playback(read_replay(path)), Renderer(threads)
    builder = SceneBuilder(load_art(), playback.session.world.terrain)
    while not playback.finished:
        playback.seek(playback.session.ticks + 250)
        camera = View((9, 1, 9), (800, 500), 24, yaw=playback.session.ticks).camera
        renderer.draw(builder.build(playback.session.world).scene, camera)
    return playback.verify() or world_hash(playback.session.world)


if __name__ == "__main__":
    print(*(_hash_while_watched(Path(name), int(sys.argv[1])) for name in sys.argv[2:]))

"""Small packs with imported models, and games in them."""

from pathlib import Path

import numpy as np

from game.content.opening import open_draft
from game.record.session import Session, Snapshot
from game.scene.pack_art import load_art
from game.sim.world import World
from tests.scene.watching import Watcher
from tests.support.model_files import Gltf, glb_bytes
from tests.support.packs import write_pack

RED = (1, 0, 0, 1)
MINE = "[buildings.mine]\nhealth = 50\nsize = [2, 2]\n"


def glb(gltf):
    return glb_bytes(gltf.whole(), gltf.binary)


def box(size=(1, 1, 1), colour=RED, image=None, **node):
    gltf = Gltf()
    material = gltf.material(colour) if image is None else gltf.material(texture=gltf.texture(image))
    gltf.node(mesh=gltf.box(size, material=material), **node)
    return glb(gltf)


def globe(rings=24):
    """Red above and blue below, with 4 × rings² triangles."""
    up, around = np.meshgrid(np.linspace(0, np.pi, rings + 1), np.linspace(0, 2 * np.pi, 2 * rings + 1), indexing="ij")
    points = np.stack([np.sin(up) * np.cos(around), np.cos(up), -np.sin(up) * np.sin(around)], axis=-1)
    numbers = np.arange(up.size).reshape(up.shape)
    a, b, c, d = numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]
    gltf = Gltf()
    positions = gltf.accessor(points.reshape(-1, 3))
    for half, colour in zip(np.split(np.stack([a, b, c, a, c, d], axis=-1), 2), (RED, (0, 0, 1, 1)), strict=True):
        gltf.node(mesh=gltf.mesh(positions, half.ravel(), material=gltf.material(colour)))
    return glb(gltf)


def model_pack(files, rules=MINE, buildings=(), units=(), more=""):
    """`files` are by their names in its models folder."""
    placed = "".join(
        f'[[{table}]]\nkind = "{kind}"\nat = {list(at)}\n'
        for table, things in (("buildings", buildings), ("units", units))
        for kind, at in things
    )
    ground = "\n".join(["." * 24] * 20)
    own = {
        "pack.toml": 'name = "Frost"\nbase = "classic"\nlevels = ["one.toml"]\n',
        "rules.toml": rules,
        "one.toml": f"name = 'One'\n[map]\nground = '''\n{ground}\n'''\n{placed}{more}",
    }
    models = {f"models/{name}": data for name, data in files.items()}
    return write_pack(changes={"two.toml": None, "models/mine.toml": None} | own | models)


def watch(pack, **view):
    level = open_draft(Path(pack, "one.toml")).sound_level()
    return Watcher(load_art(level.rules), Session(Snapshot(World.start(level))), **view)


def figure_of(pack, kind="mine"):
    rules = open_draft(Path(pack, "one.toml")).rules
    return load_art(rules).figure((rules.buildings.get(kind) or rules.units[kind]).look)


def reds(pixels):
    return (pixels[..., 0] > 90) & (pixels[..., 1] < 40) & (pixels[..., 2] < 40)

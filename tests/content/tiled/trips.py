"""Sending a level through Tiled, and what must come back."""

import os
import subprocess
from dataclasses import fields
from pathlib import Path

from game.content import load_level
from game.sim.hashing import world_hash
from game.sim.world import World
from tests.support.outside import program


def tiled_program(name, *words):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(Path.cwd())}
    subprocess.run([program(name), *words], env=environment, check=True, capture_output=True, timeout=120)


def facts(path):
    level = load_level(path)
    colours = None if level.terrain.colours is None else level.terrain.colours.tolist()
    names = {field.name for field in fields(level)} - {"terrain", "rules", "source", "art"}
    return {name: getattr(level, name) for name in names} | {
        "hash": world_hash(World.start(level)),
        "resources": [(name, resource.label) for name, resource in level.rules.resources.items()],
        "colours": colours,
    }

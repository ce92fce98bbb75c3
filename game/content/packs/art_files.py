"""Reading a pack's models, and what is known of its sounds."""

from pathlib import Path

from game.base.problems import InputError, Problem
from game.content.meshes.solid_file import load_model
from game.content.models import Model
from game.content.packs.pack import Pack

SOUND_NAMES = (
    *("place", "remove", "refuse", "order", "shot", "hit", "blast", "dusk", "dawn", "done", "speech"),
    *("upgrade", "rebuild", "boon", "coins", "doors"),
    *("torch", "fire", "bolt", "lob", "sizzle", "crash", "windup", "slam", "spear", "heal"),
)
MUSIC_NAMES = ("title", "day", "night")  # each may go on with "-" and anything
MAX_TRIANGLES = 1_000_000


def load_models(pack: Pack) -> dict[str, Model]:
    """Its base's are read again too, since its palette may colour them."""
    palette = pack.palette
    models = {}
    problems: list[Problem] = []
    triangles = 0
    for name, path in pack.model_files.items():
        try:
            models[name] = load_model(path, palette)
        except InputError as error:
            problems += error.problems
            continue
        triangles += sum(len(part.mesh.triangles) for part in models[name].parts)
        if triangles > MAX_TRIANGLES:
            raise InputError(Problem(str(path), f"takes the pack past the limit of {MAX_TRIANGLES:,} triangles."))
    if problems:
        raise InputError(*problems)
    return models


def art_files(pack: Pack) -> list[Path]:
    palettes = (each.manifest.contents.find("palette.toml") for each in pack.chain)
    return [*filter(None, palettes), *pack.model_files.values(), *pack.sound_files.values(), *pack.music_files.values()]

"""Which file each name of a model stands for."""

from collections import defaultdict

from game.base.zips import name_key
from game.content.meshes.model_file import MODEL_SUFFIXES
from game.content.meshes.sprite_file import SPRITE_SUFFIX

FOLDER = "models"
SUFFIXES = (".toml", *MODEL_SUFFIXES, SPRITE_SUFFIX)  # kits come in several formats, of which the first is taken


def model_file_names(names: list[str]) -> list[str]:
    """Among those of a pack's files."""
    return [name for name in names if name_key(name).startswith(f"{FOLDER}/") and name_key(name).endswith(SUFFIXES)]


def files_by_model_name(names: list[str]) -> dict[str, list[str]]:
    """The likeliest first. A file goes by its path in the folder or else by its bare name, each with any suffix."""
    by_path = defaultdict[str, list[str]](list)
    by_stem = defaultdict[str, list[str]](list)
    for name in sorted(model_file_names(names), key=lambda name: SUFFIXES.index(_suffix(name))):
        inner = name_key(name).partition("/")[2]
        for written in (inner, inner.removesuffix(_suffix(name))):
            by_path[written].append(name)
            if "/" in written:
                by_stem[written.rpartition("/")[2]].append(name)
    unique = {stem: files for stem, files in by_stem.items() if not files[1:] or _suffix(files[0]) != _suffix(files[1])}
    return unique | {name: files + unique.get(name, []) for name, files in by_path.items()}


def _suffix(name: str) -> str:
    return name_key(name[name.rfind(".") :])

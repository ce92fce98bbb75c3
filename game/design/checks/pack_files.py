"""Findings about the files of a pack, other than its rules and levels."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from game.base.folders import is_side_file
from game.base.problems import InputError, Problem, quoted, suggestion
from game.base.reading import read_bytes, read_start
from game.content.level import Level
from game.content.meshes.model_file import MODEL_SUFFIXES
from game.content.packs.art_files import MUSIC_NAMES, SOUND_NAMES, load_models, solids_in
from game.content.packs.contents import MANIFEST
from game.content.packs.imports import open_in_pack
from game.content.packs.manifest import LANDSCAPES, OWN_FILES
from game.content.packs.model_files import ModelFile
from game.content.packs.model_names import SUFFIXES
from game.content.packs.pack import MUSIC_SUFFIXES, SOUND_SUFFIXES, Pack
from game.content.rules import Rules
from game.content.scenario.triggers import PlaySound
from game.design.checks.places import WARNING

_NOTES = re.compile(r"readme|licen[cs]e|credits", re.I)
_COMPANIONS = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".dds", ".tga", ".bin", ".mtl")
_PAPERS = (".txt", ".md", ".pdf", ".html", ".url")  # which kits come with
_SOUND_START = re.compile(rb"RIFF....WAVE|OggS", re.S)
_MUSIC_START = re.compile(_SOUND_START.pattern + rb"|ID3|\xff[\xe0-\xff]", re.S)
_MAP_TABLE = re.compile(rb"^\s*(\[\s*map\s*\]|map\s*[.=])", re.I | re.M)


def art_errors(pack: Pack, rules: Rules | None = None) -> list[Problem]:
    """Those of its palette, its landscapes and the models that it uses, which keep its art out, and warnings."""
    try:
        return list(load_models(pack, rules).warnings)
    except InputError as error:
        return list(error.problems)


@dataclass
class Usage:
    """What a pack's levels ask for."""

    sounds: list[str] = field(default_factory=list)  # in their triggers
    models: set[str] = field(default_factory=set)
    files: set[Path] = field(default_factory=set)  # that those models are read from

    def add(self, pack: Pack, level: Level) -> None:
        self.sounds += [action.sound for action in level.actions() if isinstance(action, PlaySound)]
        self.models.update(level.rules.models)
        with suppress(InputError):  # which is among the findings
            self.files.update(load_models(pack, level.rules).files)


def file_findings(pack: Pack, used: Usage) -> Iterator[Problem]:
    contents = pack.manifest.contents
    checks: dict[str, Callable[[Pack, Path], Problem | None]] = {
        "sounds": partial(_sound, names=[*SOUND_NAMES, *used.sounds]),
        "music": _music,
    }
    for name in contents.names:
        inner = Path(name.lower())
        check = checks.get(inner.parts[0], partial(_other, used=used))
        try:
            if _NOTES.match(inner.name):
                continue
            if inner.parts[0] == "models":
                yield from _model(pack, inner)
                yield from _nearly_used(pack, inner, used)
            elif finding := check(pack, inner):
                yield finding
        except InputError as error:
            yield from error.problems


def _path_of(pack: Pack, inner: Path) -> Path:
    return pack.manifest.contents.find(inner.as_posix()) or pack.root / inner


def _warning(path: Path, code: str, message: str) -> Problem:
    return Problem(str(path), message, code=code, severity=WARNING)


def _model(pack: Pack, inner: Path) -> Iterator[Problem]:
    """Each is read, even if nothing uses it yet."""
    path = _path_of(pack, inner)
    name = inner.as_posix().partition("/")[2]
    found = pack.model_files.find(name.removesuffix(inner.suffix))
    if inner.suffix in (".toml", *MODEL_SUFFIXES):
        file = found if found and found.path == path else ModelFile(path, None, pack.manifest.contents)
        if not solids_in(file, pack.palette):
            yield from open_in_pack(file)[1].warnings
        if found and found.namesake == path and len(inner.parts) == 2 and solids_in(found, pack.palette):
            yield _warning(path, "unused-file", f"isn't used, since {found.path.name} has [parts]. Remove one of them.")
    elif inner.suffix not in (*_COMPANIONS, *_PAPERS) and not _comes_in_another_format(pack, inner):
        advice = f"A model is a file models/NAME with one of: {', '.join(SUFFIXES)}."
        yield _warning(path, "unused-file", f"isn't used, since its format isn't one that the game reads. {advice}")


def _nearly_used(pack: Pack, inner: Path, used: Usage) -> Iterator[Problem]:
    """A kit is full of unused files, so only those that seem meant for something are named."""
    path = _path_of(pack, inner)
    if path in used.files or not used.files or len(inner.parts) > 2:
        return
    if inner.suffix in (".jpg", ".jpeg", ".webp", ".bmp", ".gif") and inner.stem in used.models:
        yield _warning(path, "unused-file", "isn't used, since a sprite must be a PNG.")
    elif inner.suffix in (*MODEL_SUFFIXES, ".png") and inner.stem not in used.models:
        replaceable = [name for name in used.models if abs(len(name) - len(inner.stem)) <= 1]
        if close := get_close_matches(inner.stem, replaceable, 1, 0.8):
            yield _warning(path, "unused-file", f'isn\'t used, since nothing names it. Did you mean "{close[0]}"?')


def _comes_in_another_format(pack: Pack, inner: Path) -> bool:
    found = pack.model_files.find(inner.stem)
    return found is not None and (found.namesake or found.path).suffix.lower() in MODEL_SUFFIXES


def _sound(pack: Pack, inner: Path, names: list[str]) -> Problem | None:
    path = _path_of(pack, inner)
    if inner.suffix not in SOUND_SUFFIXES or len(inner.parts) > 2:
        return _warning(path, "unused-file", "is never played. A sound is a file sounds/NAME.wav or sounds/NAME.ogg.")
    if inner.stem not in names:
        message = f"is never played, since neither the game nor a trigger asks for {quoted(inner.stem)}."
        return _warning(path, "unused-file", f"{message} {suggestion(inner.stem, names)}")
    if not _SOUND_START.match(read_start(path, 12)):
        return Problem(str(path), "is neither a WAV nor an Ogg file, whatever its name says. Export it as one.")
    return None


def _music(pack: Pack, inner: Path) -> Problem | None:
    path = _path_of(pack, inner)
    if inner.suffix not in MUSIC_SUFFIXES or len(inner.parts) > 2:
        return _warning(path, "unused-file", "is never played. Music is a file music/NAME.ogg, .wav or .mp3.")
    if inner.stem.partition("-")[0] not in MUSIC_NAMES:
        advice = 'Call it title, day or night, or one of those followed by "-" and anything.'
        return _warning(path, "unused-file", f"is never played. {advice}")
    if not _MUSIC_START.match(read_start(path, 12)):
        return Problem(str(path), "is not an Ogg, WAV or MP3 file, whatever its name says. Export it as one.")
    return None


def _other(pack: Pack, inner: Path, used: Usage) -> Problem | None:
    if len(inner.parts) == 2 and inner.parts[0] in ("model", "sound"):
        return _warning(_path_of(pack, inner), "unused-file", f"isn't used. Call its folder {inner.parts[0]}s.")
    if inner.as_posix() == "landscape.toml" and _path_of(pack, inner) not in pack.levels:
        return _warning(_path_of(pack, inner), "unused-file", f"isn't used. Call it {LANDSCAPES}.")
    if inner.suffix in MODEL_SUFFIXES and _path_of(pack, inner) not in used.files:
        return _warning(_path_of(pack, inner), "unused-file", "isn't used. Put it in the folder models.")
    if inner.suffix not in (".toml", ".tmx", ".tmj", ".json") or is_side_file(inner) or inner.as_posix() in OWN_FILES:
        return None
    path = _path_of(pack, inner)
    if path in pack.levels or not _is_level(path):
        return None
    name = path.relative_to(pack.root).as_posix()
    return _warning(path, "unlisted-level", f'is no part of the pack until {MANIFEST} has "{name}" among its levels.')


def _is_level(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return bool(_MAP_TABLE.search(read_bytes(path)))
    return suffix != ".json" or b'"layers"' in read_bytes(path)

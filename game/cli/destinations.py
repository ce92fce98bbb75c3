"""What the OUT of `convert` means, and how files get there."""

from dataclasses import dataclass, field
from pathlib import Path

from game.base.problems import InputError, Problem, quoted
from game.base.reading import encode_like, read_bytes, read_text
from game.base.writing import require_writable, write_bytes
from game.cli.design import refuse_to_overwrite
from game.content.packs.contents import MANIFEST, Contents
from game.content.packs.finding import pack_around, pack_at, place_in
from game.content.packs.manifest import MAX_LEVELS, OWN_FILES, id_of
from game.content.packs.pack import Pack
from game.content.tiled.importing import is_tiled
from game.content.toml.writing import written
from game.design.art_copying import in_the_way, name_in_pack, write_files
from game.design.outputs import refuse_side_file_name, refuse_to_replace_input
from game.design.packing import name_for_pack, refuse_used_folder, zip_of
from game.editor.toml_edits import Editable


@dataclass(frozen=True)
class Destination:
    root: Path  # of its pack, or else the level's folder
    name: str  # of the level, from there
    pack: Pack | None = None  # a designer's that exists
    lists_it: bool = False  # the pack's list of levels is to get it
    files: dict[str, bytes] = field(default_factory=dict)  # to be written with it, by their names from the root

    @property
    def level(self) -> Path:
        return self.root / self.name

    @property
    def is_new_pack(self) -> bool:
        return self.lists_it and self.pack is None

    @property
    def is_loose(self) -> bool:
        return not self.lists_it and self.pack is None

    @property
    def contents(self) -> Contents | None:
        return self.pack.manifest.contents if self.pack else None

    def write(self, level: bytes, base: str, force: bool, inputs: list[Path]) -> None:
        """All is checked first, and what names a file is written after it. `base` is for a new pack."""
        files = self.files | {self.name: level}
        if self.is_new_pack:
            keys = {"name": name_for_pack(self.root), "base": base, "levels": [self.name]}
            text = "".join(f"{key} = {written(value)}\n" for key, value in keys.items())
            files[MANIFEST] = text.encode(errors="replace")
        if self.is_new_pack and self.root.suffix.lower() == ".zip":
            refuse_to_replace_input(self.root, [folder for path in inputs for folder in path.parents])
            write_bytes(self.root, zip_of(self.root, id_of(name_for_pack(self.root)), files))
            return
        for path in in_the_way(self.root, self.files):
            refuse_to_replace_input(path, inputs)
            refuse_to_overwrite(path, force)
        if self.pack and self.lists_it and place_in(self.pack, self.level) is None:
            files |= _manifest_with(self.pack, self.name)
        write_files(self.root, files)


def destination_for(out: Path, source: Path, force: bool) -> Destination:
    """Raises `InputError` if the level can't be written there."""
    stem = source.stem.lstrip(".") or "level"
    name = f"{stem}-level.toml" if f"{stem.lower()}.toml" in OWN_FILES else f"{stem}.toml"
    if out.suffix.lower() == ".toml" or is_tiled(out):
        pack = pack_around(out)
        if pack and not pack.manifest.built_in:
            destination = Destination(pack.root, name_in_pack(out, pack.root), pack)
        else:
            destination = Destination(out.parent, out.name)
    elif out.is_dir() and (pack := pack_at(out)):
        destination = Destination(pack.root, name, pack, lists_it=True)
        _refuse_unlistable(pack, destination.level)
    elif out.suffix.lower() == ".zip":
        refuse_to_overwrite(out, force)
        return Destination(out, name, lists_it=True)
    elif not out.suffix or out.is_dir():
        refuse_used_folder(out)
        destination = Destination(out, name, lists_it=True)
    else:
        cause = "must end in .toml, .tmx or .tmj, to say what to write, or be a pack's folder or .zip."
        raise InputError(Problem(str(out), cause))
    refuse_side_file_name(destination.level)
    refuse_to_replace_input(destination.level, [source])
    refuse_to_overwrite(destination.level, force)
    if not destination.lists_it:
        require_writable(destination.level)
    return destination


def _refuse_unlistable(pack: Pack, level: Path) -> None:
    if pack.manifest.built_in:
        raise InputError(Problem(str(pack.root), "is a built-in pack, and takes no more levels."))
    if place_in(pack, level) is not None:
        return
    if any(each.stem.lower() == level.stem.lower() for each in pack.levels):
        advice = f"Name another file in it, such as {level.with_stem(f'{level.stem}-2')}."
        raise InputError(Problem(str(pack.root), f"already has a level called {quoted(level.stem)}. {advice}"))
    if len(pack.levels) >= MAX_LEVELS:
        raise InputError(Problem(str(pack.root), f"already has the limit of {MAX_LEVELS} levels."))


def _manifest_with(pack: Pack, name: str) -> dict[str, bytes]:
    path = pack.manifest.contents.find(MANIFEST) or pack.root / MANIFEST
    manifest = Editable(read_text(path))
    levels = manifest.get(("levels",))
    text = manifest.append("levels", [name]) if isinstance(levels, list) else manifest.set(("levels",), [levels, name])
    return {path.name: encode_like(text, read_bytes(path))}
